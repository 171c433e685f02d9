import { type Bandit, createBandit } from "../../policy/bandit/bandit.ts";
import { createRandom, type Random, randomIndex } from "../../support/random.ts";
import { type Interval, interval, ratioInterval } from "../../support/statistics.ts";
import { type ActivityWorld, CHECKPOINTS, type Cohort, studentsAt, teachCohort } from "./activity-world.ts";
import { epsilonBandit, randomBandit } from "./bandit-baselines.ts";

export interface BanditSetup extends Cohort {
  readonly name: string;
  readonly activities: number;
  /** How many students Epsilon explores for: E1, E2 and E3. */
  readonly explorations: readonly number[];
  /** Lengths in the gaps between those, so that Epsilon's best is not missed. */
  readonly otherExplorations: readonly number[];
  readonly worlds: number;
}

/** The three experiments of Faucon and Dillenbourg's Table 1. Regret varies so much in EXP1 that it needs more worlds. */
// biome-ignore format: a table
export const TABLE_1: readonly BanditSetup[] = [
  { name: "EXP1", activities: 2, activitiesEach: 1, students: 1000, explorations: [10, 25, 50], otherExplorations: [100, 200], worlds: 5000 },
  { name: "EXP2", activities: 10, activitiesEach: 2, students: 3000, explorations: [100, 500, 1000], otherExplorations: [300, 700], worlds: 300 },
  { name: "EXP3", activities: 30, activitiesEach: 3, students: 5000, explorations: [200, 1000, 2000], otherExplorations: [500, 700], worlds: 200 },
];

export interface StrategyResult {
  readonly strategy: string;
  /** For Epsilon. */
  readonly exploration?: number;
  readonly regret: Interval;
  /** UCB's regret divided by this strategy's, on the same worlds. */
  readonly ucbRatio: Interval;
  /** The regret so far, as the students go by. */
  readonly curve: readonly (Interval & { readonly students: number })[];
}

export interface BanditResult extends BanditSetup {
  readonly strategies: readonly StrategyResult[];
  /** UCB's regret divided by that of equation 3, of the best of E1 to E3, and of the best Epsilon of all. */
  readonly ratios: { readonly paper: Interval; readonly bestEpsilon: Interval; readonly bestEpsilonOfAll: Interval };
}

interface Strategy {
  readonly strategy: string;
  readonly exploration?: number;
  readonly create: (random: Random) => Bandit;
}

const UCB = "UCB (default)";
const PAPER = "Equation 3";

/** Every strategy meets the same worlds and the same students. */
export function runBanditExperiment(
  setup: BanditSetup,
  drawWorld: (random: Random) => ActivityWorld,
  seed: number,
  afterWorld: () => void = () => {},
): BanditResult {
  const runs = strategiesFor(setup).map((strategy) => ({ ...strategy, curves: [] as number[][] }));
  for (let index = 0; index < setup.worlds; index++) {
    const stream = (purpose: number): Random => createRandom(seed, setup.activities, index, purpose);
    const world = drawWorld(stream(0));
    for (const { create, curves } of runs) curves.push(teachCohort(world, setup, create(stream(1)), stream(2)));
    afterWorld();
  }

  const regretsAt = (curves: readonly number[][], checkpoint: number): number[] =>
    curves.map((curve) => curve[checkpoint]!);
  const ucbRegrets = regretsAt(runs.find((run) => run.strategy === UCB)!.curves, CHECKPOINTS - 1);
  const strategies = runs.map(({ create: _, curves, ...names }): StrategyResult => {
    const regrets = regretsAt(curves, CHECKPOINTS - 1);
    const curve = Array.from({ length: CHECKPOINTS }, (_, checkpoint) => ({
      students: studentsAt(checkpoint, setup),
      ...interval(regretsAt(curves, checkpoint)),
    }));
    return { ...names, regret: interval(regrets), ucbRatio: ratioInterval(ucbRegrets, regrets), curve };
  });
  const againstBest = (isRival: (result: StrategyResult) => boolean): Interval =>
    strategies.filter(isRival).reduce((best, each) => (each.regret.mean < best.regret.mean ? each : best)).ucbRatio;
  const ratios = {
    paper: againstBest(({ strategy }) => strategy === PAPER),
    bestEpsilon: againstBest(({ exploration = 0 }) => setup.explorations.includes(exploration)),
    bestEpsilonOfAll: againstBest(({ exploration }) => exploration !== undefined),
  };
  return { ...setup, strategies, ratios };
}

function strategiesFor({ activities, explorations, otherExplorations }: BanditSetup): Strategy[] {
  const seeded =
    (strategy: "ucb" | "paper") =>
    (random: Random): Bandit =>
      createBandit({ activities, strategy, seed: randomIndex(random, 2 ** 32) });
  const epsilons = [...explorations, ...otherExplorations]
    .sort((first, second) => first - second)
    .map((exploration) => ({
      strategy: `Epsilon, ${exploration} students`,
      exploration,
      create: (random: Random): Bandit => epsilonBandit(activities, exploration, random),
    }));
  return [
    { strategy: "Random", create: (random) => randomBandit(activities, random) },
    ...epsilons,
    { strategy: PAPER, create: seeded("paper") },
    { strategy: UCB, create: seeded("ucb") },
  ];
}
