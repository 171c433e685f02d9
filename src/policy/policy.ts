import type { Syllabus } from "../course/syllabus.ts";
import type { FittedModel, LearnerLog } from "../knowledge/episodes.ts";
import type { History } from "../knowledge/history.ts";
import type { Knowledge } from "../knowledge/knowledge.ts";
import type { Model } from "../knowledge/model.ts";
import type { Random } from "../support/random.ts";
import type { SequencingState } from "./default/features.ts";
import type { lspi } from "./lspi/lspi.ts";
export const DECISION_ACTIONS = ["teach", "quiz", "move_on"] as const;
export type Action = (typeof DECISION_ACTIONS)[number];

/**
 * A way of teaching. Its methods are pure: they change nothing that they are given, read no clock and draw only from
 * `random`, so that a log replays. `Weights` and `Learnt` are plain JSON.
 */
export interface Policy<Weights = unknown, Learnt = unknown> {
  /** Lower-case letters, digits and hyphens. Stored versions go by it. */
  readonly name: string;
  /** A few words for the console. */
  readonly summary?: string;

  /** What comes next at an object. */
  choose(context: PolicyContext<Weights, Learnt>, situation: Situation, random: Random): Choice;
  /** The chance of each of the item's activities, in the syllabus's order. The tutor draws one. Default: UCB. */
  rateActivities?(context: PolicyContext<Weights, Learnt>, item: number): ActivityRating;
  /** Which of `items` to send the learner to, if any is worth a visit. Default: the default policy's pick. */
  recommend?(context: PolicyContext<Weights, Learnt>, items: readonly number[], except?: number): number | undefined;

  /** Learns online from one lesson or answer of any learner. It starts afresh whenever another version goes live. */
  learn?(before: PolicyContext<Weights, Learnt>, item: number, after: Knowledge): Learnt;

  /** Learns in batch, in the training process. */
  fit?(input: FitInput): Weights;
  /** Returns stored weights, or throws if this code cannot use them. A zod schema is one. Needed with `fit`. */
  readonly schema?: { parse(stored: unknown): Weights };
  /** Whether a fit has to pass the gate, which needs `teachChance`. Otherwise it serves as it is. */
  readonly gated?: boolean;
  /** Its chance of a lesson rather than a quiz in a logged state, by which the gate weighs real answers. */
  teachChance?(weights: Weights | undefined, model: Model, state: SequencingState, history: History): number;
  /** Where it teaches, quizzes and moves on, for the console. */
  map?(weights: Weights | undefined, model: Model): PolicyMap;
}

/** The policies that a process can run, by name. */
export type Policies = ReadonlyMap<string, Policy>;

export interface PolicyContext<Weights = unknown, Learnt = unknown> {
  readonly knowledge: Knowledge;
  /** What `fit` last gave, and what `learn` last gave. Each is undefined until it has. */
  readonly weights: Weights | undefined;
  readonly learnt: Learnt | undefined;
  /** What `choose` last noted about this learner. Empty at first, and again after the code has changed. */
  readonly note: readonly number[];
}

/** Where the learner stands when the tutor has to decide. */
export interface Situation {
  /** The items that this object may serve: indexes in course order, never empty. */
  readonly scope: readonly number[];
  /** True at an item's own object, where moving on means sending the learner to another. */
  readonly station: boolean;
  /** The item just taught or asked here. Absent on a touch, which must get a lesson or a quiz. */
  readonly current: number | undefined;
  /** Lessons and quizzes given here since the touch. */
  readonly stepsHere: number;
  /** The item whose solution the learner saw last, if it may still be on screen. */
  readonly onScreen: number | undefined;
  /** Whether the client can play an exercise that has `speak`. */
  readonly hears: boolean;
}

export interface Choice {
  /** A lesson or a quiz, perhaps after moving on from the current item; or moving on alone, which ends the visit. */
  readonly decisions: readonly Decision[];
  /** Logged, and given back at this learner's next step. It should name items by slot, which an edit never changes. */
  readonly note?: readonly number[];
}

export interface Decision {
  readonly item: number;
  readonly action: Action;
  /** The true probability of this decision, above 0. */
  readonly probability: number;
  /** For a quiz. Default: harder as the item is better known. */
  readonly exercise?: string;
  readonly reasons?: Partial<Reasons>;
}

export interface Reasons {
  /** What decided, such as "lspi", "starting-rule", "lesson-limit" or "test". */
  readonly rule: string;
  /** What the policy saw, by name. `known` is the probability that the learner knows the item. */
  readonly state: Readonly<Record<string, number>>;
  /** The value of each action that was allowed. */
  readonly values: Readonly<Partial<Record<Action, number>>>;
  readonly exploring: boolean;
  /** What the policy counts this decision as earning. */
  readonly reward?: number;
  readonly activities?: readonly ActivityScore[];
}

export interface ActivityScore {
  readonly id: string;
  readonly estimate: number;
  readonly bonus: number;
}

export interface ActivityRating {
  /** They sum to 1. */
  readonly probabilities: readonly number[];
  /** For the reasons. */
  readonly scores?: readonly ActivityScore[];
}

export interface FitInput {
  readonly learners: readonly LearnerLog[];
  /** The knowledge model, fitted to the same learners. */
  readonly fitted: FittedModel;
  readonly syllabus: Syllabus;
  readonly random: Random;
  /** Handed over so that a policy's file needs no import. */
  readonly lspi: typeof lspi;
}

export interface PolicyMap {
  readonly columns: Axis;
  readonly rows: Axis;
  /** The likeliest action, by row and then column. */
  readonly actions: readonly (readonly Action[])[];
}

export interface Axis {
  readonly label: string;
  readonly values: readonly number[];
}
