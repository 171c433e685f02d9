import { eq, type SQL, sql } from "drizzle-orm";
import type { Database } from "../store/database.ts";
import { placeholdersFor } from "../store/placeholders.ts";
import { learners, sessions } from "../store/schema.ts";
import type { Progress } from "./enrolments.ts";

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

/** Prepares the writing of a learner's row and their latest session's, which listings read. */
export function summaryWriter(database: Database): (progress: Progress) => void {
  const updateLearner = database
    .update(learners)
    .set(assignments(LEARNER_FIELDS))
    .where(eq(learners.number, sql.placeholder("number")))
    .prepare();
  const upsertSession = database
    .insert(sessions)
    .values(placeholdersFor(sessions))
    .onConflictDoUpdate({ target: sessions.id, set: assignments(SESSION_FIELDS) })
    .prepare();
  return ({ state, lastSeq, object }: Progress): void => {
    const { number, session, assignment, lastAt } = state;
    const askedToBeErased = Number(state.askedToBeErased);
    const [study, arm] = [assignment?.study ?? null, assignment?.arm ?? null];
    updateLearner.run({ ...state, lastSeq, object: session?.left ? null : object, study, arm, askedToBeErased });
    if (session) upsertSession.run({ ...session, learner: number, lastAt, lastSeq, left: Number(session.left) });
  };
}

function assignments(fields: readonly string[]): Record<string, SQL> {
  return Object.fromEntries(fields.map((field) => [field, sql`${sql.placeholder(field)}`]));
}
