import type { Target } from "../course/syllabus.ts";
import type { Answer, Lesson } from "../knowledge/history.ts";
import type { Action, Decision, Reasons } from "../policy/policy.ts";
import type { Verdict } from "../protocol/commands.ts";
import type { Hearing, TutorEvent } from "../protocol/events.ts";
import type { PolicyFault, Stamp, TestPaper, Visit } from "./state.ts";
// What the log holds of a learner's event. This is a stored format: a release may add facts and fields, and has to go
// on reading these.

/** An event without who sent it, or any text of theirs: its object is given as what that served. */
export interface Act {
  readonly type: TutorEvent["type"];
  readonly target?: Target;
  readonly hears?: Hearing;
  readonly command?: string;
  /** Set for someone who let themselves in, while a test is open. */
  readonly guest?: true;
}

/** One event, and all that came of it. */
export interface Step extends Stamp {
  readonly learner: number;
  readonly act: Act;
  readonly facts: readonly Fact[];
  readonly session: number;
  /** How many commands the learner has had in all, which numbers the next. */
  readonly commands: number;
  readonly courseVersion: number;
  readonly policyVersion: number;
  /** Their arm of the running study. */
  readonly arm?: number;
}

export interface Mark extends Answer, Pick<Visit, "decidedAt" | "probability"> {
  readonly type: "marked";
  /** The item's id, as `check` prints it. */
  readonly item: string;
  readonly exercise: string;
  readonly verdict: Verdict;
  /** 1 for the learner's first answer on this item. */
  readonly attempt: number;
  /** What it earns is given with its test's result. */
  readonly deferred?: true;
}

export interface Decided extends Omit<Decision, "item" | "reasons">, Partial<Lesson> {
  readonly type: "decided";
  readonly item: string;
  readonly slot: number;
  /** The true probability of `activity`, given that a lesson was chosen. */
  readonly activityProbability?: number;
}

export interface TestResult extends Pick<TestPaper, "id" | "kind"> {
  readonly type: "test-ended";
  readonly correct: number;
  readonly answered: number;
  /** What the mark is out of: a set test's every question, or as many of their own as the learner cared to answer. */
  readonly asked: number;
  /** False when it was cut short. */
  readonly finished: boolean;
}

export type Fact =
  | { readonly type: "assigned"; readonly arm: number }
  | { readonly type: "informed" | "consented" | "asked-to-be-erased" }
  | { readonly type: "messages-read"; readonly upTo: number }
  | Decided
  | { readonly type: "noted"; readonly policy: string; readonly note: readonly number[] }
  | ({ readonly type: "policy-failed" } & PolicyFault)
  | { readonly type: "opened"; readonly visit: Visit }
  | { readonly type: "closed"; readonly target: Visit["target"] }
  | Mark
  | { readonly type: "points"; readonly points: number }
  | { readonly type: "badge"; readonly slot: number; readonly held: boolean }
  | { readonly type: "level"; readonly level: number }
  /** The paper that the learner is sitting, from its start if it is another than before. */
  | { readonly type: "test-paper"; readonly paper: TestPaper }
  | { readonly type: "test-question"; readonly position: number }
  | TestResult
  | { readonly type: "result-told"; readonly test: number };

/** Why a decision was made. It is kept beside the facts, for people: state never depends on it. */
export interface Explanation {
  readonly reasons: Reasons;
  /** What the policy running in shadow would have done. */
  readonly shadow?: { readonly policy: number; readonly item: string; readonly action: Action };
  /** Set when the default decided in place of a policy that failed. */
  readonly fault?: PolicyFault;
}

export type ExplainedDecision = Omit<Decided, "type"> & Explanation;

export function markIn({ facts }: Pick<Step, "facts">): Mark | undefined {
  return facts.find((fact) => fact.type === "marked");
}

export function decidedIn({ facts }: Pick<Step, "facts">): Decided[] {
  return facts.filter((fact) => fact.type === "decided");
}

/** `explanations` has one for each of the step's decisions, in order. */
export function explained(step: Step, explanations: readonly Explanation[]): ExplainedDecision[] {
  return decidedIn(step).map(({ type: _type, ...decision }, place) => ({ ...decision, ...explanations[place]! }));
}
