import { valueAt } from "../support/maps.ts";
import { createRandom } from "../support/random.ts";
import { type SparseArray, withEntry } from "../support/sparse-array.ts";
import { quantile } from "../support/statistics.ts";
import {
  ABILITY_PRIOR,
  DEPARTURE_PRIOR,
  EASINESS_PRIOR,
  FAIR_SHARE,
  FEWEST_FAIR_ANSWERS,
  FIRST_STRIDE,
  FIT_ROUNDS,
  KIND_PRIOR,
  LARGEST_LOG_ODDS,
  LONGEST_STRIDE,
  MOST_KINDS,
  RATE_PRIORS,
} from "../support/tuning.ts";
import { type ActivityEffect, findEffect, type ItemEffects, itemEffects, unusedEffect } from "./effects.ts";
import type { FittedModel, LearnerLog } from "./episodes.ts";
import { type History, isAnswer } from "./history.ts";
import type { Estimate } from "./lfa.ts";
import { modelOf, RATE_NAMES, type Rates, ratesOf } from "./model.ts";
import { flatSlopes, slopesOf } from "./tracing.ts";

/** A number being fitted, with its state in resilient propagation (Riedmiller and Braun 1993). */
interface Unknown {
  readonly prior: Estimate;
  value: number;
  slope: number;
  lastSlope: number;
  stride: number;
}

interface ItemUnknowns {
  readonly easiness: Unknown;
  readonly departures: Map<string, Unknown>;
}

interface EpisodeCase {
  /** From 0 to 1: how much the learner counts. */
  readonly weight: number;
  readonly history: History;
  readonly ability: Unknown;
  readonly easiness: Unknown;
  readonly lessons: readonly {
    readonly index: number;
    readonly kind: Unknown;
    readonly departure: Unknown;
    readonly jitter: number;
  }[];
  readonly jitter: number;
  readonly effects: number[];
}

/** The most probable rates and effects given the learners' answers. The search begins at `start`. */
export function fitKnowledge(learners: readonly LearnerLog[], start: FittedModel): FittedModel {
  const unknowns: Unknown[] = [];
  const unknown = (prior: Estimate, value = prior.mean): Unknown => {
    unknowns.push({ prior, value, slope: 0, lastSlope: 0, stride: FIRST_STRIDE });
    return unknowns.at(-1)!;
  };
  const rates = RATE_NAMES.map((name) => unknown(RATE_PRIORS[name], start.rates[name]));
  const kinds = new Map<string, Unknown>();
  const items = new Map<number, ItemUnknowns>();

  const random = createRandom(learners.length);
  // An effect fitted to a few answers explains them too well, and the rates would bend to suit. Shaking each effect
  // by its uncertainty scores the rates against all the values that it might have, as variational Bayes does.
  const jitter = ({ variance }: Estimate): number => (random() < 0.5 ? -1 : 1) * Math.sqrt(variance);
  const cases: EpisodeCase[] = [];
  const fairShare =
    FAIR_SHARE *
    quantile(
      learners.map(({ answers }) => answers).sort((low, high) => low - high),
      0.5,
    );
  for (const learner of learners) {
    const ability = unknown(ABILITY_PRIOR);
    for (const { slot, history: whole } of learner.episodes.values()) {
      const history = whole.slice(0, whole.findLastIndex(isAnswer) + 1);
      if (history.length === 0) continue;
      const online = itemEffects(start.effects, slot);
      const item = valueAt(items, slot, () => ({
        easiness: unknown(EASINESS_PRIOR, online.easiness.mean),
        departures: new Map(),
      }));
      const jitters = new Map<string, number>();
      const lessons = history.flatMap(({ kind, activity: id }, index) =>
        kind !== "lesson"
          ? []
          : {
              index,
              kind: valueAt(kinds, id, () => unknown(KIND_PRIOR, findEffect(start.effects.kinds, id)?.mean)),
              departure: valueAt(item.departures, id, () =>
                unknown(DEPARTURE_PRIOR, findEffect(online.activities, id)?.mean),
              ),
              jitter: valueAt(jitters, id, () => jitter(findEffect(online.activities, id) ?? DEPARTURE_PRIOR)),
            },
      );
      cases.push({
        weight: Math.min(1, Math.max(FEWEST_FAIR_ANSWERS, fairShare) / learner.answers),
        history,
        ability,
        easiness: item.easiness,
        lessons,
        jitter: jitter(online.easiness),
        effects: history.map(() => 0),
      });
    }
  }

  const currentRates = (): Rates => ratesOf((_, index) => rates[index]!.value);
  for (let round = 0; round < FIT_ROUNDS; round++) {
    const rateSlopes = addSlopes(cases, currentRates());
    for (const [index, name] of RATE_NAMES.entries()) rates[index]!.slope = rateSlopes[name];
    for (const each of unknowns) climb(each);
  }

  let fitted: SparseArray<ItemEffects> = [];
  for (const [slot, { easiness, departures }] of items) {
    const online = itemEffects(start.effects, slot);
    fitted = withEntry(fitted, slot, {
      easiness: { mean: easiness.value, variance: online.easiness.variance },
      activities: effectsOf(departures, online.activities),
    });
  }
  return { rates: currentRates(), effects: { kinds: effectsOf(kinds, start.effects.kinds), items: fitted } };
}

function addSlopes(cases: readonly EpisodeCase[], rates: Rates): Rates {
  const model = modelOf(rates);
  const rateSlopes = flatSlopes();
  for (const { weight, history, ability, easiness, lessons, effects, jitter } of cases) {
    for (const { index, kind, departure, jitter } of lessons) effects[index] = kind.value + departure.value + jitter;
    const slopes = slopesOf(
      model,
      { history, ease: ability.value + easiness.value + jitter, effects },
      rateSlopes,
      weight,
    );
    ability.slope += slopes.ease;
    easiness.slope += slopes.ease;
    for (const { index, kind, departure } of lessons) {
      kind.slope += slopes.effects[index]!;
      departure.slope += slopes.effects[index]!;
    }
  }
  return rateSlopes;
}

/** Strides lengthen while the slope keeps its sign, and halve when it turns. */
function climb(unknown: Unknown): void {
  const slope = unknown.slope - (unknown.value - unknown.prior.mean) / unknown.prior.variance;
  const turned = slope * unknown.lastSlope < 0;
  if (turned) unknown.stride /= 2;
  else if (unknown.lastSlope !== 0) unknown.stride = Math.min(LONGEST_STRIDE, unknown.stride * 1.2);
  unknown.lastSlope = turned ? 0 : slope;
  const value = unknown.value + Math.sign(unknown.lastSlope) * unknown.stride;
  unknown.value = Math.max(-LARGEST_LOG_ODDS, Math.min(LARGEST_LOG_ODDS, value));
  unknown.slope = 0;
}

/** The online variance is kept, to say later how much of the evidence this fit had seen. */
function effectsOf(unknowns: ReadonlyMap<string, Unknown>, online: readonly ActivityEffect[]): ActivityEffect[] {
  return [...unknowns]
    .slice(0, MOST_KINDS)
    .map(([id, { prior, value }]) => ({ ...(findEffect(online, id) ?? unusedEffect(id, prior)), mean: value }));
}
