import { Command, Option } from "commander";
import {
  type ClassroomResult,
  type FamilyResult,
  runClassroomExperiment,
} from "../../../src/research/classroom/classroom-experiment.ts";
import { FAMILIES, OTHER_FAMILIES } from "../../../src/research/classroom/world.ts";
import { examples, jsonOption, seedOption, wholeNumber } from "../options.ts";
import { formatTable, report } from "../output.ts";
import { loadChosen, policyOption } from "../policy-option.ts";
import { formatInterval, plotsOption, withProgress } from "./common.ts";
import { barChart, lineChart, writePlots } from "./plot.ts";
import { gate, scoredOption, sway, term, worldsOption } from "./tutor-checks.ts";

interface ClassroomFlags {
  readonly family?: readonly string[];
  readonly policy: string;
  readonly worlds: number;
  readonly learners: number;
  readonly scored: number;
  readonly seed: number;
  readonly plots?: string;
  readonly json?: boolean;
}

const STAGES = [0, 30, 100, 300];
const EVERY_FAMILY = [...FAMILIES, ...OTHER_FAMILIES];

const classroom = new Command("classroom")
  .description("serve simulated classes with the whole tutor, beside fixed rules")
  .addOption(
    new Option("--family <names...>", "kinds of learner (default: the first five)").choices(
      EVERY_FAMILY.map(({ name }) => name),
    ),
  )
  .addOption(policyOption("what teaches").default("default"))
  .option("--learners <n>", "learners served in each class", wholeNumber(0, 10_000), 300)
  .addOption(worldsOption(10))
  .addOption(scoredOption(30))
  .addOption(seedOption().default(1))
  .addOption(plotsOption())
  .addOption(jsonOption())
  .addHelpText("after", examples("experiment classroom --family LFA Retrieval --learners 100 --worlds 4"))
  .action(async (options: ClassroomFlags) => {
    const { family, worlds, learners, scored, seed, plots } = options;
    const { code, policy } = await loadChosen(options.policy);
    const families = family ? EVERY_FAMILY.filter(({ name }) => family.includes(name)) : FAMILIES;
    const stages = [...STAGES.filter((stage) => stage < learners), learners];
    const setup = { families, policy: policy!, worlds, stages, scored, seed };
    const result = withProgress("Classes", families.length * worlds, (advance) =>
      runClassroomExperiment(setup, advance, code.policies),
    );
    report(options, result, describe);
    if (plots)
      await writePlots(plots, { "classroom-scores": plotScores(result), "classroom-growth": plotGrowth(result) });
  });

export const commands: Command[] = [classroom, gate, term, sway];

function describe({ families, stages, worlds, overBkt }: ClassroomResult): string {
  const row = (label: string, cell: (family: FamilyResult) => string): string[] => [label, ...families.map(cell)];
  const byStage = (label: string, cell: (stage: FamilyResult["stages"][number]) => string): string[][] =>
    stages.map((learners, index) => row(`${label} ${learners} learners`, (family) => cell(family.stages[index]!)));
  const table = formatTable([
    row("", ({ family }) => family),
    ...families[0]!.fixedRules.map(({ name }, index) =>
      row(name, ({ fixedRules }) => formatInterval(fixedRules[index]!.score, 1)),
    ),
    ...byStage("Tutor after", ({ score }) => formatInterval(score, 1)),
    row("Best fixed rule", ({ bestFixedRule }) => bestFixedRule),
    ...byStage("Tutor ÷ best rule,", ({ overBestFixedRule }) => formatInterval(overBestFixedRule, 3)),
    row("Tutor ÷ BKT 0.95", (family) => formatInterval(family.stages.at(-1)!.overBkt, 2)),
    ...byStage("A fit promoted by", ({ promoted }) => `${Math.round(100 * promoted)}%`),
  ]);
  return [
    `Items learnt per 100 steps by simulated learners (${worlds} worlds a family, 95% intervals)`,
    table,
    `Tutor ÷ BKT 0.95, geometric mean: ${overBkt.toFixed(2)}`,
  ].join("\n\n");
}

function plotScores({ families }: ClassroomResult): string {
  const bars = families.flatMap(({ family: group, fixedRules, stages }) => [
    ...fixedRules.map(({ name, score }) => ({ ...score, group, series: name })),
    ...stages.map(({ learners, score }) => ({ ...score, group, series: `Tutor after ${learners} learners` })),
  ]);
  return barChart({
    title: "The tutor and fixed rules, on simulated learners",
    valueLabel: "Items learnt per 100 steps",
    bars,
  });
}

function plotGrowth({ families }: ClassroomResult): string {
  return lineChart({
    title: "The tutor improves with use",
    xLabel: "Simulated learners served",
    yLabel: "Tutor ÷ the best fixed rule",
    points: families.flatMap(({ family, stages }) =>
      stages.map(({ learners, overBestFixedRule }) => ({ ...overBestFixedRule, series: family, x: learners })),
    ),
  });
}
