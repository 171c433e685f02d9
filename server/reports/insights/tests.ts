import { and, count, desc, eq, min, ne, notInArray, or, type SQL, sql } from "drizzle-orm";
import type { Classroom, SetTest } from "../../../src/tutor/state.ts";
import type { Core } from "../../live/core.ts";
import { isEnrolledIn } from "../../log/people.ts";
import { learners, testResults } from "../../store/schema.ts";
import { classTotals, person, shownName, type Window } from "./roster.ts";

// Readers of the table of results. The caller settles the journal first.

const isTheirs = eq(learners.number, testResults.learner);
const NAMED_SITTERS = 50;

function openIds({ openTests }: Classroom): number[] {
  return openTests.map(({ id }) => id);
}

/** Someone who is still sitting a test has no mark yet. */
function isMarked(open: number[]): SQL {
  return or(eq(testResults.finished, true), notInArray(testResults.test, open))!;
}

function findTest({ openTests, endedTests }: Classroom, id: number): SetTest & { isOpen: boolean } {
  const open = openTests.find((test) => test.id === id);
  return { ...(open ?? endedTests.find((test) => test.id === id)!), isOpen: open !== undefined };
}

/** The tests that the teacher or a study set and someone has a mark in, latest first. `finished` counts the marks. */
export function setTests({ database, journal }: Core, classId: string, { offset, limit }: Window) {
  const { time, finished, correct, asked } = testResults;
  const rows = database
    .select({
      id: testResults.test,
      kind: testResults.kind,
      firstFinishedAt: sql<number>`min(${time})`,
      finished: count(),
      cutShort: sql<number>`sum(NOT ${finished})`,
      correct: sql<number>`sum(${correct})`,
      asked: sql<number>`sum(${asked})`,
    })
    .from(testResults)
    .innerJoin(learners, isTheirs)
    .where(and(isEnrolledIn(classId), ne(testResults.kind, "own"), isMarked(openIds(journal.classroom(classId)))))
    .groupBy(testResults.test)
    .orderBy(desc(min(testResults.seq)))
    .limit(limit + 1)
    .offset(offset)
    .all();
  const tests = rows.slice(0, limit).map((row) => {
    const { startedAt, isOpen } = findTest(journal.classroom(classId), row.id);
    return { ...row, startedAt, isOpen };
  });
  return { tests, more: rows.length > limit };
}

export function whoIsSitting(core: Core, classId: string, test: number) {
  const { database } = core;
  const isInTest = and(isEnrolledIn(classId), eq(testResults.test, test));
  const { begun, finished } = database
    .select({ begun: count(), finished: sql<number>`total(${testResults.finished})` })
    .from(testResults)
    .innerJoin(learners, isTheirs)
    .where(isInTest)
    .get()!;
  const sitters = database
    .select({ ...person, answered: testResults.answered })
    .from(testResults)
    .innerJoin(learners, isTheirs)
    .where(and(isInTest, eq(testResults.finished, false)))
    .orderBy(shownName)
    .limit(NAMED_SITTERS)
    .all();
  return { finished, sitting: begun - finished, notBegun: classTotals(core, classId).learners - begun, sitters };
}

/** Marks, lowest first in one test, or latest first for one learner. */
export function testMarks(
  { database, journal }: Core,
  classId: string,
  {
    test,
    learner,
    sitting,
    offset,
    limit,
  }: Window & { readonly test?: number; readonly learner?: string; readonly sitting: boolean },
) {
  const { time, kind, correct, asked, answered, finished } = testResults;
  const { id, name } = person;
  const open = openIds(journal.classroom(classId));
  const rows = database
    .select({ test: testResults.test, kind, time, id, name, correct, asked, answered, finished })
    .from(testResults)
    .innerJoin(learners, isTheirs)
    .where(
      and(
        isEnrolledIn(classId),
        test === undefined ? undefined : eq(testResults.test, test),
        learner === undefined ? undefined : eq(learners.id, learner),
        sitting ? undefined : isMarked(open),
      ),
    )
    .orderBy(...(test === undefined ? [] : [correct]), desc(testResults.seq))
    .limit(limit + 1)
    .offset(offset)
    .all();
  const marks = rows.slice(0, limit).map((row) => ({ ...row, isOpen: open.includes(row.test) }));
  return { marks, more: rows.length > limit };
}
