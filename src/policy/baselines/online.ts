import { type Effects, independentEffects } from "../../knowledge/lfa.ts";
import { bonus } from "../bandit/ucb.ts";
import { FEATURE_COUNT } from "../default/features.ts";
import { actionValue, greedyAction, STOP } from "../lspi/lspi.ts";

/** One lesson or quiz, as LSPI would see it. */
export interface ValueStep {
  readonly features: readonly number[];
  readonly action: number;
  readonly reward: number;
  readonly next: readonly number[];
}

const SIZE = 2 * FEATURE_COUNT;
const WEIGHT_VARIANCE = 0.01;
const REWARD_VARIANCE = 0.02;

export function startingValues(weights: readonly number[]): Effects {
  return independentEffects(weights.map((mean) => ({ mean, variance: WEIGHT_VARIANCE })));
}

/** One standard deviation of Q(s, a), which draws the policy to actions that it is unsure of. */
export function valueBonus({ covariance }: Effects, features: readonly number[], action: number): number {
  const spread = times(covariance, inBlock(features, action));
  return bonus(actionValue(spread, features, action), 1);
}

/**
 * Recursive LSTD (Bradtke and Barto 1996), with the greedy next action: for d = φ(s, a) − φ(s′, a′) and the gain
 * K = Pφ / (σ² + dᵀPφ), θ += K(r − dᵀθ) and P −= KdᵀP.
 */
export function revisedValues(values: Effects, { features, action, reward, next }: ValueStep): Effects {
  const { mean, covariance } = values;
  const taken = inBlock(features, action);
  const following = inBlock(next, greedyAction(mean, next, true));
  const difference = taken.map((value, index) => value - following[index]!);
  const spread = times(covariance, taken);
  const scale = REWARD_VARIANCE + Math.max(0, dot(difference, spread));
  const error = reward - dot(difference, mean);
  const row = mean.map((_, column) =>
    dot(
      difference,
      mean.map((_, index) => covariance[index * SIZE + column]!),
    ),
  );
  return {
    mean: mean.map((weight, index) => weight + (spread[index]! * error) / scale),
    covariance: covariance.map((value, at) => value - (spread[Math.floor(at / SIZE)]! * row[at % SIZE]!) / scale),
  };
}

function inBlock(features: readonly number[], action: number): number[] {
  const blocks = new Array<number>(SIZE).fill(0);
  if (action !== STOP) blocks.splice(action * FEATURE_COUNT, FEATURE_COUNT, ...features);
  return blocks;
}

function times(matrix: readonly number[], vector: readonly number[]): number[] {
  return vector.map((_, row) => actionValue(matrix, vector, row));
}

function dot(first: readonly number[], second: readonly number[]): number {
  return actionValue(first, second, 0);
}
