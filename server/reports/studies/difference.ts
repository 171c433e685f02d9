import { type Interval, mean, studentQuantile, sum } from "../../../src/support/statistics.ts";

/**
 * The mean of `treated` less that of `control`, with Welch's 95% interval, its degrees of freedom rounded down.
 * Undefined where the values cannot show their spread: with fewer than two on a side, or with none that differ.
 */
export function differenceOfMeans(treated: readonly number[], control: readonly number[]): Interval | undefined {
  const sides = [treated, control];
  if (sides.some((values) => values.length < 2)) return undefined;
  const variances = sides.map(varianceOfMean);
  const variance = sum(variances);
  if (variance < Number.EPSILON) return undefined;
  const freedom = variance ** 2 / sum(variances.map((part, side) => part ** 2 / (sides[side]!.length - 1)));
  // Rounding error must not cost a whole degree of freedom.
  const margin = studentQuantile(Math.floor(freedom + 1e-9)) * Math.sqrt(variance);
  const difference = mean(treated) - mean(control);
  return { mean: difference, low: difference - margin, high: difference + margin };
}

function varianceOfMean(values: readonly number[]): number {
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1) / values.length;
}
