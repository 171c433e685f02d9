import { and, eq, exists, gt, ne, notInArray, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import type { CourseVersion } from "../../src/course/syllabus.ts";
import type { Step } from "../../src/tutor/facts.ts";
import { answeredIn, type Learner, masteredIn } from "../../src/tutor/state.ts";
import type { Database } from "../store/database.ts";
import { answerTallies, talliedUpTo, wrongAnswers } from "../store/insights-schema.ts";
import { placeholdersFor } from "../store/placeholders.ts";
import { learners, participants, sessions, testResults } from "../store/schema.ts";
import type { Log } from "./log.ts";

const LEARNER_FIELDS = [
  "lastSeq",
  "lastAt",
  "object",
  "events",
  "points",
  "answers",
  "correct",
  "wrongInARow",
  "mastered",
  "badges",
  "courseVersion",
  "level",
  "study",
  "arm",
  "askedToBeErased",
] as const;
const SESSION_FIELDS = ["lastAt", "lastSeq", "events", "answers", "correct", "left"] as const;
const RESULT_FIELDS = ["seq", "time", "correct", "answered", "asked", "finished"] as const;
const HISTORIES = [sessions, testResults, participants];

/** The tables that listings read, written from the fold's state. All of it runs inside a transaction. */
export class Summaries {
  readonly #log: Log;
  readonly #queries: ReturnType<typeof prepareQueries>;

  constructor(log: Log) {
    this.#log = log;
    this.#queries = prepareQueries(log.database);
  }

  /** Writes at once what the learner's later state will no longer show. The rest is left to `write`. */
  noteStep(before: Learner, step: Step): void {
    const { seq, time, learner, session, facts } = step;
    if (before.lastSeq === 0) this.#queries.arrival.run({ learner, seq });
    const isNewSession = before.session !== null && before.session.id !== session;
    if (isNewSession || (before.assignment && facts.some(({ type }) => type === "assigned"))) this.write(before);
    for (const fact of facts)
      if (fact.type === "test-ended") this.#writeResult({ ...fact, seq, time, learner, test: fact.id });
  }

  /** A learner's row, and those of their latest session, test and study. */
  write(state: Learner): void {
    const { number: learner, session, assignment, test, lastAt, lastSeq } = state;
    const object = session?.left ? null : (this.#log.arrivalAt(state.lastTouch)?.sent.object ?? null);
    const [study, arm] = [assignment?.study ?? null, assignment?.arm ?? null];
    const [badges, askedToBeErased] = [JSON.stringify(state.badges), Number(state.askedToBeErased)];
    this.#queries.learner.run({ ...state, object, study, arm, badges, askedToBeErased });
    if (session) this.#queries.session.run({ ...session, learner, lastAt, lastSeq, left: Number(session.left) });
    if (assignment) this.#queries.participant.run({ ...assignment, learner });
    if (!test || test.kind === "own") return;
    const counts = { correct: test.correct, answered: answeredIn(test), asked: test.slots.length, finished: false };
    this.#writeResult({ learner, test: test.id, kind: test.kind, seq: lastSeq, time: lastAt, ...counts });
  }

  /** Gives one record's sessions, marks and part in studies to another. Of two goes at one test, the fuller stays. */
  merge(from: Learner, into: Learner): void {
    const { database } = this.#log;
    for (const state of [from, into]) this.write(state);
    const theirs = alias(testResults, "theirs");
    const fuller = database
      .select()
      .from(theirs)
      .where(
        and(
          eq(theirs.learner, from.number),
          eq(theirs.test, testResults.test),
          gt(theirs.answered, testResults.answered),
        ),
      );
    database
      .delete(testResults)
      .where(and(eq(testResults.learner, into.number), exists(fuller)))
      .run();
    for (const table of HISTORIES) {
      database.run(sql`UPDATE OR IGNORE ${table} SET learner = ${into.number} WHERE learner = ${from.number}`);
      database.delete(table).where(eq(table.learner, from.number)).run();
    }
  }

  /** Learners whose `mastered` was counted in another version of their class's course. */
  outOfDate(classId: string, { version }: CourseVersion): number[] {
    const isStale = and(eq(learners.classId, classId), ne(learners.courseVersion, version), gt(learners.answers, 0));
    const rows = this.#log.database.select({ number: learners.number }).from(learners).where(isStale).all();
    return rows.map(({ number }) => number);
  }

  recount(number: number, course: CourseVersion): void {
    const { badges } = this.#queries.badges.get({ number })!;
    this.#queries.recount.run({ number, mastered: masteredIn(course, badges), courseVersion: course.version });
  }

  /** Keeps their totals, the position of their last row, from which the erasure finds the rest, and their part in `studies`. */
  forget(state: Learner, studies: number[]): void {
    const { database } = this.#log;
    this.write(state);
    database
      .update(learners)
      .set({ object: null, askedToBeErased: false })
      .where(eq(learners.number, state.number))
      .run();
    for (const [table, isLoose] of [
      [sessions, undefined],
      [testResults, notInArray(sql`abs(${testResults.test})`, studies)],
      [participants, notInArray(participants.study, studies)],
    ] as const)
      database
        .delete(table)
        .where(and(eq(table.learner, state.number), isLoose))
        .run();
    this.#clearTallies();
  }

  clear(): void {
    for (const table of HISTORIES) this.#log.database.delete(table).run();
    this.#clearTallies();
  }

  #writeResult(result: typeof testResults.$inferInsert): void {
    this.#queries.result.run({ ...result, finished: Number(result.finished) });
  }

  #clearTallies(): void {
    for (const table of [talliedUpTo, answerTallies, wrongAnswers]) this.#log.database.delete(table).run();
  }
}

function prepareQueries(database: Database) {
  const isTheirs = eq(learners.number, sql.placeholder("number"));
  return {
    learner: database.update(learners).set(assignments(LEARNER_FIELDS)).where(isTheirs).prepare(),
    session: database
      .insert(sessions)
      .values(placeholdersFor(sessions))
      .onConflictDoUpdate({ target: sessions.id, set: assignments(SESSION_FIELDS) })
      .prepare(),
    participant: database
      .insert(participants)
      .values(placeholdersFor(participants))
      .onConflictDoUpdate({ target: [participants.study, participants.learner], set: assignments(["events"]) })
      .prepare(),
    result: database
      .insert(testResults)
      .values(placeholdersFor(testResults))
      .onConflictDoUpdate({ target: [testResults.learner, testResults.test], set: assignments(RESULT_FIELDS) })
      .prepare(),
    arrival: database
      .update(learners)
      .set({ firstSeq: sql`${sql.placeholder("seq")}` })
      .where(eq(learners.number, sql.placeholder("learner")))
      .prepare(),
    badges: database.select({ badges: learners.badges }).from(learners).where(isTheirs).prepare(),
    recount: database
      .update(learners)
      .set(assignments(["mastered", "courseVersion"]))
      .where(isTheirs)
      .prepare(),
  };
}

function assignments(fields: readonly string[]): Record<string, SQL> {
  return Object.fromEntries(fields.map((field) => [field, sql`${sql.placeholder(field)}`]));
}
