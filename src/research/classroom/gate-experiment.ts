import { fitKnowledge } from "../../knowledge/fit.ts";
import { BUILT_IN_POLICIES } from "../../policy/built-in.ts";
import { DOUBT, FEATURE_COUNT, ONE_STEP_WEIGHTS } from "../../policy/default/features.ts";
import { DEFAULT_POLICY } from "../../policy/default/policy.ts";
import type { StoredPolicy } from "../../policy/stored.ts";
import { startingPolicy } from "../../policy/stored.ts";
import { HELD_OUT_LEARNERS } from "../../support/tuning.ts";
import { foldsOf } from "../../training/folds.ts";
import { type Evidence, verdictOn, weighEvidence } from "../../training/gate.ts";
import { underPolicy } from "../../training/input.ts";
import { readLog } from "../../training/log.ts";
import { estimateValue } from "../../training/policy-value.ts";
import { fitPolicy } from "../../training/train.ts";
import { SimulatedClass } from "./simulated-class.ts";
import { createWorlds, FAMILIES, type World } from "./world.ts";

export interface GateSetup {
  readonly worlds: number;
  /** New learners on whom each policy's true value is measured. */
  readonly scored: number;
  readonly seed: number;
}

export interface Judgement {
  readonly family: string;
  readonly serving: string;
  readonly candidate: string;
  /** The candidate's lead, in percent. */
  readonly trueGain: number;
  readonly evidence: Evidence;
  readonly promoted: boolean;
}

export interface GateResult extends GateSetup {
  readonly bands: readonly { readonly band: string; readonly promoted: number; readonly candidates: number }[];
  readonly judgements: readonly Judgement[];
}

const EARLIER_LEARNERS = 31;
const INCUMBENTS = ["starting rule", "quiz-heavy", "fit on all"];
const BANDS: Readonly<Record<string, (gain: number) => boolean>> = {
  "over 1% worse": (gain) => gain < -1,
  "at least 5% better": (gain) => gain >= 5,
  "at least 10% better": (gain) => gain >= 10,
};

export function runGateExperiment(setup: GateSetup, afterWorld: () => void): GateResult {
  const judgements = FAMILIES.flatMap((family) => createWorlds(family, setup.seed, setup.worlds)).flatMap((world) => {
    const judged = judgeInWorld(world, setup.scored);
    afterWorld();
    return judged;
  });
  const bands = Object.entries(BANDS).map(([band, holds]) => {
    const within = judgements.filter(({ trueGain }) => holds(trueGain));
    return { band, promoted: within.filter(({ promoted }) => promoted).length, candidates: within.length };
  });
  return { ...setup, bands, judgements };
}

/** Each incumbent serves thirty more learners, on whom the gate compares it with every other policy. */
function judgeInWorld(world: World, scored: number): Judgement[] {
  const group = SimulatedClass.open(world, startingPolicy("default"));
  group.serveUpTo(EARLIER_LEARNERS);
  const policies = Object.entries(policiesFor(group)).map(([name, policy]) => {
    return { name, policy, value: group.copy(policy).scoreAsItStands(scored) };
  });
  return policies
    .filter(({ name }) => INCUMBENTS.includes(name))
    .flatMap((serving) => {
      const served = group.copy(serving.policy);
      served.serveUpTo(EARLIER_LEARNERS + HELD_OUT_LEARNERS);
      const trials = foldsOf(served.trainingInput, readLog(served.turns)).flatMap((fold) => fold.trials);
      const estimates = policies.map(({ policy }) => {
        const contender = underPolicy(group.classroom, policy, BUILT_IN_POLICIES).live;
        return trials.map((trial) => estimateValue(trial, contender));
      });
      const own = estimates[policies.indexOf(serving)]!;
      return policies.flatMap((candidate, index): Judgement | [] => {
        if (candidate === serving) return [];
        const comparisons = estimates[index]!.map((estimate, at) => ({ serving: own[at]!, candidate: estimate }));
        const evidence = weighEvidence(comparisons, true, world.seed);
        return {
          family: world.family.name,
          serving: serving.name,
          candidate: candidate.name,
          trueGain: 100 * (candidate.value / serving.value - 1),
          evidence,
          promoted: verdictOn(evidence).promoted,
        };
      });
    });
}

/** Good, middling and bad policies. */
function policiesFor({ classroom, turns }: SimulatedClass): Record<string, StoredPolicy> {
  const everyone = readLog(turns);
  const start = startingPolicy("default");
  const fitOn = (count: number): StoredPolicy => {
    const learners = everyone.slice(0, count);
    const fitted = fitKnowledge(learners, { rates: start.rates, effects: classroom.live.beliefs });
    return fitPolicy(DEFAULT_POLICY, classroom, { learners, fitted });
  };
  const full = fitOn(everyone.length);
  return {
    "starting rule": start,
    "fit on 1": fitOn(1),
    "fit on 3": fitOn(3),
    "fit on 10": fitOn(10),
    "fit on all": full,
    "one-step": { ...full, weights: ONE_STEP_WEIGHTS },
    "quiz-heavy": { ...full, weights: ONE_STEP_WEIGHTS.with(FEATURE_COUNT + DOUBT, 1) },
    "overrates quizzes": { ...full, rates: { ...full.rates, quiz: full.rates.quiz + 1 } },
    "underrates quizzes": { ...full, rates: { ...full.rates, quiz: full.rates.quiz - 1 } },
  };
}
