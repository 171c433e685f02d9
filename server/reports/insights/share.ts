import type { Interval } from "../../../src/support/statistics.ts";

const Z = 1.959964;

/** Wilson's 95% score interval for a share, which stays inside 0 to 1 however few the trials. `trials` is above 0. */
export function shareInterval(successes: number, trials: number): Interval {
  const mean = successes / trials;
  const pull = Z ** 2 / trials;
  const centre = (mean + pull / 2) / (1 + pull);
  const margin = Math.sqrt(pull * mean * (1 - mean) + pull ** 2 / 4) / (1 + pull);
  return { mean, low: Math.max(0, centre - margin), high: Math.min(1, centre + margin) };
}
