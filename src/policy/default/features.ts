import type { Syllabus } from "../../course/syllabus.ts";
import type { ClassBeliefs } from "../../knowledge/effects.ts";
import { effectOf, itemEffects, traceOf } from "../../knowledge/effects.ts";
import type { Episode, FittedModel } from "../../knowledge/episodes.ts";
import { practiceIn, repeatsOf } from "../../knowledge/history.ts";
import type { ItemKnowledge } from "../../knowledge/knowledge.ts";
import {
  type Belief,
  chanceKnown,
  chanceOfRight,
  learnt,
  type Model,
  modelOf,
  observed,
  type QuestionForm,
} from "../../knowledge/model.ts";
import { follow } from "../../knowledge/tracing.ts";
import { actionValue } from "../lspi/lspi.ts";

/** The state that sequencing sees: one learner and one item. */
export interface SequencingState {
  readonly belief: Belief;
  /** The odds that the best lesson, and a quiz, teach the item if it is unknown. */
  readonly lessonOdds: number;
  readonly quizOdds: number;
  /** What a step would teach elsewhere, in items. Each action pays it, so moving on is worth 0. */
  readonly price: number;
}

/** The one way from the knowledge model to LSPI's state, so that a policy is fitted to what it will be served. */
export function sequencingState(
  model: Model,
  shared: ClassBeliefs,
  ability: number,
  { history, belief, effects }: Omit<ItemKnowledge, "item">,
  activities: readonly { readonly id: string }[],
  price: number,
): SequencingState {
  const ease = ability + effects.easiness.mean + model.momentum * practiceIn(history);
  let best = -Infinity;
  for (const { id } of activities) {
    const effect = effectOf(shared, effects, id);
    if (effect > best) best = Math.max(best, effect + model.repeat * repeatsOf(history, id));
  }
  return { belief, lessonOdds: Math.exp(model.lesson + ease + best), quizOdds: Math.exp(model.quiz + ease), price };
}

/** The state before each contact of a logged episode, and after the last, at no price. */
export function loggedStates(
  { rates, effects: shared }: FittedModel,
  syllabus: Syllabus,
  ability: number,
  episode: Episode,
): SequencingState[] {
  const model = modelOf(rates);
  const effects = itemEffects(shared, episode.slot);
  const trace = traceOf(shared, effects, ability, episode.history);
  const item = syllabus.itemOf(episode.slot);
  // An item that has left the course is known only by the activities that it had.
  const activities = item === undefined ? [...effects.activities, { id: "" }] : syllabus.activities(item);
  return [...episode.history, episode.history.at(-1)!].map((moment, count) => {
    const history = episode.history.slice(0, count);
    const belief = follow(model, { ...trace, history }, moment);
    return sequencingState(model, shared, ability, { history, belief, effects }, activities, 0);
  });
}

export const TEACH = 0;
export const QUIZ = 1;
export const FEATURE_COUNT = 8;
/** The features start with each action's gain, at its own index. After these two, the rest look a step further. */
export const PRICE = 2;
export const DOUBT = 3;

export const TYPED: QuestionForm = { choices: 0, echo: false };

/** What a contact is expected to add to the chance that the item is known. */
export function gainOf(model: Model, belief: Belief, odds: number): number {
  return chanceKnown(learnt(model, belief, odds)) - chanceKnown(belief);
}

/** φ(s) for LSPI. Every feature is bounded, and measured in items. */
export function featuresOf(model: Model, state: SequencingState): number[] {
  const { belief, lessonOdds, quizOdds, price } = state;
  const right = chanceOfRight(model, chanceKnown(belief), TYPED);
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
    chanceKnown(taught) - chanceKnown(belief),
    gainOf(model, belief, quizOdds),
    price,
    right * (1 - right) * (chanceKnown(ifRight) - chanceKnown(ifWrong)),
    Math.max(0, taughtGain - price),
    surplus(taught, taughtGain, price),
    right * Math.max(0, passedGain - price) + (1 - right) * Math.max(0, failedGain - price),
    right * surplus(passed, passedGain, price) + (1 - right) * surplus(failed, failedGain, price),
  ];
}

/** Roughly what is left to earn by repeating a step, whose gain shrinks as the item is learnt, while it beats the price. */
export function surplus(belief: Belief, gain: number, price: number): number {
  return gain > price ? (1 - chanceKnown(belief)) * (1 - price / gain) ** 2 : 0;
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

export function valuesOf(model: Model, state: SequencingState, weights: readonly number[] = ONE_STEP_WEIGHTS): Values {
  const features = featuresOf(model, state);
  const known = chanceKnown(state.belief);
  return { known, features, teach: actionValue(weights, features, TEACH), quiz: actionValue(weights, features, QUIZ) };
}
