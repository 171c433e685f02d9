import { and, count, eq, getTableColumns, gt, isNotNull } from "drizzle-orm";
import { z } from "zod";
import { DAY_MS } from "../../../src/support/tuning.ts";
import { learners } from "../../store/schema.ts";
import { inClass, pageLimit, pageOf, route, wholeNumber } from "../route.ts";

export const listLearners = route({
  method: "get",
  path: "/v1/learners",
  summary: "A class's learners, in order of arrival. Pass `next` as `after`",
  query: inClass.extend({ after: wholeNumber.default(0), limit: pageLimit }),
  async handle({ query }, { database, journal, classes }) {
    const isEnrolled = and(eq(learners.classId, classes.get(query.class).id), isNotNull(learners.id));
    await journal.settle();
    const {
      classId: _class,
      erasing: _erasing,
      firstSeq: _first,
      joinedSeq: _joined,
      lastSeq: _last,
      ...columns
    } = getTableColumns(learners);
    const rows = database
      .select(columns)
      .from(learners)
      .where(and(isEnrolled, gt(learners.number, query.after)))
      .orderBy(learners.number)
      .limit(query.limit + 1)
      .all();
    const [page, next] = pageOf(rows, query.limit, ({ number }) => number);
    return {
      learners: page,
      total: database.select({ total: count() }).from(learners).where(isEnrolled).get()!.total,
      next,
    };
  },
});

export const forgetLearner = route({
  method: "post",
  path: "/v1/learners/forget",
  summary: "Erase a learner's id, name and typed text, in every class and every file",
  body: z.object({ learner: z.string() }),
  handle: ({ body }, { erasure }) => erasure.forget(body.learner),
});

export const applyRetention = route({
  method: "post",
  path: "/v1/learners/retention",
  summary: "Erase every learner who has been away for longer than this, or count them",
  body: z.object({ days: z.number().min(0), dryRun: z.boolean() }),
  handle: ({ body }, { erasure, clock }) => erasure.forgetIdleSince(clock() - body.days * DAY_MS, body.dryRun),
});
