import type { Knowledge } from "../../knowledge/fit.ts";
import { isAnswer } from "../../knowledge/history.ts";
import { type Belief, chanceOfRight, learnt, type Model, masteryOf, modelOf, observed } from "../../knowledge/model.ts";
import { type Random, shuffled } from "../../support/random.ts";
import type { LearnerLog } from "../../training/log.ts";
import { abilityOf, statesOf } from "../../training/replay.ts";
import { countsOf, TWO_NUMBER_FEATURES } from "../baselines/in-order.ts";
import { radialFeatures } from "../lspi/count-features.ts";
import { lspi, packTransitions, type Transition } from "../lspi/lspi.ts";
import { ACTIONS, successRate } from "../lspi/steps.ts";
import { FEATURE_COUNT, featuresOf, gainOf, ONE_STEP_WEIGHTS, QUIZ, type State, TEACH, TYPED } from "./features.ts";

const SAMPLED_LEARNERS = 30;
const EPISODES_PER_LEARNER = 30;
/** Prices are drawn between these shares of the chance that the better action teaches an unknown item. */
const LOWEST_PRICE = 0.04;
const HIGHEST_PRICE = 0.44;

/**
 * LSPI on logged states. The reward is what a step is expected to teach, less its price; moving on is worth 0.
 * Each state is given both actions, and both answers weighted by their chance, which takes the noise of single
 * answers out of the fit and needs no logged probabilities.
 */
export function fitSequencing(knowledge: Knowledge, learners: readonly LearnerLog[], random: Random): number[] {
  const model = modelOf(knowledge.rates);
  const steps: Transition[] = [];
  for (const learner of shuffled(random, learners).slice(0, SAMPLED_LEARNERS)) {
    const ability = abilityOf(knowledge, learner);
    for (const episode of shuffled(random, [...learner.episodes.values()]).slice(0, EPISODES_PER_LEARNER)) {
      for (const state of statesOf(knowledge, ability, episode)) {
        const odds = Math.max(state.lessonOdds, state.quizOdds);
        const price = (odds / (1 + odds)) * (LOWEST_PRICE + random() * (HIGHEST_PRICE - LOWEST_PRICE));
        steps.push(...transitionsFrom(model, { ...state, price }));
      }
    }
  }
  const options = { gamma: 1, ridge: 0.001, iterationLimit: 6, start: ONE_STEP_WEIGHTS, mayStop: true };
  return lspi(packTransitions(steps, FEATURE_COUNT, 2), options).weights;
}

function transitionsFrom(model: Model, state: State): Transition[] {
  const { belief, lessonOdds, quizOdds, price } = state;
  const features = featuresOf(model, state);
  // LSTD sums products of two terms, so each takes the root of the outcome's chance.
  const outcome = (action: number, seen: Belief, odds: number, chance: number): Transition => {
    const weighted = (value: number): number => Math.sqrt(chance) * value;
    const next = featuresOf(model, { ...state, belief: learnt(model, seen, odds) });
    const reward = weighted(gainOf(model, seen, odds) - price);
    return { features: features.map(weighted), action, reward, next: next.map(weighted) };
  };
  const right = chanceOfRight(model, masteryOf(belief), TYPED);
  return [
    outcome(TEACH, belief, lessonOdds, 1),
    outcome(QUIZ, observed(model, belief, TYPED, true), quizOdds, right),
    outcome(QUIZ, observed(model, belief, TYPED, false), quizOdds, 1 - right),
  ];
}

/** Pietquin, Daubigney and Geist's method as printed: the reward is the success rate after a quiz. */
export function fitTwoNumber(learners: readonly LearnerLog[]): number[] {
  const histories = learners.flatMap(({ episodes }) => [...episodes.values()].map(({ history }) => history));
  const steps = histories.flatMap((history) =>
    history.flatMap((contact, index): Transition | [] => {
      if (contact.kind === "aside") return [];
      const next = countsOf(history.slice(0, index + 1));
      return {
        features: radialFeatures(countsOf(history.slice(0, index))),
        action: ACTIONS.indexOf(isAnswer(contact) ? "quiz" : "teach"),
        reward: isAnswer(contact) ? successRate(next) : 0,
        next: radialFeatures(next),
      };
    }),
  );
  return lspi(packTransitions(steps, TWO_NUMBER_FEATURES, 2), { gamma: 0.9, ridge: 0.01, iterationLimit: 20 }).weights;
}
