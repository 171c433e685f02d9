import { ABILITY_PRIOR } from "../support/tuning.ts";
import type { ClassBeliefs } from "./effects.ts";
import { itemEffects, traceOf } from "./effects.ts";
import type { Contact } from "./history.ts";
import type { Rates } from "./model.ts";
import { modelOf } from "./model.ts";
import { flatSlopes, slopesOf } from "./tracing.ts";
/** One learner's contacts with one item. */
export interface Episode {
  readonly slot: number;
  readonly history: Contact[];
  /** For each contact, the probability with which the tutor chose that action; 0 where it is unknown. */
  readonly probabilities: number[];
}

export interface LearnerLog {
  readonly episodes: Map<number, Episode>;
  /** The lessons and answers that the episodes hold. */
  readonly steps: number;
  readonly answers: number;
}

/** The knowledge model as a batch fit gives it. */
export interface FittedModel {
  readonly rates: Rates;
  readonly effects: ClassBeliefs;
}

const ABILITY_RANGE = 5;
const ABILITY_HALVINGS = 8;

/** The learner's most probable ability, by bisection on the slope of its posterior. */
export function abilityOf({ rates, effects }: FittedModel, { episodes }: LearnerLog): number {
  const model = modelOf(rates);
  const unused = flatSlopes();
  let ability = 0;
  for (let halving = 1; halving <= ABILITY_HALVINGS; halving++) {
    let slope = -ability / ABILITY_PRIOR.variance;
    for (const { slot, history } of episodes.values()) {
      slope += slopesOf(model, traceOf(effects, itemEffects(effects, slot), ability, history), unused).ease;
    }
    ability += (Math.sign(slope) * ABILITY_RANGE) / 2 ** halving;
  }
  return ability;
}
