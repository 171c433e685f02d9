import { type Random, randomIndex } from "./random.ts";

/** A mean with the ends of its 95% interval. */
export interface Interval {
  readonly mean: number;
  readonly low: number;
  readonly high: number;
}

const NORMAL_975 = 1.959964;
/** Student's t at 97.5% for 1 to 4 degrees of freedom, below which the series in `studentQuantile` is poor. */
const STUDENT_975 = [12.706, 4.303, 3.182, 2.776];

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function logit(probability: number): number {
  return Math.log(probability / (1 - probability));
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** `values` is not empty. */
export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** Student's 95% interval for the mean of independent values. A single value gives one of no width. */
export function interval(values: readonly number[]): Interval {
  const centre = mean(values);
  const freedom = values.length - 1;
  if (freedom === 0) return { mean: centre, low: centre, high: centre };
  const variance = sum(values.map((value) => (value - centre) ** 2)) / freedom;
  const margin = studentQuantile(freedom) * Math.sqrt(variance / values.length);
  return { mean: centre, low: centre - margin, high: centre + margin };
}

/** The ratio of two means measured on the same worlds, with its 95% interval by the delta method. */
export function ratioInterval(numerators: readonly number[], denominators: readonly number[]): Interval {
  const scale = mean(denominators);
  const ratio = mean(numerators) / scale;
  return interval(numerators.map((value, index) => ratio + (value - ratio * denominators[index]!) / scale));
}

/** A statistic of `draws` resamples of `units`, taken with replacement, in ascending order. */
export function bootstrap<T>(
  random: Random,
  units: readonly T[],
  statistic: (resample: readonly T[]) => number,
  draws: number,
): number[] {
  const resample = (): T[] => units.map(() => units[randomIndex(random, units.length)]!);
  return Array.from({ length: draws }, () => statistic(resample())).sort((first, second) => first - second);
}

/** The value below which `share` of the ascending, non-empty `sorted` lies. */
export function quantile(sorted: readonly number[], share: number): number {
  const position = share * (sorted.length - 1);
  const below = sorted[Math.floor(position)]!;
  return below + (position % 1) * (sorted[Math.ceil(position)]! - below);
}

/** Student's t at 97.5% for whole degrees of freedom: Abramowitz and Stegun, formula 26.7.5. */
export function studentQuantile(freedom: number): number {
  const z = NORMAL_975;
  const terms = [
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
  ];
  return STUDENT_975[freedom - 1] ?? z + sum(terms.map((term, order) => term / freedom ** (order + 1)));
}

/** To three decimals, for figures that are logged only to be read. Adding 0 turns −0, which JSON lacks, into 0. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000 + 0;
}
