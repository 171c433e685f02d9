import { and, type Column, desc, eq, gt, lt, type SQL, sql } from "drizzle-orm";
import { syllabusOf } from "../../../src/course/syllabus.ts";
import { lookUp } from "../../../src/support/sparse-array.ts";
import type { Interval } from "../../../src/support/statistics.ts";
import { isSameAnswer } from "../../../src/tutor/instructions.ts";
import type { Core } from "../../live/core.ts";
import { answerTallies, wrongAnswers } from "../../store/insights-schema.ts";
import type { Window } from "./roster.ts";
import { shareInterval } from "./share.ts";
import { LAST_ATTEMPT } from "./tallies.ts";

// Readers of the tallies. The caller lets them catch up first.

const sums = {
  answers: sql<number>`sum(${answerTallies.answers})`,
  correct: sql<number>`sum(${answerTallies.correct})`,
};

export interface SuccessRate {
  readonly answers: number;
  readonly correct: number;
  readonly right: Interval;
}

/** The plus keeps SQLite from looking up each of a long course's slots. */
function isAmong(column: Column, slots: readonly number[]): SQL {
  return sql`+${column} IN (SELECT value FROM json_each(${JSON.stringify(slots)}))`;
}

function withRate<Row extends Omit<SuccessRate, "right">>(row: Row): Row & SuccessRate {
  return { ...row, right: shareInterval(row.correct, row.answers) };
}

/** The share of right answers at a learner's first attempt on an item, their second, and so on. */
export function learningCurve({ database }: Core, classId: string, slots: readonly number[]) {
  const { attempt } = answerTallies;
  const isWanted = isAmong(answerTallies.slot, slots);
  return database
    .select({ attempt, ...sums })
    .from(answerTallies)
    .where(and(eq(answerTallies.classId, classId), isWanted, lt(attempt, LAST_ATTEMPT), gt(answerTallies.answers, 0)))
    .groupBy(attempt)
    .all()
    .map(withRate);
}

/** Ranked by the top of each item's interval, so that one wrong answer does not make an item the hardest. */
export function hardestItems({ database, journal }: Core, classId: string, { offset, limit }: Window) {
  const syllabus = syllabusOf(journal.classroom(classId).course);
  const ranked = database
    .select({ slot: answerTallies.slot, ...sums })
    .from(answerTallies)
    .where(eq(answerTallies.classId, classId))
    .groupBy(answerTallies.slot)
    .all()
    .flatMap(({ slot, ...counts }) => {
      const item = syllabus.itemOf(slot);
      return item === undefined || counts.answers === 0 ? [] : withRate({ item: syllabus.items[item]!.id, ...counts });
    })
    .sort((one, other) => one.right.high - other.right.high || other.answers - one.answers);
  return { total: ranked.length, items: ranked.slice(offset, offset + limit) };
}

export function commonestWrongAnswers(
  { database, journal }: Core,
  classId: string,
  { offset, limit, typedOnly }: Window & { readonly typedOnly: boolean },
) {
  const { course, accepted } = journal.classroom(classId);
  const syllabus = syllabusOf(course);
  const isInCourse = isAmong(wrongAnswers.slot, syllabus.slots);
  const rows = database
    .select()
    .from(wrongAnswers)
    .where(and(eq(wrongAnswers.classId, classId), isInCourse, typedOnly ? eq(wrongAnswers.typed, true) : undefined))
    .orderBy(desc(wrongAnswers.times))
    .limit(limit + 1)
    .offset(offset)
    .all();
  const answers = rows.slice(0, limit).map(({ classId: _class, slot, ...row }) => ({
    item: syllabus.items[syllabus.itemOf(slot)!]!.id,
    ...row,
    question: syllabus.exercise(syllabus.itemOf(slot)!, row.exercise)?.text ?? null,
    accepted: (lookUp(accepted, slot) ?? []).some((each) => isSameAnswer(each, row)),
  }));
  return { answers, more: rows.length > limit };
}
