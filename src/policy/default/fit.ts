import { abilityOf } from "../../knowledge/episodes.ts";
import {
  type Belief,
  chanceKnown,
  chanceOfRight,
  learnt,
  type Model,
  modelOf,
  observed,
} from "../../knowledge/model.ts";
import { shuffled } from "../../support/random.ts";
import {
  EPISODES_PER_LEARNER,
  HIGHEST_PRICE,
  LOWEST_PRICE,
  SAMPLED_LEARNERS,
  SEQUENCING_LSPI,
} from "../../support/tuning.ts";
import { lspi, type Transition } from "../lspi/lspi.ts";
import type { FitInput } from "../policy.ts";
import {
  FEATURE_COUNT,
  featuresOf,
  gainOf,
  loggedStates,
  ONE_STEP_WEIGHTS,
  QUIZ,
  type SequencingState,
  TEACH,
  TYPED,
} from "./features.ts";

/**
 * LSPI on logged states. The reward is what a step is expected to teach, less its price; moving on is worth 0.
 * Each state is given both actions, and both answers weighted by their chance, which takes the noise of single
 * answers out of the fit and needs no logged probabilities.
 */
export function fitSequencing({ fitted, learners, syllabus, random }: FitInput): number[] {
  const model = modelOf(fitted.rates);
  const steps: Transition[] = [];
  for (const learner of shuffled(random, learners).slice(0, SAMPLED_LEARNERS)) {
    const ability = abilityOf(fitted, learner);
    for (const episode of shuffled(random, [...learner.episodes.values()]).slice(0, EPISODES_PER_LEARNER)) {
      for (const state of loggedStates(fitted, syllabus, ability, episode)) {
        const odds = Math.max(state.lessonOdds, state.quizOdds);
        const price = (odds / (1 + odds)) * (LOWEST_PRICE + random() * (HIGHEST_PRICE - LOWEST_PRICE));
        steps.push(...transitionsFrom(model, { ...state, price }));
      }
    }
  }
  const options = { ...SEQUENCING_LSPI, features: FEATURE_COUNT, actions: 2, start: ONE_STEP_WEIGHTS, mayStop: true };
  return lspi(steps, options).weights;
}

function transitionsFrom(model: Model, state: SequencingState): Transition[] {
  const { belief, lessonOdds, quizOdds, price } = state;
  const features = featuresOf(model, state);
  // LSTD sums products of two terms, so each takes the root of the outcome's chance.
  const outcome = (action: number, seen: Belief, odds: number, chance: number): Transition => {
    const weighted = (value: number): number => Math.sqrt(chance) * value;
    const next = featuresOf(model, { ...state, belief: learnt(model, seen, odds) });
    const reward = weighted(gainOf(model, seen, odds) - price);
    return { features: features.map(weighted), action, reward, next: next.map(weighted) };
  };
  const right = chanceOfRight(model, chanceKnown(belief), TYPED);
  return [
    outcome(TEACH, belief, lessonOdds, 1),
    outcome(QUIZ, observed(model, belief, TYPED, true), quizOdds, right),
    outcome(QUIZ, observed(model, belief, TYPED, false), quizOdds, 1 - right),
  ];
}
