import type { ExplainedDecision } from "../../src/tutor/facts.ts";
import { explained } from "../../src/tutor/facts.ts";
import type { StepEntry } from "../../src/tutor/school.ts";
import type { Log } from "../log/log.ts";
import type { Person } from "../log/people.ts";

/** A decision's id is its event's log position times this, plus its place among that event's decisions. */
const IDS_PER_EVENT = 10;

export interface DecisionView extends ExplainedDecision {
  readonly id: number;
  readonly time: number;
  readonly class: string;
  readonly learner: string;
  readonly name: string | null;
  readonly session: number;
  readonly courseVersion: number;
  readonly policyVersion: number;
}

export function seqOfDecision(id: number): number {
  return Math.floor(id / IDS_PER_EVENT);
}

export function lastDecisionIdOf(seq: number): number {
  return (seq + 1) * IDS_PER_EVENT - 1;
}

export function decisionId(seq: number, place: number): number {
  return seq * IDS_PER_EVENT + place;
}

export function decisionViews(log: Log, { classId, step }: StepEntry, person: Person | undefined): DecisionView[] {
  if (!person) return [];
  return explained(step, log.explanationsOf(step)).map((decision, place) => ({
    id: decisionId(step.seq, place),
    time: step.time,
    class: classId,
    learner: person.id,
    name: person.name,
    session: step.session,
    courseVersion: step.courseVersion,
    policyVersion: step.policyVersion,
    ...decision,
  }));
}
