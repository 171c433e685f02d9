import { type Interval, interval } from "../../support/statistics.ts";
import { uniqueBy } from "../../support/text.ts";
import { FEWEST_EFFECTIVE_ANSWERS } from "../../support/tuning.ts";
import type { BanditLog } from "../logs/bandit.ts";
import { caseless } from "../logs/numbering.ts";
import type { LoggedChoice } from "../logs/step.ts";
import { estimateUniformPolicy, uniformWeights, type WeightedEstimates } from "./off-policy.ts";

/** Rewards that never vary give no interval: one of no width would claim certainty. */
export type SeenReward = Interval | { readonly mean: number; readonly low: null; readonly high: null };

export interface BanditLogReport {
  readonly rows: number;
  readonly actions: number;
  /** The mean reward of the policy that wrote the log. */
  readonly observed: SeenReward;
  /** Of the uniform policy; null where the log cannot support them, and then `reason` says why. */
  readonly estimates: WeightedEstimates | null;
  readonly reason?: string;
  /** How many equally weighted rows the log is worth, where it has propensities. */
  readonly effectiveSampleSize?: number;
  /** The mean reward in a second log, written by the uniform policy itself. */
  readonly uniformObserved?: SeenReward;
  /** Where only a sample of a log was used: how many rows its file has. */
  readonly sampledFrom?: number;
  readonly uniformSampledFrom?: number;
}

/** Rows whose reward is not the commonest. With fewer, the error is far from normal and the interval too narrow. */
const FEWEST_TELLING_ROWS = 10;
/** How far from 1 the mean weight can clearly lie, as a factor. */
const MOST_WEIGHT_DRIFT = 1.25;

export function evaluateBanditLog(logged: BanditLog, uniform?: BanditLog): BanditLogReport {
  const log = logged.choices;
  const actions = uniqueBy([...logged.actions, ...(uniform?.actions ?? [])], caseless);
  return {
    rows: log.length,
    actions: actions.length,
    observed: seenReward(log),
    ...weightedEstimates(log, actions),
    uniformObserved: uniform && seenReward(uniform.choices),
    sampledFrom: logged.sampledFrom,
    uniformSampledFrom: uniform?.sampledFrom,
  };
}

function seenReward(log: readonly LoggedChoice[]): SeenReward {
  const seen = interval(log.map(({ reward }) => reward));
  return tellingRows(log) > 0 ? seen : { mean: seen.mean, low: null, high: null };
}

function tellingRows(log: readonly LoggedChoice[]): number {
  const counts = new Map<number, number>();
  for (const { reward } of log) counts.set(reward, (counts.get(reward) ?? 0) + 1);
  return log.length - [...counts.values()].reduce((most, count) => Math.max(most, count), 0);
}

function weightedEstimates(
  log: readonly LoggedChoice[],
  actions: readonly string[],
): Pick<BanditLogReport, "estimates" | "reason" | "effectiveSampleSize"> {
  const propensities = log.map(({ propensity }) => propensity);
  if (propensities.includes(0)) return { estimates: null, reason: whyUnweighted(propensities) };
  const estimates = estimateUniformPolicy(log, actions);
  const { effectiveSampleSize } = estimates;
  const reason = whyTooFewEffective(effectiveSampleSize, "rows") ?? whyMisleading(log, actions);
  return { estimates: reason ? null : estimates, reason, effectiveSampleSize };
}

/** A few heavy rows agree with themselves, so every estimator would give a narrow interval round their rewards. */
export function whyTooFewEffective(effectiveSampleSize: number, unit: "rows" | "answers"): string | undefined {
  if (effectiveSampleSize >= FEWEST_EFFECTIVE_ANSWERS) return undefined;
  return (
    `No weighted estimate: too little evidence. The effective sample size is ${Math.floor(effectiveSampleSize) || 0}, ` +
    `and an estimate needs ${FEWEST_EFFECTIVE_ANSWERS}. Log more ${unit}, or let the policy try its rare choices more often.`
  );
}

function whyMisleading(log: readonly LoggedChoice[], actions: readonly string[]): string | undefined {
  const telling = tellingRows(log);
  if (telling < FEWEST_TELLING_ROWS) {
    return (
      `No weighted estimate: too little evidence. ${log.length - telling} of ${log.length} rows have the same reward, ` +
      `and an estimate needs ${FEWEST_TELLING_ROWS} with another. Log more rows.`
    );
  }
  const { mean, low, high } = interval(uniformWeights(log, actions));
  if (low <= MOST_WEIGHT_DRIFT && high >= 1 / MOST_WEIGHT_DRIFT) return undefined;
  return (
    `No weighted estimate: the rows' weights average ${mean.toFixed(2)}, where they should average 1. ` +
    "Either some actions were never or hardly ever chosen, or the probabilities are not those of the chosen actions."
  );
}

export function whyUnweighted(propensities: readonly number[]): string {
  const rows = propensities.length;
  const lacking = propensities.filter((propensity) => propensity === 0).length;
  const fault =
    lacking === rows ? "the log has no propensities" : `${lacking} of ${rows} rows have no propensity above 0`;
  return (
    `No weighted estimate: ${fault}. Each row is weighted by the inverse of the probability with which its action ` +
    "was chosen, and that cannot be recovered afterwards. Log it in a column named probability."
  );
}
