import type { Estimate } from "../../knowledge/lfa.ts";

export interface Draw {
  readonly index: number;
  /** The exact probability that `index` had of being chosen. */
  readonly probability: number;
}

/** The middles of eight equally likely slices of |N(0, 1)|. A finite list makes a choice's probability exact. */
const WIDTH_FACTORS = [0.078, 0.237, 0.402, 0.579, 0.776, 1.01, 1.318, 1.863];
const TIE_TOLERANCE = 1e-12;

/** What uncertainty adds to a score: `width` standard deviations. */
export function bonus(variance: number, width: number): number {
  return width * Math.sqrt(Math.max(variance, 0));
}

export function upperBound(mean: number, variance: number, width: number): number {
  return mean + bonus(variance, width);
}

/** Equation 3 of Faucon and Dillenbourg adds √(ln t / tᵢ) to an estimate. Both counts start at 1. */
export function paperBonus(totalChoices: number, timesChosen: number): number {
  return Math.sqrt(Math.log(totalChoices) / timesChosen);
}

/** Each candidate's chance of having the highest upper bound, when the width is `scale` times a random factor. */
export function optimisticProbabilities(candidates: readonly Estimate[], scale: number): number[] {
  const probabilities = candidates.map(() => 0);
  for (const factor of WIDTH_FACTORS) {
    const shares = greedyProbabilities(candidates.map((each) => upperBound(each.mean, each.variance, scale * factor)));
    for (const [index, share] of shares.entries()) probabilities[index]! += share / WIDTH_FACTORS.length;
  }
  return probabilities;
}

/** The best scores share all the probability equally. */
export function greedyProbabilities(scores: readonly number[]): number[] {
  const threshold = Math.max(...scores) - TIE_TOLERANCE;
  const winners = scores.filter((score) => score >= threshold).length;
  return scores.map((score) => (score >= threshold ? 1 / winners : 0));
}

/** `probabilities` sum to 1; `draw` is uniform on [0, 1). */
export function drawChoice(probabilities: readonly number[], draw: number): Draw {
  let remaining = draw;
  for (const [index, probability] of probabilities.entries()) {
    remaining -= probability;
    if (remaining < 0) return { index, probability };
  }
  // Rounding can leave the sum a hair under the draw.
  const index = probabilities.findLastIndex((probability) => probability > 0);
  return { index, probability: probabilities[index]! };
}
