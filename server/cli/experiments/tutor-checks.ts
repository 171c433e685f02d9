import { Command, Option } from "commander";
import { type GateSetup, runGateExperiment } from "../../../src/research/classroom/gate-experiment.ts";
import { runSwayExperiment, type SwaySetup } from "../../../src/research/classroom/sway-experiment.ts";
import { runTermExperiment, type TermResult, type TermSetup } from "../../../src/research/classroom/term-experiment.ts";
import { FAMILIES } from "../../../src/research/classroom/world.ts";
import { examples, jsonOption, seedOption, wholeNumber } from "../options.ts";
import { formatTable, report } from "../output.ts";
import { formatInterval, plotsOption, withProgress } from "./common.ts";
import { lineChart, writePlots } from "./plot.ts";

interface Output {
  readonly json?: boolean;
  readonly plots?: string;
}

export function worldsOption(worlds: number): Option {
  return new Option("--worlds <n>", "simulated worlds of each family").argParser(wholeNumber(2, 1000)).default(worlds);
}

export function scoredOption(learners: number): Option {
  return new Option("--scored <n>", "new learners behind each score")
    .argParser(wholeNumber(1, 10_000))
    .default(learners);
}

export const gate = new Command("gate")
  .description("count how often the gate promotes policies that are truly worse, and truly better")
  .addOption(worldsOption(3))
  .addOption(scoredOption(100))
  .addOption(seedOption().default(1))
  .addOption(jsonOption())
  .addHelpText("after", examples("experiment gate --worlds 2"))
  .action(({ json, ...setup }: GateSetup & Output) => {
    const result = withProgress("Worlds", FAMILIES.length * setup.worlds, (advance) =>
      runGateExperiment(setup, advance),
    );
    report({ json }, result, ({ bands }) =>
      formatTable([
        ["The candidate is truly", "Promoted"],
        ...bands.map(({ band, promoted, candidates }) => [band, `${promoted} of ${candidates}`]),
      ]),
    );
  });

export const term = new Command("term")
  .description("simulate a term of weekly visits, with and without review of what has faded")
  .addOption(worldsOption(10))
  .addOption(seedOption().default(1))
  .addOption(plotsOption())
  .addOption(jsonOption())
  .addHelpText("after", examples("experiment term --plots plots"))
  .action(async ({ json, plots, ...setup }: TermSetup & Output) => {
    const result = withProgress("Worlds", setup.worlds, (advance) => runTermExperiment(setup, advance));
    report({ json }, result, describeTerm);
    if (plots) await writePlots(plots, { "classroom-term": plotTerm(result) });
  });

export const sway = new Command("sway")
  .description("measure how far one learner who spams or answers at random moves what a class is taught")
  .option("--steps <n>", "that learner's lessons and quizzes; others have 300", wholeNumber(1, 1_000_000), 10_000)
  .addOption(worldsOption(6))
  .addOption(scoredOption(60))
  .addOption(seedOption().default(1))
  .addOption(jsonOption())
  .addHelpText("after", examples("experiment sway --steps 300"))
  .action(({ json, ...setup }: SwaySetup & Output) => {
    const result = withProgress("Worlds", setup.worlds, (advance) => runSwayExperiment(setup, advance));
    report({ json }, result, ({ newcomers }) =>
      formatTable([
        ["Who joins", "Later learners' gain, with ÷ without", "Share of items whose best activity changed"],
        ...newcomers.map(({ name, score, changed }) => [name, formatInterval(score, 3), formatInterval(changed, 2)]),
      ]),
    );
  });

function describeTerm({ tutors }: TermResult): string {
  const table = formatTable([
    ["Week", ...tutors.map(({ name }) => name)],
    ...tutors[0]!.weeks.map((_, week) => [
      `${week + 1}`,
      ...tutors.map(({ weeks }) => formatInterval(weeks[week]!, 1)),
    ]),
    ["Reviewing ÷ this, after term", ...tutors.map(({ afterTerm }) => formatInterval(afterTerm, 2))],
    ["and after the holiday", ...tutors.map(({ afterHoliday }) => formatInterval(afterHoliday, 2))],
  ]);
  return `Items gained by simulated learners, with visits in weeks 1 to 12 (95% intervals)\n\n${table}`;
}

function plotTerm({ tutors }: TermResult): string {
  return lineChart({
    title: "Twelve simulated weekly visits, then a holiday",
    xLabel: "Week",
    yLabel: "Items gained",
    points: tutors.flatMap(({ name, weeks }) => weeks.map((gain, week) => ({ ...gain, series: name, x: week + 1 }))),
  });
}
