import { z } from "zod";
import { type Estimate, independentEffects, updateEffects } from "../../knowledge/lfa.ts";
import { createRandom, shuffled } from "../../support/random.ts";
import { Refusal } from "../../support/refusal.ts";
import { logistic } from "../../support/statistics.ts";
import { BANDIT_WIDTH, EFFECT_VARIANCE, INTERCEPT_VARIANCE } from "../../support/tuning.ts";
import { validated } from "../../support/validated.ts";
import { highestScoring, mostOptimisticSet } from "./sets.ts";
import { paperBonus } from "./ucb.ts";

export interface BanditOptions {
  /** How many activities there are, from 1 to 2,000. */
  readonly activities: number;
  /** Breaks ties. The same seed and results repeat a run. Default 0. */
  readonly seed?: number;
  /** "ucb", the default, bounds the whole set; "paper" is equation 3 of Faucon and Dillenbourg. */
  readonly strategy?: "ucb" | "paper";
}

export interface Bandit {
  /** The next student's activities: `count` distinct numbers from 0. Default 1. */
  choose(count?: number): number[];
  /** Learns whether a student passed the test after these activities, which need not have come from `choose`. */
  observe(chosen: readonly number[], passed: boolean): void;
}

/** The covariance grows with the square: 32 MB at this size. */
const ACTIVITY_LIMIT = 2000;

const optionsSchema = z.strictObject({
  activities: z.int().min(1).max(ACTIVITY_LIMIT),
  seed: z.int().default(0),
  strategy: z.enum(["ucb", "paper"]).default("ucb"),
});

/** The priors of each activity's effect λ, then of the intercept β, in P(pass) = σ(β + Σλ). */
export function activityPriors(activities: number, strategy: "ucb" | "paper"): Estimate[] {
  const variances = [...Array<number>(activities).fill(EFFECT_VARIANCE[strategy]), INTERCEPT_VARIANCE];
  return variances.map((variance) => ({ mean: 0, variance }));
}

/**
 * A bandit that learns which activities help students most from one pass or fail each.
 *
 * @example
 * const bandit = createBandit({ activities: 30, seed: 1 });
 * const chosen = bandit.choose(3);
 * bandit.observe(chosen, true);
 */
export function createBandit(options: BanditOptions): Bandit {
  const { activities, seed, strategy } = validated(optionsSchema, options, "bad_options", ["options"]);
  const intercept = activities;
  const candidates = shuffled(createRandom(seed), [...Array(activities).keys()]);
  const timesChosen = candidates.map(() => 1);
  let totalChoices = 1;
  let effects = independentEffects(activityPriors(activities, strategy));

  const paperScore = (activity: number): number =>
    logistic(effects.mean[intercept]! + effects.mean[activity]!) + paperBonus(totalChoices, timesChosen[activity]!);

  return {
    choose(count = 1): number[] {
      if (!Number.isInteger(count) || count < 1 || count > activities) {
        throw new Refusal(
          "bad_count",
          `choose: the count must be a whole number from 1 to ${activities}, not ${count}.`,
        );
      }
      if (strategy === "paper") return highestScoring(candidates, count, paperScore);
      return mostOptimisticSet(effects, intercept, candidates, count, BANDIT_WIDTH);
    },
    observe(chosen, passed): void {
      checkObservation(chosen, passed, activities);
      effects = updateEffects(effects, { active: [intercept, ...chosen], outcome: Number(passed) });
      for (const activity of chosen) timesChosen[activity]!++;
      totalChoices += chosen.length;
    },
  };
}

/** By hand, because a schema would cost as much as the update. */
function checkObservation(chosen: readonly number[], passed: unknown, activities: number): void {
  const isAmiss = (activity: number, place: number): boolean =>
    !Number.isInteger(activity) || activity < 0 || activity >= activities || chosen.indexOf(activity) !== place;
  if (!Array.isArray(chosen) || chosen.findIndex(isAmiss) >= 0) {
    throw new Refusal("bad_activities", `observe: give an array of distinct activities from 0 to ${activities - 1}.`);
  }
  if (passed !== true && passed !== false && passed !== 0 && passed !== 1) {
    throw new Refusal("bad_outcome", `observe: passed must be true or false, not ${String(passed)}.`);
  }
}
