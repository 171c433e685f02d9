import { fitTeachOrQuiz, type TeachOrQuizState } from "../../policy/lspi/teach-or-quiz.ts";
import { createRandom } from "../../support/random.ts";
import { type Interval, interval, mean, quantile } from "../../support/statistics.ts";
import { GAMMA, logRandomTutor, optimalValue, policyValue, type TwoStateLearner } from "./two-state-learner.ts";

export const LEARNERS = {
  base: { knownAtFirst: 0.1, learns: 0.3, guess: 0.2, slip: 0.1 },
  slow: { knownAtFirst: 0.05, learns: 0.12, guess: 0.15, slip: 0.1 },
  quick: { knownAtFirst: 0.15, learns: 0.6, guess: 0.25, slip: 0.05 },
  revising: { knownAtFirst: 0.6, learns: 0.25, guess: 0.2, slip: 0.15 },
} as const satisfies Record<string, TwoStateLearner>;

export const LOG_SIZES = [100, 200, 500, 1000, 1500, 5000];

const STRATEGIES = {
  "paper-linear": "Paper's state, linear",
  paper: "Paper's state, radial",
  counts: "Three counts",
  expected: "Expected steps (default)",
} as const;

const FIXED_RULES: Record<string, (state: TeachOrQuizState) => number> = {
  Random: () => 0.5,
  "Always quiz": () => 0,
  Alternate: ({ lessons, quizzes }) => Number(lessons <= quizzes),
  "Teach 3 times, then quiz": ({ lessons }) => Number(lessons < 3),
};

export interface LspiSetup {
  readonly learner: TwoStateLearner;
  /** Interactions in a log. */
  readonly sizes: readonly number[];
  /** Logs of each size. */
  readonly logs: number;
  readonly seed: number;
}

export interface LspiRow {
  readonly strategy: keyof typeof STRATEGIES;
  readonly name: string;
  readonly size: number;
  readonly percentOfOptimum: Interval;
  /** The 5th and 95th percentiles over logs. */
  readonly spread: { readonly low: number; readonly high: number };
  /** The percentage of logs whose policy is better than the rule. */
  readonly beatsAlternate: number;
  readonly beatsRandom: number;
}

export interface LspiResult extends LspiSetup {
  readonly optimum: number;
  readonly fixedRules: readonly { readonly name: string; readonly value: number; readonly percentOfOptimum: number }[];
  readonly rows: readonly LspiRow[];
}

/** Fits every strategy to the same logs of a 50/50 tutor, and values each policy exactly. */
export function runLspiExperiment(setup: LspiSetup, afterLog: () => void = () => {}): LspiResult {
  const { learner, sizes, logs, seed } = setup;
  const optimum = optimalValue(learner);
  const fixedRules = Object.entries(FIXED_RULES).map(([name, rule]) => {
    const value = policyValue(learner, rule);
    return { name, value, percentOfOptimum: (100 * value) / optimum };
  });
  const beats = (percents: readonly number[], name: string): number => {
    const rival = fixedRules.find((rule) => rule.name === name)!.percentOfOptimum;
    return mean(percents.map((percent) => (percent > rival ? 100 : 0)));
  };

  const rows = sizes.flatMap((size) => {
    const runs = (Object.keys(STRATEGIES) as LspiRow["strategy"][]).map((strategy) => ({
      strategy,
      percents: [] as number[],
    }));
    for (let index = 0; index < logs; index++) {
      const log = logRandomTutor(learner, size, createRandom(seed, size, index));
      for (const { strategy, percents } of runs) {
        const policy = fitTeachOrQuiz(log, { gamma: GAMMA, strategy });
        percents.push((100 * policyValue(learner, (state) => Number(policy.act(state) === "teach"))) / optimum);
      }
      afterLog();
    }
    return runs.map(({ strategy, percents }): LspiRow => {
      percents.sort((first, second) => first - second);
      return {
        strategy,
        name: STRATEGIES[strategy],
        size,
        percentOfOptimum: interval(percents),
        spread: { low: quantile(percents, 0.05), high: quantile(percents, 0.95) },
        beatsAlternate: beats(percents, "Alternate"),
        beatsRandom: beats(percents, "Random"),
      };
    });
  });
  return { ...setup, optimum, fixedRules, rows };
}
