import {
  type Belief,
  chanceOfRight,
  learnt,
  type Model,
  masteryOf,
  observed,
  type QuestionForm,
} from "../../knowledge/model.ts";
import { actionValue } from "../lspi/lspi.ts";

/** The state that sequencing sees: one learner and one item. */
export interface State {
  readonly belief: Belief;
  /** The odds that the best lesson, and a quiz, teach the item if it is unknown. */
  readonly lessonOdds: number;
  readonly quizOdds: number;
  /** What a step would teach elsewhere, in items. Each action pays it, so moving on is worth 0. */
  readonly price: number;
}

export const TEACH = 0;
export const QUIZ = 1;
export const FEATURE_COUNT = 8;
/** The features start with each action's gain, at its own index. After these two, the rest look a step further. */
export const PRICE = 2;
export const DOUBT = 3;

export const TYPED: QuestionForm = { choices: 0, echo: false };

/** The mastery that a contact is expected to add. */
export function gainOf(model: Model, belief: Belief, odds: number): number {
  return masteryOf(learnt(model, belief, odds)) - masteryOf(belief);
}

/** φ(s) for LSPI. Every feature is bounded, and measured in items. */
export function featuresOf(model: Model, state: State): number[] {
  const { belief, lessonOdds, quizOdds, price } = state;
  const right = chanceOfRight(model, masteryOf(belief), TYPED);
  const ifRight = observed(model, belief, TYPED, true);
  const ifWrong = observed(model, belief, TYPED, false);
  const taught = learnt(model, belief, lessonOdds);
  const passed = learnt(model, ifRight, quizOdds);
  const failed = learnt(model, ifWrong, quizOdds);
  const odds = Math.max(lessonOdds, quizOdds);
  const taughtGain = gainOf(model, taught, odds);
  const passedGain = gainOf(model, passed, odds);
  const failedGain = gainOf(model, failed, odds);
  return [
    masteryOf(taught) - masteryOf(belief),
    gainOf(model, belief, quizOdds),
    price,
    right * (1 - right) * (masteryOf(ifRight) - masteryOf(ifWrong)),
    Math.max(0, taughtGain - price),
    surplus(taught, taughtGain, price),
    right * Math.max(0, passedGain - price) + (1 - right) * Math.max(0, failedGain - price),
    right * surplus(passed, passedGain, price) + (1 - right) * surplus(failed, failedGain, price),
  ];
}

/** Roughly what is left to earn by repeating a step, whose gain shrinks as mastery grows, while it beats the price. */
export function surplus(belief: Belief, gain: number, price: number): number {
  return gain > price ? (1 - masteryOf(belief)) * (1 - price / gain) ** 2 : 0;
}

/** Weights that value an action at what it teaches now, less the price. */
export const ONE_STEP_WEIGHTS: readonly number[] = [TEACH, QUIZ].flatMap((gain) =>
  Array.from({ length: FEATURE_COUNT }, (_, feature) => Number(feature === gain) - Number(feature === PRICE)),
);

export interface Values {
  readonly known: number;
  readonly features: readonly number[];
  /** Each action's value, in items learnt beyond what its steps would teach elsewhere. */
  readonly teach: number;
  readonly quiz: number;
}

export function valuesOf(model: Model, state: State, weights: readonly number[] = ONE_STEP_WEIGHTS): Values {
  const features = featuresOf(model, state);
  const known = masteryOf(state.belief);
  return { known, features, teach: actionValue(weights, features, TEACH), quiz: actionValue(weights, features, QUIZ) };
}
