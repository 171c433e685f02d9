import { streamSSE } from "hono/streaming";
import { z } from "zod";
import { validated } from "../../../src/support/validated.ts";
import { findDecisions } from "../../reports/decision-search.ts";
import { lastDecisionIdOf } from "../../reports/decision-views.ts";
import { pageLimit, pageOf, route, wholeNumber } from "../route.ts";

const FEED_PAGE = 200;
const FEED_POLL_MS = 100;
/** Keeps a proxy from closing a quiet feed. */
const FEED_HEARTBEAT_POLLS = 150;

const filters = {
  class: z.string().optional().describe("Every class, when left out"),
  learner: z.string().optional(),
};

export const listDecisions = route({
  method: "get",
  path: "/v1/decisions",
  summary: "Decisions with their reasons. Pass `next` as `after`, or as `before` when the latest come first",
  query: z.object({
    ...filters,
    after: wholeNumber.default(0),
    before: wholeNumber.optional(),
    order: z.enum(["oldest", "latest"]).default("oldest"),
    limit: pageLimit,
  }),
  async handle({ query }, core) {
    const found = await findDecisions(core, query, query.limit + 1);
    const [decisions, next] = pageOf(found, query.limit, ({ id }) => id);
    return { decisions, next };
  },
});

export const watchDecisions = route({
  method: "get",
  path: "/v1/decisions/live",
  summary: "Server-sent events, one a decision, resumable by `Last-Event-ID`",
  query: z.object(filters),
  produces: "text/event-stream",
  handle({ query, context }, core, { transports: { gateway } }) {
    const { journal } = core;
    const resumeAt = context.req.header("Last-Event-ID");
    let after = resumeAt ? validated(wholeNumber, resumeAt, "bad_last_event_id") : lastDecisionIdOf(journal.lastSeq);
    context.header("X-Accel-Buffering", "no");
    // Each watcher reads the log at its own pace, so a stalled one holds nothing but its place.
    return streamSSE(context, async (stream) => {
      for (let polls = 0; !stream.aborted && !gateway.isStopping; polls++) {
        const newest = lastDecisionIdOf(journal.lastSeq);
        const page = await findDecisions(core, { ...query, after, order: "oldest" }, FEED_PAGE);
        const isCaughtUp = page.length < FEED_PAGE;
        after = isCaughtUp ? Math.max(after, newest) : page.at(-1)!.id;
        if (polls % FEED_HEARTBEAT_POLLS === 0) await stream.write(": open\n\n");
        for (const decision of page) await stream.writeSSE({ id: String(decision.id), data: JSON.stringify(decision) });
        await stream.sleep(isCaughtUp ? FEED_POLL_MS : 0);
      }
    });
  },
});
