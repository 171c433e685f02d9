import { fitKnowledge } from "../knowledge/fit.ts";
import { isAnswer } from "../knowledge/history.ts";
import { adoptPolicy, type ClassBeliefs } from "../knowledge/learner-model.ts";
import type { Curriculum, Turn } from "../policy/contract.ts";
import { ONE_STEP_WEIGHTS } from "../policy/default/features.ts";
import { fitSequencing, fitTwoNumber } from "../policy/default/fit.ts";
import { isBaseline, type Policy } from "../policy/policy.ts";
import { createRandom } from "../support/random.ts";
import { type Fold, foldsOf } from "./folds.ts";
import { type GateVerdict, verdictOn, weighEvidence } from "./gate.ts";
import { type LearnerLog, readLog } from "./log.ts";
import { estimateValue } from "./policy-value.ts";

export interface TrainingInput {
  readonly curriculum: Curriculum;
  /** In the order of the log. */
  readonly turns: Iterable<Turn>;
  readonly serving: Policy;
  readonly shared: ClassBeliefs;
  readonly seed: number;
}

export interface Training extends GateVerdict {
  readonly candidate: Policy | undefined;
}

const FEWEST_NEW_TURNS = 100;

/** Judges what training makes of part of the log on the rest, and offers what it makes of the whole. */
export function train(input: TrainingInput): Training {
  const { serving } = input;
  let turns = 0;
  const learners = readLog(counting(input.turns, () => turns++));
  const flaw =
    flawOf(learners) ?? (isRefit(serving, turns) ? "the log has hardly grown since the serving fit" : undefined);
  if (flaw) return { candidate: undefined, ...notEnough(flaw) };
  const knowledge = fitKnowledge(learners, { rates: serving.rates, effects: input.shared });
  if (serving.name === "two-number") {
    const candidate = { ...serving, rates: knowledge.rates, weights: fitTwoNumber(learners), turns };
    const reason = "The paper's method has no gate: its fit serves as it is.";
    return { candidate, promoted: true, reason, evidence: {} };
  }
  const candidate = { ...policyFrom(input, { learners, knowledge }), turns };
  const verdict = judge(input, learners, (fold) => policyFrom(input, fold));
  if (!verdict.promoted || !isBaseline(serving)) return { candidate, ...verdict };
  const reason = `Not promoted: "${serving.name}" was chosen by hand, so only a teacher replaces it. ${verdict.reason}`;
  return { candidate, ...verdict, promoted: false, reason };
}

/** The gate's verdict on a policy that has been fitted already. */
export function evaluate(input: TrainingInput & { readonly candidate: Policy }): GateVerdict {
  const learners = readLog(input.turns);
  const flaw = flawOf(learners);
  return flaw ? notEnough(flaw) : judge(input, learners, () => input.candidate);
}

function judge(
  input: TrainingInput,
  learners: readonly LearnerLog[],
  candidateOf: (fold: Fold) => Policy,
): GateVerdict {
  const { serving, shared, seed } = input;
  const comparisons = foldsOf(input, learners).flatMap((fold) => {
    const policy = candidateOf(fold);
    const candidate = { policy, shared: adoptPolicy(shared, policy) };
    return fold.trials.map((trial) => ({
      serving: estimateValue(trial, { policy: serving, shared }),
      candidate: estimateValue(trial, candidate),
    }));
  });
  if (comparisons.length === 0) return notEnough("no learner has done enough of this course to try a policy on");
  const episodes = learners.flatMap((learner) => [...learner.episodes.values()]);
  const isWeighted = episodes.every(({ probabilities }) => !probabilities.includes(0));
  return verdictOn(weighEvidence(comparisons, isWeighted, seed));
}

export function policyFrom({ serving, seed }: TrainingInput, { learners, knowledge }: Omit<Fold, "trials">): Policy {
  const name = isBaseline(serving) ? "default" : serving.name;
  const weights = name === "one-step" ? ONE_STEP_WEIGHTS : fitSequencing(knowledge, learners, createRandom(seed));
  return { name, rates: knowledge.rates, weights, fitted: knowledge.effects };
}

function* counting(turns: Iterable<Turn>, count: () => void): Generator<Turn> {
  for (const turn of turns) {
    count();
    yield turn;
  }
}

/** Asking the same log again and again would pass the gate in the end, by luck. */
function isRefit(serving: Policy, turns: number): boolean {
  return serving.turns !== undefined && Math.abs(turns - serving.turns) < FEWEST_NEW_TURNS;
}

/** Why nothing can be learnt from a log, if so. */
function flawOf(learners: readonly LearnerLog[]): string | undefined {
  const contacts = learners.flatMap(({ episodes }) => [...episodes.values()].flatMap(({ history }) => history));
  const answers = contacts.filter(isAnswer);
  if (answers.length === 0) return "the log has no answers";
  if (learners.length === 1) return "only one learner has answered, so none can be held out";
  if (!contacts.some(({ kind }) => kind === "lesson")) return "the log has no lessons to compare its quizzes with";
  if (answers.every(({ correct }) => correct)) return "every answer is right, so the log shows no learning";
  if (answers.every(({ correct }) => !correct)) return "every answer is wrong, so the log shows no learning";
  return undefined;
}

function notEnough(why: string): GateVerdict {
  return {
    promoted: false,
    reason: `Not enough evidence: ${why} (effective sample size 0).`,
    evidence: { heldOutLearners: 0, effectiveSampleSize: 0 },
  };
}
