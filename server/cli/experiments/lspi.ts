import { Command, Option } from "commander";
import {
  LEARNERS,
  LOG_SIZES,
  type LspiResult,
  type LspiRow,
  runLspiExperiment,
} from "../../../src/research/papers/lspi-experiment.ts";
import { examples, jsonOption, seedOption, wholeNumber } from "../options.ts";
import { formatTable, report } from "../output.ts";
import { formatInterval, plotsOption, withProgress } from "./common.ts";
import { type LineChart, lineChart, writePlots } from "./plot.ts";

interface LspiFlags {
  readonly seed: number;
  readonly learner: keyof typeof LEARNERS;
  readonly logs: number;
  readonly plots?: string;
  readonly json?: boolean;
}

export const command = new Command("lspi")
  .description("learn when to teach and when to quiz from logs of a 50/50 tutor (Pietquin, Daubigney and Geist)")
  .addOption(new Option("--learner <name>", "the simulated learner").choices(Object.keys(LEARNERS)).default("base"))
  .option("--logs <n>", "logs of each size", wholeNumber(2, 100_000), 100)
  .addOption(seedOption().default(1))
  .addOption(plotsOption())
  .addOption(jsonOption())
  .addHelpText("after", examples("experiment lspi --seed 2 --plots plots"))
  .action(async (options: LspiFlags) => {
    const { learner, logs, seed, plots } = options;
    const setup = { learner: LEARNERS[learner], sizes: LOG_SIZES, logs, seed };
    const result = withProgress("Logs", logs * LOG_SIZES.length, (advance) => runLspiExperiment(setup, advance));
    report(options, result, describe);
    if (plots) await writePlots(plots, { "lspi-value": plotValue(result), "lspi-spread": plotSpread(result) });
  });

function describe({ optimum, fixedRules, rows, sizes, logs }: LspiResult): string {
  const names = [...new Set(rows.map((row) => row.name))];
  const bySize = (cell: (row: LspiRow) => string): string =>
    formatTable([
      ["Interactions in the log", ...sizes.map(String)],
      ...names.map((name) => [name, ...rows.filter((row) => row.name === name).map(cell)]),
    ]);
  const rules = fixedRules.map((rule) => [rule.name, rule.value.toFixed(3), rule.percentOfOptimum.toFixed(1)]);
  return [
    formatTable([["Rule", "Exact value", "% of optimum"], ["Optimum", optimum.toFixed(3), "100.0"], ...rules]),
    `LSPI, % of the optimum (${logs} simulated logs of each size, 95% intervals)\n${bySize((row) => formatInterval(row.percentOfOptimum, 1))}`,
    `% of logs on which LSPI beats Alternate\n${bySize((row) => row.beatsAlternate.toFixed(0))}`,
    `% of logs on which LSPI beats Random\n${bySize((row) => row.beatsRandom.toFixed(0))}`,
  ].join("\n\n");
}

const AXES = { xLabel: "Interactions in the log", yLabel: "% of the optimum", logarithmicX: true };

function plotValue(result: LspiResult): string {
  const points = result.rows.map((row) => ({ ...row.percentOfOptimum, series: row.name, x: row.size }));
  return lineChart({
    ...AXES,
    title: "LSPI's policy: mean and 95% interval",
    points: [...points, ...fixedLines(result)],
  });
}

function plotSpread(result: LspiResult): string {
  const points = result.rows.map((row) => ({ ...row.percentOfOptimum, ...row.spread, series: row.name, x: row.size }));
  return lineChart({
    ...AXES,
    title: "LSPI's policy: mean, and the middle 90% of logs",
    points: [...points, ...fixedLines(result)],
  });
}

function fixedLines({ fixedRules, sizes }: LspiResult): LineChart["points"] {
  return fixedRules
    .filter(({ name }) => name !== "Always quiz")
    .flatMap(({ name, percentOfOptimum: mean }) =>
      sizes.map((x) => ({ series: name, x, mean, low: mean, high: mean })),
    );
}
