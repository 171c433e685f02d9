import { DEPARTURE_PRIOR, effectOf, findEffect, itemEffects, KIND_PRIOR } from "../../knowledge/effects.ts";
import { repeatsOf } from "../../knowledge/history.ts";
import { historyOf, type Mind } from "../../knowledge/learner-model.ts";
import { modelOf } from "../../knowledge/model.ts";
import type { Random } from "../../support/random.ts";
import { sum } from "../../support/statistics.ts";
import { bonus, drawChoice, greedyProbabilities, optimisticProbabilities, paperBonus } from "../bandit/ucb.ts";
import type { ActivityScore } from "../contract.ts";
import { isBaseline } from "../policy.ts";

export interface ActivityChoice {
  readonly id: string;
  readonly probability: number;
  readonly scores: readonly ActivityScore[];
}

interface Rating {
  readonly scores: ActivityScore[];
  readonly probabilities: number[];
}

/** UCB's width, in standard deviations, before its random factor. */
const WIDTH = 0.55;
/** What is learnt about a kind of activity pays on every item, so doubt about it counts this many times. */
const KIND_REACH = 3;
/**
 * Until the class-wide rates are known, any activity that is tried gets the credit for a class that does better than
 * expected, and would keep the lead. So a share of the early lessons, halved by this many, is spread evenly.
 */
const OPENING_SHARE = 0.7;
const OPENING_LESSONS = 800;
/** Epsilon chooses at random for this many of a class's lessons, and greedily from then on. */
const EPSILON_LESSONS = 1000;

export function chooseActivity(mind: Mind, item: number, random: Random): ActivityChoice {
  const { scores, probabilities } = mind.policy.name === "eq3" ? rateByEquation3(mind, item) : rate(mind, item);
  const { index, probability } = drawChoice(probabilities, random());
  return { id: scores[index]!.id, probability, scores };
}

function rate(mind: Mind, item: number): Rating {
  const { curriculum, policy, shared } = mind;
  const effects = itemEffects(shared, curriculum.slots[item]!);
  const history = historyOf(mind, item);
  const { repeat } = modelOf(policy.rates);
  const estimates = curriculum.material.activities(item).map(({ id }) => ({
    id,
    mean: effectOf(shared, effects, id) + repeat * repeatsOf(history, id),
    variance:
      KIND_REACH * (findEffect(shared.kinds, id) ?? KIND_PRIOR).variance +
      (findEffect(effects.activities, id) ?? DEPARTURE_PRIOR).variance,
  }));
  const isOptimistic = policy.name !== "epsilon" && !isBaseline(policy);
  const width = isOptimistic ? WIDTH : 0;
  const scores = estimates.map(({ id, mean, variance }) => ({ id, estimate: mean, bonus: bonus(variance, width) }));
  const lessons = sum(shared.kinds.map(({ uses }) => uses));
  if (!isOptimistic) {
    const isGreedy = policy.name === "epsilon" && lessons >= EPSILON_LESSONS;
    return { scores, probabilities: greedyProbabilities(estimates.map(({ mean }) => (isGreedy ? mean : 0))) };
  }
  const even = OPENING_SHARE / (1 + (lessons / OPENING_LESSONS) ** 2);
  const probabilities = optimisticProbabilities(estimates, WIDTH).map(
    (each) => (1 - even) * each + even / scores.length,
  );
  return { scores, probabilities };
}

/** The success rate on the next quiz, plus the paper's bonus. Counts start at 1, with half a success. */
function rateByEquation3({ curriculum, shared }: Mind, item: number): Rating {
  const { activities } = itemEffects(shared, curriculum.slots[item]!);
  const total = 1 + sum(activities.map(({ uses }) => uses));
  const scores = curriculum.material.activities(item).map(({ id }) => {
    const { uses = 0, passes = 0 } = findEffect(activities, id) ?? {};
    return { id, estimate: (passes + 0.5) / (uses + 1), bonus: paperBonus(total, uses + 1) };
  });
  return { scores, probabilities: greedyProbabilities(scores.map((score) => score.estimate + score.bonus)) };
}
