import { eq, sql } from "drizzle-orm";
import type { Decision } from "../../src/policy/contract.ts";
import { decisionsOf, type LogRow } from "../log/entries.ts";
import type { Database } from "../store/database.ts";
import { learners } from "../store/schema.ts";

/** A decision's id is its event's log position times this, plus its place among that event's decisions. */
const IDS_PER_EVENT = 10;

export interface DecisionView extends Decision {
  readonly id: number;
  readonly time: number;
  readonly class: string;
  readonly learner: string;
  readonly name: string | null;
  readonly session: number;
  readonly courseVersion: number;
  readonly policyVersion: number;
}

export interface Person {
  readonly id: string;
  readonly name: string | null;
}

export function seqOfDecision(id: number): number {
  return Math.floor(id / IDS_PER_EVENT);
}

export function lastDecisionIdOf(seq: number): number {
  return (seq + 1) * IDS_PER_EVENT - 1;
}

/** Finds who a learner number is, or undefined once they are erased. Make one for each read: it keeps what it finds. */
export function personFinder(database: Database): (learner: number | null) => Person | undefined {
  const query = database
    .select({ id: learners.id, name: learners.name })
    .from(learners)
    .where(eq(learners.number, sql.placeholder("number")))
    .prepare();
  const found = new Map<number | null, Person | undefined>();
  return (number: number | null): Person | undefined => {
    if (!found.has(number)) {
      const row = query.get({ number });
      found.set(number, row?.id ? { id: row.id, name: row.name } : undefined);
    }
    return found.get(number);
  };
}

export function decisionViews(row: LogRow, person: Person | undefined): DecisionView[] {
  if (!person) return [];
  return decisionsOf(row).map((decision, place) => ({
    id: row.seq * IDS_PER_EVENT + place,
    time: row.time,
    class: row.classId,
    learner: person.id,
    name: person.name,
    session: row.session!,
    courseVersion: row.courseVersion!,
    policyVersion: row.policyVersion!,
    ...decision,
  }));
}
