import type { Material } from "../course/model.ts";

export type Action = "teach" | "quiz" | "move_on";

/** A class's course. Beliefs are kept by slot, which an item holds for good however the file is edited. */
export interface Curriculum {
  readonly material: Material;
  /** The slot of each item, by index. */
  readonly slots: readonly number[];
}

/** A lesson was shown. */
export interface Lesson {
  readonly item: number;
  readonly activity: string;
  readonly time: number;
}

/** An answer was marked. */
export interface Answer {
  readonly item: number;
  readonly slot: number;
  readonly exercise: string;
  /** How many choices were offered; 0 when the answer was typed. */
  readonly choices: number;
  readonly correct: boolean;
  /** The solution had only just been shown, by a lesson or by feedback, so a right answer proves little. */
  readonly echo: boolean;
  /** False in a test, where the solution is not shown afterwards and so teaches nothing. */
  readonly explained: boolean;
  readonly time: number;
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
  readonly time: number;
}

/** One activity's score when a lesson was chosen. */
export interface ActivityScore {
  readonly id: string;
  readonly estimate: number;
  readonly bonus: number;
}

export interface Reasons {
  /** What decided, such as "lspi", "starting-rule", "lesson-limit" or "test". */
  readonly rule: string;
  /** What the policy saw, by name. `known` is the probability that the learner knows the item. */
  readonly state: Readonly<Record<string, number>>;
  /** The value of each action that was allowed. */
  readonly values: Readonly<Partial<Record<Action, number>>>;
  readonly exploring: boolean;
  readonly activities?: readonly ActivityScore[];
}

/** A policy's choice about one item. */
export interface Move {
  readonly item: number;
  readonly action: Action;
  /** The true probability of `action`. */
  readonly probability: number;
  /** For a lesson: the activity, and its true probability given that a lesson was chosen. */
  readonly activity?: string;
  readonly activityProbability?: number;
  /** For a quiz: the exercise. */
  readonly exercise?: string;
  readonly reasons: Reasons;
}

/** A move as it is logged. */
export interface Decision extends Omit<Move, "item"> {
  /** The item's id, as `check` prints it. */
  readonly item: string;
  readonly slot: number;
  /** Slots of the other items that the activity teaches. */
  readonly alsoTeaches?: readonly number[];
  /** What the policy running in shadow would have done. */
  readonly shadow?: { readonly policy: number; readonly item: string; readonly action: Action };
}

/** One event of a class's log, as training reads it. The answer, if any, came before the decisions. */
export interface Turn {
  readonly learner: number;
  readonly time: number;
  readonly answer?: Omit<Answer, "item" | "time">;
  readonly decisions: readonly Decision[];
}
