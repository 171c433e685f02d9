import { and, desc, eq, getTableColumns, lt, type SQL } from "drizzle-orm";
import { z } from "zod";
import { Refusal } from "../../../src/support/refusal.ts";
import type { StepEntry } from "../../../src/tutor/school.ts";
import type { Core } from "../../live/core.ts";
import { personFinder } from "../../log/people.ts";
import { sessionStep } from "../../reports/session-steps.ts";
import { learners, sessions } from "../../store/schema.ts";
import { LIMITS } from "../../support/limits.ts";
import { pageLimit, pageOf, route, wholeNumber } from "../route.ts";

async function findSessions({ database, journal }: Core, where: SQL | undefined, limit: number) {
  await journal.settle();
  return database
    .select({ ...getTableColumns(sessions), learner: learners.id, name: learners.name, class: learners.classId })
    .from(sessions)
    .innerJoin(learners, eq(learners.number, sessions.learner))
    .where(where)
    .orderBy(desc(sessions.id))
    .limit(limit)
    .all();
}

export const listSessions = route({
  method: "get",
  path: "/v1/sessions",
  summary: "Sessions, latest first. Pass `next` as `before`",
  query: z.object({
    class: z.string().optional().describe("Every class, when left out"),
    learner: z.string().optional(),
    before: wholeNumber.optional(),
    limit: pageLimit,
  }),
  async handle({ query }, core) {
    const where = and(
      query.class === undefined ? undefined : eq(learners.classId, query.class),
      query.learner === undefined ? undefined : eq(learners.id, query.learner),
      query.before === undefined ? undefined : lt(sessions.id, query.before),
    );
    const [page, next] = pageOf(await findSessions(core, where, query.limit + 1), query.limit, ({ id }) => id);
    return { sessions: page, next };
  },
});

export const showSession = route({
  method: "get",
  path: "/v1/sessions/:id",
  summary: "One session, step by step. Pass `next` as `after`",
  params: z.object({ id: wholeNumber }),
  query: z.object({
    after: wholeNumber.default(0),
    around: wholeNumber.optional().describe("In place of `after`: give the page that holds this step"),
    limit: pageLimit.prefault(LIMITS.pageRows),
  }),
  async handle({ params, query }, core) {
    const [session] = await findSessions(core, eq(sessions.id, params.id), 1);
    if (!session) throw new Refusal("not_found", `There is no session ${params.id}.`);
    const positions = [...core.log.chain(session.lastSeq, session.id)].reverse();
    const { after, around, limit } = query;
    const sought = Math.max(
      0,
      positions.findLastIndex((seq) => seq <= (around ?? 0)),
    );
    const offset = around === undefined ? positions.filter((seq) => seq <= after).length : sought - (sought % limit);
    const [page, next] = pageOf(positions.slice(offset), query.limit, (seq) => seq);
    const person = personFinder(core.database)((core.log.entry(session.id) as StepEntry).step.learner)!;
    return {
      ...session,
      steps: page.map((seq) => sessionStep(core.log, core.log.entry(seq) as StepEntry, person)),
      offset,
      previous: positions[offset - 1] ?? null,
      following: positions[offset + limit] ?? null,
      next,
    };
  },
});
