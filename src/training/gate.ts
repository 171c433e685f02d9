import { createRandom } from "../support/random.ts";
import { bootstrap, mean, quantile, sum } from "../support/statistics.ts";
import {
  BOOTSTRAP_DRAWS,
  FEWEST_EFFECTIVE_ANSWERS,
  FEWEST_LEARNERS,
  LEAST_MARGIN,
  MARGIN_IF_ALL_MOVED,
  SMALLEST_VALUE,
} from "../support/tuning.ts";
import type { PolicyValue } from "./policy-value.ts";

/** What the two policies would have taught one held-out learner. */
export interface ValuePair {
  readonly serving: PolicyValue;
  readonly candidate: PolicyValue;
}

export interface Evidence {
  readonly heldOutLearners: number;
  /** In items learnt per 100 steps. */
  readonly serving: number;
  readonly candidate: number;
  /** The candidate's lead, in percent of the serving policy's value, with its 90% interval over learners. */
  readonly gain: { readonly mean: number; readonly low: number; readonly high: number };
  /** The lead that the whole interval has to clear, in percent. */
  readonly margin: number;
  /** How many held-out answers the importance weights are worth: (Σw)² / Σw². Null where there are no weights. */
  readonly effectiveSampleSize: number | null;
}

export interface GateVerdict {
  readonly promoted: boolean;
  readonly reason: string;
  /** Empty where nothing could be estimated. */
  readonly evidence: Partial<Evidence>;
}

/** `isWeighted` is false for a log with no probabilities, where only the model's own estimates can be given. */
export function weighEvidence(comparisons: readonly ValuePair[], isWeighted: boolean, seed: number): Evidence {
  const totalOf = ({ direct, correction }: PolicyValue): number => direct + (isWeighted ? correction : 0);
  const serving = mean(comparisons.map((each) => totalOf(each.serving)));
  const scale = 100 / Math.max(SMALLEST_VALUE, mean(comparisons.map((each) => each.serving.direct)));
  const leads = comparisons.map((each) => scale * (totalOf(each.candidate) - totalOf(each.serving)));
  const means = bootstrap(createRandom(seed), leads, mean, BOOTSTRAP_DRAWS);
  const weights = comparisons.flatMap((each) => each.candidate.weights);
  const moved = Math.abs(mean(comparisons.map((each) => each.candidate.quizShare - each.serving.quizShare)));
  const squares = sum(weights.map((weight) => weight ** 2));
  return {
    heldOutLearners: comparisons.length,
    serving,
    candidate: mean(comparisons.map((each) => totalOf(each.candidate))),
    gain: { mean: mean(leads), low: quantile(means, 0.05), high: quantile(means, 0.95) },
    margin: LEAST_MARGIN + MARGIN_IF_ALL_MOVED * moved,
    effectiveSampleSize: isWeighted ? Math.round(squares > 0 ? sum(weights) ** 2 / squares : 0) : null,
  };
}

/** `unweighted` says why the evidence has no weights, if it has none. */
export function verdictOn(evidence: Evidence, unweighted?: string): GateVerdict {
  const { heldOutLearners, gain, margin, effectiveSampleSize } = evidence;
  const figures =
    `On ${heldOutLearners} held-out learners the candidate teaches ${signed(gain.mean)} against the serving policy ` +
    `(90% interval ${signed(gain.low)} to ${signed(gain.high)}`;
  if (effectiveSampleSize === null) {
    const reason =
      `Not promoted: ${unweighted}, so no weighted ` +
      `estimate is possible. ${figures}), by the fitted model alone. A teacher can still put it live.`;
    return { promoted: false, reason, evidence };
  }
  if (heldOutLearners < FEWEST_LEARNERS || effectiveSampleSize < FEWEST_EFFECTIVE_ANSWERS) {
    const needs = `${FEWEST_LEARNERS} learners and an effective sample of ${FEWEST_EFFECTIVE_ANSWERS} answers`;
    const reason = `Not enough evidence: a promotion needs ${needs}. There are ${heldOutLearners} and ${effectiveSampleSize}.`;
    return { promoted: false, reason, evidence };
  }
  const details = `${figures}; effective sample size ${effectiveSampleSize} answers).`;
  const kept = (opening: string): GateVerdict => ({ promoted: false, reason: `${opening} ${details}`, evidence });
  if (gain.low > margin) return { promoted: true, reason: `The candidate is better. ${details}`, evidence };
  if (gain.high <= LEAST_MARGIN) return kept("The candidate is no better, so the serving policy stays.");
  return kept(`Not enough evidence: the whole interval has to be above ${signed(margin)}.`);
}

function signed(percent: number): string {
  return `${percent < 0 ? "" : "+"}${percent.toFixed(1)}%`;
}
