import { logistic } from "../support/statistics.ts";

/**
 * A Gaussian belief about the effects of a Learning Factors model, in which the log-odds of success is the sum
 * of the effects that are active. It is immutable and plain JSON.
 */
export interface Effects {
  readonly mean: readonly number[];
  /** The full matrix, row by row. Effects that are always active together are only known as a sum. */
  readonly covariance: readonly number[];
}

/** A belief about one number on the log-odds scale. */
export interface Estimate {
  readonly mean: number;
  readonly variance: number;
}

export interface Observation {
  /** The indexes of the effects that took part. */
  readonly active: readonly number[];
  /** 1 for a success, 0 for a failure, or the probability of success where it was not seen directly. */
  readonly outcome: number;
  /** A known part of the log-odds, such as the learner's ability. Default 0. */
  readonly offset?: number;
  /** How many direct observations this one is worth. Default 1. */
  readonly weight?: number;
}

const MODE_TOLERANCE = 1e-9;
const MODE_STEP_LIMIT = 60;

export function independentEffects(priors: readonly Estimate[]): Effects {
  return {
    mean: priors.map((prior) => prior.mean),
    covariance: priors.flatMap((prior, row) => priors.map((_, column) => (row === column ? prior.variance : 0))),
  };
}

/** The belief about the sum of the `active` effects: xᵀμ and xᵀΣx. */
export function estimateSum(effects: Effects, active: readonly number[]): Estimate {
  const size = effects.mean.length;
  let mean = 0;
  let variance = 0;
  for (const row of active) {
    mean += effects.mean[row]!;
    for (const column of active) variance += effects.covariance[row * size + column]!;
  }
  return { mean, variance };
}

/** Σx: how each effect varies with the sum of the `active` ones. */
export function covarianceWithSum(effects: Effects, active: readonly number[]): number[] {
  const size = effects.mean.length;
  const result = effects.mean.map(() => 0);
  for (const row of active) {
    for (let column = 0; column < size; column++) result[column]! += effects.covariance[row * size + column]!;
  }
  return result;
}

/**
 * One step of online Bayesian logistic regression, by Laplace's approximation at the new mode e:
 * μ += Σx·w(y − σ(e)) and Σ −= h·ΣxxᵀΣ / (1 + h·xᵀΣx), where h = w·σ(e)(1 − σ(e)).
 */
export function updateEffects(effects: Effects, observation: Observation): Effects {
  const { active, outcome, offset = 0, weight = 1 } = observation;
  const prior = estimateSum(effects, active);
  const success = logistic(posteriorMode(prior.mean + offset, weight * prior.variance, outcome));
  const information = weight * success * (1 - success);
  const shrinkage = information / (1 + information * prior.variance);
  const direction = covarianceWithSum(effects, active);

  const size = direction.length;
  const covariance = effects.covariance.slice();
  for (let row = 0; row < size; row++) {
    const scale = shrinkage * direction[row]!;
    for (let column = 0; column < size; column++) covariance[row * size + column]! -= scale * direction[column]!;
  }
  const step = weight * (outcome - success);
  return { mean: effects.mean.map((value, index) => value + step * direction[index]!), covariance };
}

/**
 * Solves e = centre + v(y − σ(e)) by Newton's method. The equation is convex below 0 and concave above, so from 0
 * the steps approach the root from one side; from `centre` they can cycle when v is large.
 */
function posteriorMode(centre: number, variance: number, outcome: number): number {
  let mode = 0;
  for (let count = 0; count < MODE_STEP_LIMIT; count++) {
    const success = logistic(mode);
    const step = (centre + variance * (outcome - success) - mode) / (1 + variance * success * (1 - success));
    mode += step;
    if (Math.abs(step) < MODE_TOLERANCE) break;
  }
  return mode;
}
