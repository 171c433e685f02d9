import { withEntry } from "../support/sparse-array.ts";
import { logit } from "../support/statistics.ts";
import { ABILITY_DRIFT, DEPARTURE_PRIOR, FULL_SWAY_ANSWERS, FULL_SWAY_STEPS, KIND_PRIOR } from "../support/tuning.ts";
import {
  type ActivityEffect,
  type ClassBeliefs,
  findEffect,
  itemEffects,
  traceOf,
  unusedEffect,
  withEffect,
} from "./effects.ts";
import type { Contact, History } from "./history.ts";
import { type Estimate, updateEffects } from "./lfa.ts";
import { chanceKnown, chanceOfRight, type Model } from "./model.ts";
import { flatSlopes, follow, slopesOf, type Trace } from "./tracing.ts";

export interface AnswerEvidence {
  readonly slot: number;
  readonly history: History;
  readonly answer: Contact;
  readonly ability: Estimate;
}

export interface Credit {
  readonly shared: ClassBeliefs;
  readonly ability: Estimate;
  /** The chance of a right answer, before this one was seen. */
  readonly expected: number;
}

/** The online update has no use for the slopes of the class-wide rates, so nothing reads these. */
const DISCARDED = flatSlopes();

/** Past `full` it falls so fast that its total is bounded, however much a learner sends and at whatever pace. */
function sway(count: number, full: number): number {
  const share = Math.min(1, full / count);
  // Not `** 3`, which versions of Node round differently.
  return share * share * share;
}

/**
 * Credits an answer to the learner, the item and every lesson that came before it. Near the present estimates the
 * log-odds of a right answer is a weighted sum of them, which makes this an observation of a Learning Factors model.
 */
export function credit(model: Model, shared: ClassBeliefs, evidence: AnswerEvidence): Credit {
  const { slot, history, answer, ability } = evidence;
  const itemWeight = sway(answer.answers, FULL_SWAY_ANSWERS);
  const kindWeight = itemWeight * sway(answer.step, FULL_SWAY_STEPS);
  const item = itemEffects(shared, slot);
  const { right, ease, activities } = weightsOf(model, traceOf(shared, item, ability.mean, history), answer);
  const lessons = activities.map(({ id, weight }) => ({
    weight,
    kind: findEffect(shared.kinds, id) ?? unusedEffect(id, KIND_PRIOR),
    departure: findEffect(item.activities, id) ?? unusedEffect(id, DEPARTURE_PRIOR),
  }));

  let variance = ease ** 2 * (ability.variance + item.easiness.variance);
  for (const { weight, kind, departure } of lessons) variance += weight ** 2 * (kind.variance + departure.variance);
  const observation = { active: [0], outcome: Number(answer.correct), offset: logit(right) };
  const sum = updateEffects({ mean: [0], covariance: [variance] }, observation);
  // Each estimate takes its share of the change in their sum.
  const revised = (estimate: Estimate, weight: number): Estimate => {
    const share = variance > 0 ? (weight * estimate.variance) / variance : 0;
    return {
      mean: estimate.mean + share * sum.mean[0]!,
      variance: estimate.variance - share ** 2 * (variance - sum.covariance[0]!),
    };
  };
  const last = history.at(-1)?.activity;
  const revisedEffect = (effect: ActivityEffect, weight: number, uses: number): ActivityEffect => {
    const { mean, variance } = revised(effect, weight);
    const passes = effect.passes + Number(effect.id === last && answer.correct);
    return { id: effect.id, mean, variance, uses: effect.uses + uses, passes };
  };

  let { kinds } = shared;
  let departures = item.activities;
  for (const { weight, kind, departure } of lessons) {
    kinds = withEffect(kinds, revisedEffect(kind, weight * kindWeight, 0));
    departures = withEffect(departures, revisedEffect(departure, weight * itemWeight, Number(departure.id === last)));
  }
  const easiness = revised(item.easiness, ease * itemWeight);
  const { mean, variance: settled } = revised(ability, ease);
  return {
    shared: { kinds, items: withEntry(shared.items, slot, { easiness, activities: departures }) },
    ability: { mean, variance: settled + ABILITY_DRIFT },
    expected: right,
  };
}

interface CreditShares {
  readonly right: number;
  readonly ease: number;
  readonly activities: { readonly id: string; weight: number }[];
}

/** The chance of a right answer, and the derivatives of its log-odds. */
function weightsOf(model: Model, trace: Trace, answer: Contact): CreditShares {
  const { history } = trace;
  const belief = follow(model, trace, answer);
  const right = chanceOfRight(model, chanceKnown(belief), answer);
  const surprise = Number(answer.correct) - right;
  const before = slopesOf(model, trace, DISCARDED);
  const after = slopesOf(
    model,
    { history: [...history, answer], ease: trace.ease, effects: [...trace.effects, 0] },
    DISCARDED,
  );
  const activities: CreditShares["activities"] = [];
  for (const [index, { kind, activity }] of history.entries()) {
    if (kind !== "lesson") continue;
    const weight = (after.effects[index]! - before.effects[index]!) / surprise;
    const earlier = activities.find(({ id }) => id === activity);
    if (earlier) earlier.weight += weight;
    else activities.push({ id: activity, weight });
  }
  return { right, ease: (after.ease - before.ease) / surprise, activities };
}
