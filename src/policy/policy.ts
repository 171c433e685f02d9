import type { ClassBeliefs } from "../knowledge/effects.ts";
import { RATE_PRIORS, type Rates, ratesOf } from "../knowledge/model.ts";

/**
 * - default: the starting rule, then LSPI, with randomised UCB.
 * - online: the default, with its values revised between fits by Kalman temporal differences.
 * - one-step: does whatever teaches most at once, with no look ahead.
 * - eq3, epsilon: the default's sequencing with Faucon and Dillenbourg's ways to choose an activity.
 * - two-number: Pietquin, Daubigney and Geist's LSPI on the success rate and the count of lessons.
 * - alternate, random: their baselines, with activities at random.
 */
export const POLICY_NAMES = [
  "default",
  "online",
  "one-step",
  "eq3",
  "epsilon",
  "two-number",
  "alternate",
  "random",
] as const;
export type PolicyName = (typeof POLICY_NAMES)[number];

export interface Policy {
  readonly name: PolicyName;
  readonly rates: Rates;
  /** LSPI's weights. Without them the starting rule serves. */
  readonly weights?: readonly number[];
  /** The batch fit of the effects, which corrects the online estimates when the policy goes live. */
  readonly fitted?: ClassBeliefs;
  /** How long the log was when the policy was fitted. */
  readonly turns?: number;
}

const PRIOR_RATES = ratesOf((name) => RATE_PRIORS[name].mean);

export function startingPolicy(name: PolicyName): Policy {
  return { name, rates: PRIOR_RATES };
}

/** The policy for another course: without what it learnt of this one's items and activities. */
export function withoutItems({ fitted: _fitted, turns: _turns, ...policy }: Policy): Policy {
  return policy;
}

/** The papers' rules for when to teach and quiz. They go through the items in order. */
export function isBaseline({ name }: Policy): boolean {
  return name === "two-number" || name === "alternate" || name === "random";
}
