import { z } from "zod";
import { validated } from "../../support/validated.ts";
import { countFeatures, linearFeatures, radialFeatures } from "./count-features.ts";
import { completeLog, type Samples } from "./expected-steps.ts";
import { actionValue, greedyAction, lspi } from "./lspi.ts";
import {
  ACTIONS,
  type Features,
  type MergedStep,
  mergeSteps,
  stateSchema,
  type TeachOrQuizAction,
  type TeachOrQuizState,
  type TeachOrQuizStep,
  toTransition,
} from "./steps.ts";

export type { TeachOrQuizAction, TeachOrQuizState, TeachOrQuizStep };

export interface TeachOrQuizOptions {
  /** The discount, from 0 up to but not including 1. Default 0.9. */
  readonly gamma?: number;
  /**
   * "expected", the default, gives LSPI the expected outcome of both actions in each logged state. The others give
   * it the steps as logged: "counts" with features of all three counts, and "paper" and "paper-linear" with radial
   * or linear features of the paper's two numbers, the success rate and the count of lessons.
   */
  readonly strategy?: "expected" | "counts" | "paper" | "paper-linear";
}

export interface TeachOrQuizPolicy {
  act(state: TeachOrQuizState): TeachOrQuizAction;
  /** The estimated discounted return of each action. */
  values(state: TeachOrQuizState): Record<TeachOrQuizAction, number>;
}

const ITERATION_LIMIT = 20;
const FEATURES = { counts: countFeatures, paper: radialFeatures, "paper-linear": linearFeatures };

const optionsSchema = z.strictObject({
  gamma: z.number().min(0).lt(1).default(0.9),
  strategy: z.enum(["expected", "counts", "paper", "paper-linear"]).default("expected"),
});

/**
 * Learns when to teach and when to quiz from another tutor's log (Pietquin, Daubigney and Geist).
 * With nothing to go on, as after an empty log, the policy quizzes.
 *
 * @example
 * const policy = fitTeachOrQuiz([{ state, action: "teach", reward: 0, next }], { gamma: 0.9 });
 * policy.act({ lessons: 3, quizzes: 2, correct: 1 });
 */
export function fitTeachOrQuiz(log: readonly TeachOrQuizStep[], options: TeachOrQuizOptions = {}): TeachOrQuizPolicy {
  const { gamma, strategy } = validated(optionsSchema, options, "bad_options", ["options"]);
  const { features, weights } = fitWeights(log, { gamma, strategy });

  const featuresOf = (state: TeachOrQuizState): number[] =>
    features(validated(stateSchema, state, "bad_state", ["state"]));
  return {
    act: (state) => ACTIONS[greedyAction(weights, featuresOf(state))]!,
    values(state) {
      const worth = (action: TeachOrQuizAction): number =>
        actionValue(weights, featuresOf(state), ACTIONS.indexOf(action));
      return { teach: worth("teach"), quiz: worth("quiz") };
    },
  };
}

export function fitWeights(
  log: readonly TeachOrQuizStep[],
  { gamma, strategy }: Required<TeachOrQuizOptions>,
): { features: Features; weights: number[] } {
  const steps = mergeSteps(log);
  const { features, transitions, ridge } =
    strategy === "expected" ? completeLog(steps) : asLogged(steps, FEATURES[strategy]);
  const size = features({ lessons: 0, quizzes: 0, correct: 0 }).length;
  const options = { features: size, actions: ACTIONS.length, gamma, ridge, iterationLimit: ITERATION_LIMIT };
  return { features, weights: lspi(transitions, options).weights };
}

function asLogged(steps: readonly MergedStep[], features: Features): Samples {
  return { features, transitions: steps.map((step) => toTransition(step, features)), ridge: 0.01 };
}
