import { Command, Option } from "commander";
import { sampleNotice } from "../../../src/research/logs/sample.ts";
import {
  type ActivityFamily,
  type ActivityWorld,
  bestTotalEffect,
  drawWorld,
  FAMILIES,
} from "../../../src/research/papers/activity-world.ts";
import {
  type BanditResult,
  type BanditSetup,
  runBanditExperiment,
  TABLE_1,
} from "../../../src/research/papers/bandit-experiment.ts";
import { type FittedWorld, fitWorld } from "../../../src/research/papers/fitted-world.ts";
import type { Random } from "../../../src/support/random.ts";
import { Refusal } from "../../../src/support/refusal.ts";
import { readLog } from "../../importers/tutor-log.ts";
import { examples, jsonOption, seedOption, wholeNumber } from "../options.ts";
import { formatTable, report } from "../output.ts";
import { formatInterval, plotsOption, withProgress } from "./common.ts";
import { lineChart, writePlots } from "./plot.ts";

interface BanditFlags {
  readonly seed: number;
  readonly family: ActivityFamily;
  readonly worlds?: number;
  readonly log?: string;
  readonly plots?: string;
  readonly json?: boolean;
}

const COHORTS_FROM_A_LOG = 50;

export const command = new Command("bandit")
  .description("compare ways to choose activities on simulated students (Faucon and Dillenbourg, Table 1)")
  .addOption(new Option("--family <name>", "the kind of world").choices(FAMILIES).default("base"))
  .addOption(new Option("--log <file>", "simulate students from an LFA model fitted to this log").conflicts("family"))
  .option(
    "--worlds <n>",
    "runs of each experiment (default: 5000, 300 and 200; 50 with --log)",
    wholeNumber(2, 100_000),
  )
  .addOption(seedOption().default(1))
  .addOption(plotsOption())
  .addOption(jsonOption())
  .addHelpText("after", examples("experiment bandit --seed 2 --plots plots", "experiment bandit --log datashop.tsv"))
  .action(async (options: BanditFlags) => {
    const { seed, family, worlds, log, plots } = options;
    const run = (setup: BanditSetup, draw: (random: Random) => ActivityWorld): BanditResult => {
      const sized = { ...setup, worlds: worlds ?? setup.worlds };
      return withProgress(setup.name, sized.worlds, (advance) => runBanditExperiment(sized, draw, seed, advance));
    };
    const read = log === undefined ? undefined : await readLog(log, seed);
    if (read?.sampledFrom) console.error(sampleNotice(read.steps.length, read.sampledFrom));
    const fitted = read && fitWorld(read);
    const experiments = fitted
      ? [run(setupFor(fitted), () => fitted)]
      : TABLE_1.map((setup) => run(setup, (random) => drawWorld(family, setup.activities, random)));
    report(options, { seed, ...(fitted ? { fitted } : { family }), experiments }, () =>
      [...(fitted ? [describeFit(fitted)] : []), ...experiments.map(describe)].join("\n\n"),
    );
    if (plots) await writePlots(plots, Object.fromEntries(experiments.map(plot)));
  });

/** The cohort of Table 1's largest experiment, with as many activities each as the log can spare. */
function setupFor(world: FittedWorld): BanditSetup {
  const largest = TABLE_1.at(-1)!;
  const activities = world.effects.length;
  const activitiesEach = Math.min(largest.activitiesEach, Math.ceil(activities / 5));
  if (bestTotalEffect(world, activitiesEach) <= 0) {
    throw new Refusal(
      "bad_log",
      "No activity in this log raises the chance of a right answer, so there is no gain to compare.",
    );
  }
  return { ...largest, name: "Log", activities, activitiesEach, worlds: COHORTS_FROM_A_LOG };
}

function describeFit({ activitiesAre, effects, abilities, intercept }: FittedWorld): string {
  const range = (values: readonly number[]): string => {
    const sorted = values.toSorted((first, second) => first - second);
    return `${sorted[0]!.toFixed(2)} to ${sorted.at(-1)!.toFixed(2)}`;
  };
  return (
    `LFA fitted to ${abilities.length} learners: intercept ${intercept.toFixed(2)}, abilities ${range(abilities)}, ` +
    `effects of ${effects.length} ${activitiesAre} ${range(effects)}. The students below are simulated from it.`
  );
}

function heading({ name, activities, activitiesEach, students }: BanditSetup): string {
  return `${name}: ${activities} activities, ${activitiesEach} for each of ${students} simulated students`;
}

function describe(result: BanditResult): string {
  const rows = result.strategies.map(({ strategy, regret, ucbRatio }) => [
    strategy,
    formatInterval(regret, 3),
    formatInterval(ucbRatio, 2),
  ]);
  const table = formatTable([["Strategy", "Regret", "UCB ÷ this"], ...rows]);
  return `${heading(result)} (${result.worlds} runs, 95% intervals)\n${table}`;
}

function plot(result: BanditResult): [string, string] {
  const points = result.strategies
    .filter(({ exploration }) => exploration === undefined || result.explorations.includes(exploration))
    .flatMap(({ strategy, curve }) => curve.map((point) => ({ ...point, series: strategy, x: point.students })));
  const chart = lineChart({ title: heading(result), xLabel: "Students taught", yLabel: "Regret so far", points });
  return [`bandit-${result.name.toLowerCase()}`, chart];
}
