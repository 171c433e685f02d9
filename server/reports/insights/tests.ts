import { and, count, desc, eq, ne, sql } from "drizzle-orm";
import type { Core } from "../../live/core.ts";
import { learners, testResults } from "../../store/schema.ts";
import { isEnrolledIn, type Window } from "./roster.ts";

const isTheirs = eq(learners.number, testResults.learner);

/** The tests that the teacher or a study set and someone finished, latest first. */
export function setTests({ database }: Core, classId: string, { offset, limit }: Window) {
  const startedAt = sql<number>`min(${testResults.time})`;
  const rows = database
    .select({
      id: testResults.test,
      kind: testResults.kind,
      firstFinishedAt: startedAt,
      finished: count(),
      correct: sql<number>`sum(${testResults.correct})`,
      asked: sql<number>`sum(${testResults.asked})`,
    })
    .from(testResults)
    .innerJoin(learners, isTheirs)
    .where(and(isEnrolledIn(classId), ne(testResults.kind, "own")))
    .groupBy(testResults.test)
    .orderBy(desc(startedAt))
    .limit(limit + 1)
    .offset(offset)
    .all();
  return { tests: rows.slice(0, limit), more: rows.length > limit };
}

/** Marks, lowest first in one test, or latest first for one learner. */
export function testMarks(
  { database }: Core,
  classId: string,
  { test, learner, offset, limit }: Window & { readonly test?: number; readonly learner?: string },
) {
  const { time, kind, correct, asked } = testResults;
  const rows = database
    .select({
      test: testResults.test,
      kind,
      time,
      id: sql<string>`${learners.id}`,
      name: learners.name,
      correct,
      asked,
    })
    .from(testResults)
    .innerJoin(learners, isTheirs)
    .where(
      and(
        isEnrolledIn(classId),
        test === undefined ? undefined : eq(testResults.test, test),
        learner === undefined ? undefined : eq(learners.id, learner),
      ),
    )
    .orderBy(...(test === undefined ? [] : [correct]), desc(testResults.seq))
    .limit(limit + 1)
    .offset(offset)
    .all();
  return { marks: rows.slice(0, limit), more: rows.length > limit };
}
