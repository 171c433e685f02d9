import { type Interval, interval, ratioInterval, sum } from "../../support/statistics.ts";
import type { LoggedChoice } from "../logs/step.ts";

export interface WeightedEstimates {
  /** Inverse propensity scoring. */
  readonly ips: Interval;
  readonly selfNormalised: Interval;
  readonly doublyRobust: Interval;
  /** How many equally weighted rows the log is worth. */
  readonly effectiveSampleSize: number;
  readonly largestWeight: number;
}

type RewardModel = (action: string, context: string) => number;

/** A cell's mean reward is pulled towards the overall mean as if by this many rewarded rows. */
const PRIOR_REWARDS = 2;

/** How much likelier each row's action is under the uniform policy. Where the log covers every action, they average 1. */
export function uniformWeights(log: readonly LoggedChoice[], actions: readonly string[]): number[] {
  return log.map(({ propensity }) => 1 / actions.length / propensity);
}

/**
 * The mean reward of choosing uniformly among `actions`, from a log in which every row has a propensity.
 * The doubly robust estimate (Dudík, Langford and Li 2011) predicts the odd rows from the even ones and the
 * reverse, so that no row corrects a model that has seen it.
 */
export function estimateUniformPolicy(log: readonly LoggedChoice[], actions: readonly string[]): WeightedEstimates {
  const weights = uniformWeights(log, actions);
  const weightedRewards = log.map(({ reward }, row) => weights[row]! * reward);
  const contexts = [...new Set(log.map(({ context }) => context))];
  const halves = [0, 1].map((half) => {
    const predict = fitRewards(log.filter((_, row) => row % 2 !== half));
    const uniformValue = (context: string): number =>
      sum(actions.map((action) => predict(action, context))) / actions.length;
    return { predict, values: new Map(contexts.map((context) => [context, uniformValue(context)])) };
  });
  const corrected = log.map(({ action, context, reward }, row) => {
    const { predict, values } = halves[row % 2]!;
    return values.get(context)! + weights[row]! * (reward - predict(action, context));
  });
  return {
    ips: interval(weightedRewards),
    selfNormalised: ratioInterval(weightedRewards, weights),
    doublyRobust: interval(corrected),
    effectiveSampleSize: sum(weights) ** 2 / sum(weights.map((weight) => weight ** 2)),
    largestWeight: weights.reduce((largest, weight) => Math.max(largest, weight)),
  };
}

function fitRewards(log: readonly LoggedChoice[]): RewardModel {
  const cells = new Map<string, { total: number; rows: number }>();
  const keyOf = (action: string, context: string): string => `${action}\t${context}`;
  for (const { action, context, reward } of log) {
    const { total, rows } = cells.get(keyOf(action, context)) ?? { total: 0, rows: 0 };
    cells.set(keyOf(action, context), { total: total + reward, rows: rows + 1 });
  }
  const overall = sum(log.map(({ reward }) => reward)) / Math.max(log.length, 1);
  const priorRows = (PRIOR_REWARDS * (log.length + 1)) / (log.filter(({ reward }) => reward !== 0).length + 1);
  return (action, context) => {
    const { total, rows } = cells.get(keyOf(action, context)) ?? { total: 0, rows: 0 };
    return (total + priorRows * overall) / (rows + priorRows);
  };
}
