import type { ClassBeliefs } from "../../knowledge/effects.ts";
import { effectOf, findEffect, itemEffects } from "../../knowledge/effects.ts";
import { repeatsOf } from "../../knowledge/history.ts";
import type { Knowledge } from "../../knowledge/knowledge.ts";
import type { Estimate } from "../../knowledge/lfa.ts";
import { sum } from "../../support/statistics.ts";
import {
  DEPARTURE_PRIOR,
  KIND_PRIOR,
  KIND_REACH,
  OPENING_LESSONS,
  OPENING_SHARE,
  UCB_WIDTH,
} from "../../support/tuning.ts";
import { bonus, optimisticProbabilities } from "../bandit/ucb.ts";
import type { ActivityRating, PolicyContext } from "../policy.ts";
/** Each activity's effect on an item for this learner, with the doubt that UCB is drawn to. */
export function activityEffects(knowledge: Knowledge, item: number): (Estimate & { readonly id: string })[] {
  const { syllabus, shared, model } = knowledge;
  const effects = itemEffects(shared, syllabus.slots[item]!);
  const history = knowledge.history(item);
  return syllabus.activities(item).map(({ id }) => ({
    id,
    mean: effectOf(shared, effects, id) + model.repeat * repeatsOf(history, id),
    variance:
      KIND_REACH * (findEffect(shared.kinds, id) ?? KIND_PRIOR).variance +
      (findEffect(effects.activities, id) ?? DEPARTURE_PRIOR).variance,
  }));
}

export function lessonsGiven({ kinds }: ClassBeliefs): number {
  return sum(kinds.map(({ uses }) => uses));
}

/** UCB over the Learning Factors model (Faucon and Dillenbourg), with a random width and an even opening. */
export function rateByUcb({ knowledge }: PolicyContext, item: number): ActivityRating {
  const effects = activityEffects(knowledge, item);
  const even = OPENING_SHARE / (1 + (lessonsGiven(knowledge.shared) / OPENING_LESSONS) ** 2);
  return {
    probabilities: optimisticProbabilities(effects, UCB_WIDTH).map((each) => (1 - even) * each + even / effects.length),
    scores: effects.map(({ id, mean, variance }) => ({ id, estimate: mean, bonus: bonus(variance, UCB_WIDTH) })),
  };
}
