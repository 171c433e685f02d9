import { covarianceWithSum, type Effects, estimateSum } from "../../knowledge/lfa.ts";
import { upperBound } from "./ucb.ts";

/**
 * The set of `count` effects whose sum, with the `intercept`, has the highest upper bound: built greedily, then
 * improved by one round of swaps. A bonus for each activity would not do, since activities that are always played
 * together never lose theirs. Ties go to the earlier of `candidates`.
 */
export function mostOptimisticSet(
  effects: Effects,
  intercept: number,
  candidates: readonly number[],
  count: number,
  width: number,
): number[] {
  const bestBeside = (others: readonly number[]): number =>
    bestAddition(effects, [intercept, ...others], candidates, width);
  const chosen: number[] = [];
  while (chosen.length < count) chosen.push(bestBeside(chosen));
  // The last was chosen beside all the others already.
  for (let place = 0; place < count - 1; place++) chosen[place] = bestBeside(chosen.toSpliced(place, 1));
  return chosen;
}

/** The `count` candidates with the highest scores. Ties go to the earlier. */
export function highestScoring(
  candidates: readonly number[],
  count: number,
  score: (candidate: number) => number,
): number[] {
  const scores = candidates.map(score);
  const chosen: number[] = [];
  while (chosen.length < count) {
    const place = scores.indexOf(Math.max(...scores));
    scores[place] = -Infinity;
    chosen.push(candidates[place]!);
  }
  return chosen;
}

function bestAddition(
  effects: Effects,
  active: readonly number[],
  candidates: readonly number[],
  width: number,
): number {
  const { mean, variance } = estimateSum(effects, active);
  const shared = covarianceWithSum(effects, active);
  let best = -1;
  let bestBound = -Infinity;
  for (const candidate of candidates) {
    const own = effects.covariance[candidate * (shared.length + 1)]!;
    const bound = upperBound(mean + effects.mean[candidate]!, variance + 2 * shared[candidate]! + own, width);
    if (bound <= bestBound || active.includes(candidate)) continue;
    best = candidate;
    bestBound = bound;
  }
  return best;
}
