import { type Interval, interval } from "../../support/statistics.ts";
import type { BanditLog } from "../logs/bandit.ts";
import type { LoggedChoice } from "../logs/step.ts";
import { estimateUniformPolicy, type WeightedEstimates } from "./off-policy.ts";

export interface BanditLogReport {
  readonly rows: number;
  readonly actions: number;
  /** The mean reward of the policy that wrote the log. */
  readonly observed: Interval;
  /** Of the uniform policy; null where the log cannot support them, and then `reason` says why. */
  readonly estimates: WeightedEstimates | null;
  readonly reason?: string;
  /** The mean reward in a second log, written by the uniform policy itself. */
  readonly uniformObserved?: Interval;
  /** Where only a sample of a log was used: how many rows its file has. */
  readonly sampledFrom?: number;
  readonly uniformSampledFrom?: number;
}

export function evaluateBanditLog(logged: BanditLog, uniform?: BanditLog): BanditLogReport {
  const log = logged.choices;
  const actions = [...new Set([...logged.actions, ...(uniform?.actions ?? [])])];
  const meanReward = (choices: readonly LoggedChoice[]): Interval => interval(choices.map(({ reward }) => reward));
  const propensities = log.map(({ propensity }) => propensity);
  const isWeighted = !propensities.includes(0);
  return {
    rows: log.length,
    actions: actions.length,
    observed: meanReward(log),
    estimates: isWeighted ? estimateUniformPolicy(log, actions) : null,
    reason: isWeighted ? undefined : whyUnweighted(propensities),
    uniformObserved: uniform && meanReward(uniform.choices),
    sampledFrom: logged.sampledFrom,
    uniformSampledFrom: uniform?.sampledFrom,
  };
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
