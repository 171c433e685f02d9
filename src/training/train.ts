import { syllabusOf } from "../course/syllabus.ts";
import type { LearnerLog } from "../knowledge/episodes.ts";
import { fitKnowledge } from "../knowledge/fit.ts";
import { isAnswer } from "../knowledge/history.ts";
import { DEFAULT_POLICY } from "../policy/default/policy.ts";
import { lspi } from "../policy/lspi/lspi.ts";
import type { Policy } from "../policy/policy.ts";
import type { StoredPolicy } from "../policy/stored.ts";
import { problemWith } from "../policy/stored.ts";
import { createRandom } from "../support/random.ts";
import { FEWEST_NEW_TURNS } from "../support/tuning.ts";
import type { Classroom } from "../tutor/state.ts";
import { type Fold, foldsOf } from "./folds.ts";
import { type GateVerdict, verdictOn, weighEvidence } from "./gate.ts";
import type { TrainingInput } from "./input.ts";
import { servingModel, underPolicy } from "./input.ts";
import type { Turn } from "./log.ts";
import { readLog } from "./log.ts";
import { estimateValue } from "./policy-value.ts";

export interface Training extends GateVerdict {
  readonly candidate: StoredPolicy | undefined;
}

/** Judges what training makes of part of the log on the rest, and offers what it makes of the whole. */
export function train(input: TrainingInput): Training {
  const { classroom, policies } = input;
  const serving = classroom.live.policy;
  let turns = 0;
  const learners = readLog(counting(input.turns, () => turns++));
  // Where the serving policy has no fit of its own, the default's is offered beside it.
  const own = policies.get(serving.name)!;
  const policy = own.fit ? own : DEFAULT_POLICY;
  const flaw =
    flawOf(learners, policy.gated) ??
    (isRefit(serving, turns) ? "the log has hardly grown since the serving fit" : undefined);
  if (flaw) return { candidate: undefined, ...notEnough(flaw) };
  const candidate = {
    ...fitPolicy(policy, classroom, { learners, fitted: fitKnowledge(learners, servingModel(classroom)) }),
    turns,
  };
  const problem = problemWith(candidate, policies);
  if (problem)
    return { candidate: undefined, promoted: false, reason: `The fit is not stored: ${problem}.`, evidence: {} };
  if (!policy.gated)
    return {
      candidate,
      promoted: true,
      reason: `"${policy.name}" has no gate: its fit serves as it is.`,
      evidence: {},
    };
  const verdict = judge(input, learners, (fold) => fitPolicy(policy, classroom, fold));
  if (!verdict.promoted || policy === own) return { candidate, ...verdict };
  const reason = `Not promoted: "${serving.name}" was chosen by hand, so only a teacher replaces it. ${verdict.reason}`;
  return { candidate, ...verdict, promoted: false, reason };
}

/** The gate's verdict on a policy that has been fitted already. */
export function evaluate(input: TrainingInput, candidate: StoredPolicy): GateVerdict {
  const learners = readLog(input.turns);
  const flaw = flawOf(learners, true);
  return flaw ? notEnough(flaw) : judge(input, learners, () => candidate);
}

function judge(
  input: TrainingInput,
  learners: readonly LearnerLog[],
  candidateOf: (fold: Fold) => StoredPolicy,
): GateVerdict {
  const { classroom, policies } = input;
  const names = new Set([classroom.live.policy.name]);
  const pairs = foldsOf(input, learners).flatMap((fold) => {
    const { live: candidate } = underPolicy(classroom, candidateOf(fold), policies);
    names.add(candidate.policy.name);
    return fold.trials.map((trial) => ({
      serving: estimateValue(trial, classroom.live),
      candidate: estimateValue(trial, candidate),
    }));
  });
  if (pairs.length === 0) return notEnough("no learner has done enough of this course to try a policy on");
  const episodes = learners.flatMap((learner) => [...learner.episodes.values()]);
  const silent = [...names].find((name) => !policies.get(name)!.teachChance);
  const unweighted = episodes.some(({ probabilities }) => probabilities.includes(0))
    ? "the log has no propensities (the probabilities of its tutor's choices)"
    : silent && `"${silent}" does not say how likely it is to teach in a logged state`;
  return verdictOn(weighEvidence(pairs, !unweighted, classroom.seed), unweighted);
}

export function fitPolicy(
  policy: Policy,
  { course, seed }: Classroom,
  { learners, fitted }: Omit<Fold, "trials">,
): StoredPolicy {
  const weights = policy.fit!({ learners, fitted, syllabus: syllabusOf(course), random: createRandom(seed), lspi });
  return { name: policy.name, rates: fitted.rates, weights, fitted: fitted.effects };
}

function* counting(turns: Iterable<Turn>, count: () => void): Generator<Turn> {
  for (const turn of turns) {
    count();
    yield turn;
  }
}

/** Asking the same log again and again would pass the gate in the end, by luck. */
function isRefit(serving: StoredPolicy, turns: number): boolean {
  return serving.turns !== undefined && Math.abs(turns - serving.turns) < FEWEST_NEW_TURNS;
}

/** Why nothing can be learnt from a log, if so. */
function flawOf(learners: readonly LearnerLog[], holdsOut: boolean | undefined): string | undefined {
  const contacts = learners.flatMap(({ episodes }) => [...episodes.values()].flatMap(({ history }) => history));
  const answers = contacts.filter(isAnswer);
  if (answers.length === 0) return "the log has no answers";
  if (holdsOut && learners.length === 1) return "only one learner has answered, so none can be held out";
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
