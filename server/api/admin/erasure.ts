import { and, countDistinct, eq, inArray, lt, type SQL } from "drizzle-orm";
import { z } from "zod";
import { LOCALES } from "../../../src/locales/index.ts";
import { DAY_MS } from "../../../src/support/tuning.ts";
import type { Core } from "../../live/core.ts";
import { hasGuestId } from "../../live/enrolments.ts";
import { isEnrolled } from "../../log/people.ts";
import { erasureRequests } from "../../reports/insights/roster.ts";
import { learners, participants } from "../../store/schema.ts";
import { LIMITS } from "../../support/limits.ts";
import { inClass, route } from "../route.ts";

export const forgetLearner = route({
  method: "post",
  path: "/v1/learners/forget",
  summary: "Erase a learner's id, name and typed text from every file",
  query: z.object({ class: z.string().optional().describe("Every class, when left out") }),
  body: z.object({ learner: z.string() }),
  handle: ({ query, body }, { erasure }) => erasure.forget(body.learner, query.class),
});

export const listErasureRequests = route({
  method: "get",
  path: "/v1/learners/erasure-requests",
  summary: "Learners of any class who asked to be erased. `POST /v1/learners/forget` confirms a request",
  async handle(_input, core) {
    await core.journal.settle();
    return { learners: erasureRequests(core) };
  },
});

export const declineErasure = route({
  method: "delete",
  path: "/v1/learners/erasure-requests",
  summary: "Decline a learner's request to be erased, and tell them so",
  query: inClass.extend({ learner: z.string() }),
  async handle({ query }, { committer, journal, enrolments }, { transports }) {
    await committer.write(() => {
      const { number: learner } = enrolments.get(query.learner, query.class);
      if (!journal.learner(learner).askedToBeErased) return;
      const { course } = journal.instruct(query.class, { type: "decline-erasure", learner });
      const text = LOCALES[course.course.phrases].game.erasureDeclined;
      journal.instruct(query.class, { type: "message", text, learner });
    });
    await transports.sockets.pushNews();
    return { declined: query.learner };
  },
});

export const forgetIdleGuests = route({
  method: "delete",
  path: "/v1/learners/idle-guests",
  summary: "Erase a class's guests who have answered nothing",
  query: inClass,
  handle({ query }, { erasure }) {
    const isIdle = and(
      eq(learners.classId, query.class),
      hasGuestId,
      eq(learners.named, false),
      eq(learners.answers, 0),
    );
    return erasure.forgetAll(isIdle!, { stillHolds: ({ answers }) => answers === 0 });
  },
});

export const applyRetention = route({
  method: "post",
  path: "/v1/learners/retention",
  summary: "Erase every learner who has been away for longer than this, or list them",
  body: z.object({
    days: z.number().min(0),
    dryRun: z.boolean(),
    asOf: z.number().optional().describe("The `asOf` of a dry run, so that nobody goes whom it did not list"),
  }),
  async handle({ body }, core) {
    const { erasure, clock } = core;
    const asOf = Math.min(body.asOf ?? Number.POSITIVE_INFINITY, clock());
    const since = asOf - body.days * DAY_MS;
    const isAway = and(lt(learners.lastAt, since), lt(learners.addedAt, since))!;
    if (!body.dryRun)
      return erasure.forgetAll(isAway, { stillHolds: ({ lastAt }) => lastAt < since, keepsStudies: true });
    return { ...(await listOf(core, isAway)), asOf };
  },
});

async function listOf({ erasure, database, journal, classes }: Core, isAway: SQL) {
  const found = await erasure.find(isAway);
  const running = classes.all().flatMap(({ id }) => journal.classroom(id).study?.id ?? []);
  const { inRunningStudies } = database
    .select({ inRunningStudies: countDistinct(participants.learner) })
    .from(participants)
    .innerJoin(learners, eq(learners.number, participants.learner))
    .where(and(isEnrolled, isAway, inArray(participants.study, running)))
    .get()!;
  return {
    learners: found.length,
    events: found.reduce((total, { events }) => total + events, 0),
    inRunningStudies,
    who: found
      .slice(0, LIMITS.pageRows)
      .map(({ id, name, classId, lastAt }) => ({ id: id!, name, class: classId, lastAt })),
  };
}
