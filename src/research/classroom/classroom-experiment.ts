import { BUILT_IN_POLICIES } from "../../policy/built-in.ts";
import type { Policies } from "../../policy/policy.ts";
import { startingPolicy } from "../../policy/stored.ts";
import { Refusal } from "../../support/refusal.ts";
import { type Interval, interval, mean, ratioInterval } from "../../support/statistics.ts";
import { FIXED_RULES, scoreRule } from "./fixed-rules.ts";
import { freshLearners, SimulatedClass } from "./simulated-class.ts";
import { createWorlds, type Family, type World } from "./world.ts";

export interface ClassroomSetup {
  readonly families: readonly Family[];
  readonly policy: string;
  readonly worlds: number;
  /** The numbers of learners after which the tutor is scored, ascending. */
  readonly stages: readonly number[];
  /** New learners on whom each stage and each fixed rule is scored. */
  readonly scored: number;
  readonly seed: number;
}

/** Scores are items learnt per 100 steps, with intervals over worlds. */
export interface FamilyResult {
  readonly family: string;
  readonly fixedRules: readonly { readonly name: string; readonly score: Interval }[];
  readonly bestFixedRule: string;
  readonly stages: readonly StageResult[];
}

interface StageResult {
  readonly learners: number;
  readonly score: Interval;
  readonly overBestFixedRule: Interval;
  readonly overBkt: Interval;
  /** The share of worlds in which a fitted policy has passed the gate by then. */
  readonly promoted: number;
}

export interface ClassroomResult extends Omit<ClassroomSetup, "families"> {
  readonly families: readonly FamilyResult[];
  /** At the last stage, as a geometric mean over the families. */
  readonly overBkt: number;
}

export function runClassroomExperiment(
  setup: ClassroomSetup,
  afterWorld: () => void,
  policies: Policies = BUILT_IN_POLICIES,
): ClassroomResult {
  const families = setup.families.map((family) => runFamily(setup, family, afterWorld, policies));
  const overBkt = Math.exp(mean(families.map(({ stages }) => Math.log(stages.at(-1)!.overBkt.mean))));
  return { ...setup, families, overBkt };
}

function runFamily(setup: ClassroomSetup, family: Family, afterWorld: () => void, policies: Policies): FamilyResult {
  const worlds = createWorlds(family, setup.seed, setup.worlds);
  const rules = Object.entries(FIXED_RULES).map(([name, rule]) => ({
    name,
    scores: worlds.map((world) => mean(freshLearners(setup.scored).map((number) => scoreRule(rule, world, number)))),
  }));
  const best = rules.reduce((leader, rule) => (mean(rule.scores) > mean(leader.scores) ? rule : leader));
  const bkt = rules.find(({ name }) => name === "BKT 0.95")!;
  const runs = worlds.map((world) => {
    const run = runWorld(setup, world, policies);
    afterWorld();
    return run;
  });
  const stages = setup.stages.map((learners, stage): StageResult => {
    const scores = runs.map((run) => run[stage]!.score);
    return {
      learners,
      score: interval(scores),
      overBestFixedRule: ratioInterval(scores, best.scores),
      overBkt: ratioInterval(scores, bkt.scores),
      promoted: mean(runs.map((run) => Number(run[stage]!.promoted))),
    };
  });
  const fixedRules = rules.map(({ name, scores }) => ({ name, score: interval(scores) }));
  return { family: family.name, fixedRules, bestFixedRule: best.name, stages };
}

function runWorld(
  { policy, stages, scored }: ClassroomSetup,
  world: World,
  policies: Policies,
): { score: number; promoted: boolean }[] {
  const group = SimulatedClass.open(world, startingPolicy(policy), policies);
  return stages.map((learners) => {
    group.serveUpTo(learners);
    // A score that the default had earned in its place would mislead.
    const { fault } = group.classroom;
    if (fault)
      throw new Refusal("bad_policy", `"${fault.policy}" failed at ${fault.count} steps, last with: ${fault.message}`);
    return { score: group.scoreAsItStands(scored), promoted: group.classroom.live.version > 1 };
  });
}
