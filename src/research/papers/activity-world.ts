import type { Bandit } from "../../policy/bandit/bandit.ts";
import { type Random, randomIndex } from "../../support/random.ts";
import { logistic, sum } from "../../support/statistics.ts";

/** Simulated students who do some activities and then pass a test with probability σ(ability + β + Σλ). */
export interface ActivityWorld {
  /** β. */
  readonly intercept: number;
  /** Each activity's λ. */
  readonly effects: readonly number[];
  /** A student's ability is any one of these. */
  readonly abilities: readonly number[];
}

export interface Cohort {
  readonly students: number;
  /** The paper's NAS. */
  readonly activitiesEach: number;
}

export const FAMILIES = ["base", "small", "needle", "ability"] as const;
export type ActivityFamily = (typeof FAMILIES)[number];

/** Mean 0 and variance 1. */
const VARIED_ABILITIES = [-Math.sqrt(3), 0, 0, 0, 0, Math.sqrt(3)];
export const CHECKPOINTS = 50;

/** "small" has effects that are hard to tell apart, "needle" one good activity, and "ability" unequal students. */
export function drawWorld(family: ActivityFamily, activities: number, random: Random): ActivityWorld {
  const largest = { base: 1, small: 0.3, needle: 0.1, ability: 1 }[family];
  const effects = Array.from({ length: activities }, () => largest * random());
  if (family === "needle") effects[randomIndex(random, activities)] = 1;
  return { intercept: -2 * random(), effects, abilities: family === "ability" ? VARIED_ABILITIES : [0] };
}

export function bestTotalEffect({ effects }: ActivityWorld, count: number): number {
  return sum(effects.toSorted((first, second) => second - first).slice(0, count));
}

export function studentsAt(checkpoint: number, { students }: Cohort): number {
  return Math.ceil(((checkpoint + 1) * students) / CHECKPOINTS);
}

/** The regret so far at each checkpoint: the share of the best set's gain in pass rate that the students missed. */
export function teachCohort(world: ActivityWorld, cohort: Cohort, bandit: Bandit, random: Random): number[] {
  const best = bestTotalEffect(world, cohort.activitiesEach);
  const kinds = world.abilities.map((ability) => {
    const start = world.intercept + ability;
    return { start, untaught: logistic(start), bestTaught: logistic(start + best) };
  });
  let taught = 0;
  let gained = 0;
  let possible = 0;
  return Array.from({ length: CHECKPOINTS }, (_, checkpoint) => {
    for (const until = studentsAt(checkpoint, cohort); taught < until; taught++) {
      const { start, untaught, bestTaught } = kinds[randomIndex(random, kinds.length)]!;
      const chosen = bandit.choose(cohort.activitiesEach);
      const passChance = logistic(chosen.reduce((total, activity) => total + world.effects[activity]!, start));
      bandit.observe(chosen, random() < passChance);
      gained += passChance - untaught;
      possible += bestTaught - untaught;
    }
    return 1 - gained / possible;
  });
}
