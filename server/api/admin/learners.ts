import { randomBytes } from "node:crypto";
import { and, count, gt } from "drizzle-orm";
import { z } from "zod";
import { Refusal } from "../../../src/support/refusal.ts";
import { nameKeyOf } from "../../../src/support/text.ts";
import { isEnrolledIn } from "../../log/people.ts";
import { learners } from "../../store/schema.ts";
import { LIMITS } from "../../support/limits.ts";
import { learnerName, namesakesIn } from "../names.ts";
import { inClass, pageLimit, pageOf, route, wholeNumber } from "../route.ts";

export const listLearners = route({
  method: "get",
  path: "/v1/learners",
  summary: "A class's learners, in order of arrival. Pass `next` as `after`",
  query: inClass.extend({ after: wholeNumber.default(0), limit: pageLimit }),
  async handle({ query }, { database, journal }) {
    await journal.settle();
    const isListed = isEnrolledIn(query.class);
    const { number, id, name, lastAt, object, points, answers, correct, wrongInARow } = learners;
    const { mastered, level, study, arm, askedToBeErased } = learners;
    const rows = database
      .select({
        ...{ number, id, name, lastAt, object, points, answers, correct, wrongInARow },
        ...{ mastered, level, study, arm, askedToBeErased },
      })
      .from(learners)
      .where(and(isListed, gt(number, query.after)))
      .orderBy(number)
      .limit(query.limit + 1)
      .all();
    const [page, next] = pageOf(rows, query.limit, (row) => row.number);
    return {
      learners: page,
      total: database.select({ total: count() }).from(learners).where(isListed).get()!.total,
      next,
    };
  },
});

export const addLearners = route({
  method: "post",
  path: "/v1/learners",
  summary:
    "Add learners by name, each with an id of their own. A name twice is two people; the same list again adds nobody",
  query: inClass,
  body: z.object({ names: z.array(learnerName).min(1).max(LIMITS.names) }),
  async handle({ query, body }, core) {
    const { committer, enrolments } = core;
    const listed = await committer.write(() => {
      const known = namesakesIn(core, query.class);
      return body.names.map((name) => {
        const existing = known.get(nameKeyOf(name))?.shift();
        if (existing) return { id: existing, name, isNew: false };
        const id = `learner-${randomBytes(6).toString("hex")}`;
        enrolments.add(id, query.class, name);
        return { id, name, isNew: true };
      });
    });
    return { learners: listed };
  },
});

export const renameLearner = route({
  method: "patch",
  path: "/v1/learners",
  summary: "Rename a learner. The name then stands against whatever their client sends",
  query: inClass,
  body: z.object({ learner: z.string(), name: learnerName }),
  handle: ({ query, body }, { committer, enrolments }) =>
    committer.write(() => {
      const { id, name } = enrolments.rename(enrolments.get(body.learner, query.class), body.name, true);
      return { id, name };
    }),
});

export const mergeLearners = route({
  method: "post",
  path: "/v1/learners/merge",
  summary: "Make two records of one person one, with the id and name of `into`. Both ids, codes and links lead to it",
  query: inClass,
  body: z.object({ learner: z.string(), into: z.string() }),
  handle: ({ query, body }, { committer, enrolments }) =>
    committer.write(() => {
      const [from, into] = [enrolments.get(body.learner, query.class), enrolments.get(body.into, query.class)];
      if (from === into) throw new Refusal("conflict", "Those are one record already.");
      enrolments.merge(from, into);
      return { id: into.id };
    }),
});
