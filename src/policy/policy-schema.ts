import { z } from "zod";
import { MOST_KINDS } from "../knowledge/effects.ts";
import { LARGEST_LOG_ODDS, RATE_NAMES } from "../knowledge/model.ts";
import { TWO_NUMBER_FEATURES } from "./baselines/in-order.ts";
import { FEATURE_COUNT } from "./default/features.ts";
import { POLICY_NAMES, type Policy } from "./policy.ts";

const logOdds = z.number().min(-LARGEST_LOG_ODDS).max(LARGEST_LOG_ODDS);
const estimate = z.object({ mean: logOdds, variance: z.number().positive() });
const count = z.int().min(0);
const activities = z.array(estimate.extend({ id: z.string(), uses: count, passes: count })).max(MOST_KINDS);
const item = z.object({ easiness: estimate, activities });

/** A policy from outside. Its numbers are bounded, so that none can make a step's arithmetic overflow. */
export const policySchema: z.ZodType<Policy> = z
  .object({
    name: z.enum(POLICY_NAMES),
    rates: z.record(z.enum(RATE_NAMES), logOdds),
    weights: z.array(z.number().min(-1e6).max(1e6)).optional(),
    turns: count.optional(),
    fitted: z.object({ kinds: activities, items: z.array(z.array(item.nullable()).nullable()) }).optional(),
  })
  .refine(
    ({ name, weights }) =>
      !weights || weights.length === 2 * (name === "two-number" ? TWO_NUMBER_FEATURES : FEATURE_COUNT),
    { path: ["weights"], error: "needs one number for each feature of each action" },
  );
