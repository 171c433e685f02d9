import { z } from "zod";
import type { ClassBeliefs } from "../knowledge/effects.ts";
import type { Rates } from "../knowledge/model.ts";
import { PRIOR_RATES, RATE_NAMES } from "../knowledge/model.ts";
import { LARGEST_LOG_ODDS, MOST_KINDS } from "../support/tuning.ts";
import type { Policies } from "./policy.ts";

/** One version of a policy, as data. */
export interface StoredPolicy {
  readonly name: string;
  /** The knowledge model's class-wide rates. */
  readonly rates: Rates;
  /** What the policy's own `fit` gave. */
  readonly weights?: unknown;
  /** The batch fit of the effects, which corrects the online estimates when the version goes live. */
  readonly fitted?: ClassBeliefs;
  /** How long the log was when it was fitted. */
  readonly turns?: number;
}

export interface PolicyVersion {
  readonly version: number;
  readonly policy: StoredPolicy;
}

const logOdds = z.number().min(-LARGEST_LOG_ODDS).max(LARGEST_LOG_ODDS);
const estimate = z.object({ mean: logOdds, variance: z.number().positive() });
const count = z.int().min(0);
const activities = z.array(estimate.extend({ id: z.string(), uses: count, passes: count })).max(MOST_KINDS);
const item = z.object({ easiness: estimate, activities });

/** Its numbers are bounded, so that none can make a step's arithmetic overflow. */
export const storedPolicySchema: z.ZodType<StoredPolicy> = z.object({
  name: z.string(),
  rates: z.record(z.enum(RATE_NAMES), logOdds),
  weights: z.unknown().optional(),
  turns: count.optional(),
  fitted: z.object({ kinds: activities, items: z.array(z.array(item.nullable()).nullable()) }).optional(),
});

export function startingPolicy(name: string): StoredPolicy {
  return { name, rates: PRIOR_RATES };
}

/** The policy for another course: without what it learnt of this one's items and activities. */
export function withoutItems({ fitted: _fitted, turns: _turns, ...policy }: StoredPolicy): StoredPolicy {
  return policy;
}

/** Why this code cannot serve a stored version, if it cannot. */
export function problemWith(stored: StoredPolicy, policies: Policies): string | undefined {
  const policy = policies.get(stored.name);
  if (!policy) return `its policy, "${stored.name}", is not loaded`;
  const [issue] = storedPolicySchema.safeParse(stored).error?.issues ?? [];
  if (issue) return `its ${String(issue.path[0])} do not fit this release's knowledge model`;
  try {
    if (stored.weights !== undefined) policy.schema?.parse(stored.weights);
    return undefined;
  } catch {
    return `its weights do not fit the policy "${stored.name}" as it now is`;
  }
}
