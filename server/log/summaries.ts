import { eq, type SQL, sql } from "drizzle-orm";
import type { Step } from "../../src/tutor/facts.ts";
import type { Learner } from "../../src/tutor/state.ts";
import type { Database } from "../store/database.ts";
import { answerTallies, talliedUpTo, wrongAnswers } from "../store/insights-schema.ts";
import { placeholdersFor } from "../store/placeholders.ts";
import { learners, participants, sessions, testResults } from "../store/schema.ts";
import type { Log } from "./log.ts";

const LEARNER_FIELDS = [
  "lastSeq",
  "lastAt",
  "object",
  "points",
  "answers",
  "correct",
  "wrongInARow",
  "mastered",
  "level",
  "study",
  "arm",
  "askedToBeErased",
] as const;
const SESSION_FIELDS = ["lastAt", "lastSeq", "events", "answers", "correct", "left"] as const;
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
    let isClosing = before.session !== null && before.session.id !== session;
    for (const fact of facts) {
      if (fact.type === "assigned" && before.assignment) isClosing = true;
      if (fact.type === "test-ended") this.#queries.addResult.run({ ...fact, seq, time, learner, test: fact.id });
    }
    if (isClosing) this.write(before);
  }

  /** A learner's row, and those of their latest session and study. */
  write(state: Learner): void {
    const { number: learner, session, assignment, lastAt, lastSeq } = state;
    const object = session?.left ? null : (this.#log.arrivalAt(state.lastTouch)?.sent.object ?? null);
    const [study, arm] = [assignment?.study ?? null, assignment?.arm ?? null];
    this.#queries.learner.run({ ...state, object, study, arm, askedToBeErased: Number(state.askedToBeErased) });
    if (session) this.#queries.session.run({ ...session, learner, lastAt, lastSeq, left: Number(session.left) });
    if (assignment) this.#queries.participant.run({ ...assignment, learner });
  }

  /** Keeps only their totals, and the position of their last row, from which the erasure finds the rest. */
  forget(state: Learner): void {
    const { database } = this.#log;
    this.write(state);
    database
      .update(learners)
      .set({ object: null, askedToBeErased: false })
      .where(eq(learners.number, state.number))
      .run();
    for (const table of HISTORIES) database.delete(table).where(eq(table.learner, state.number)).run();
    this.#clearTallies();
  }

  clear(): void {
    for (const table of HISTORIES) this.#log.database.delete(table).run();
    this.#clearTallies();
  }

  #clearTallies(): void {
    for (const table of [talliedUpTo, answerTallies, wrongAnswers]) this.#log.database.delete(table).run();
  }
}

function prepareQueries(database: Database) {
  return {
    learner: database
      .update(learners)
      .set(assignments(LEARNER_FIELDS))
      .where(eq(learners.number, sql.placeholder("number")))
      .prepare(),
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
    addResult: database.insert(testResults).values(placeholdersFor(testResults)).onConflictDoNothing().prepare(),
  };
}

function assignments(fields: readonly string[]): Record<string, SQL> {
  return Object.fromEntries(fields.map((field) => [field, sql`${sql.placeholder(field)}`]));
}
