import { expect, test } from "vitest";
import { drawWorld } from "../../../src/research/papers/activity-world.ts";
import { runBanditExperiment, TABLE_1 } from "../../../src/research/papers/bandit-experiment.ts";
import { LEARNERS, runLspiExperiment } from "../../../src/research/papers/lspi-experiment.ts";
import { GAMMA, logRandomTutor, policyValue } from "../../../src/research/papers/two-state-learner.ts";
import { createRandom } from "../../../src/support/random.ts";
import { interval, sum } from "../../../src/support/statistics.ts";

test.each([
  { setup: TABLE_1[0], worlds: 1500, paper: 0.7 },
  { setup: TABLE_1[1], worlds: 60, paper: 0.35 },
  { setup: TABLE_1[2], worlds: 25, paper: 0.3 },
])(
  "in $setup.name, UCB's regret is at most $paper of equation 3's and 0.65 of Epsilon's",
  ({ setup, worlds, paper }) => {
    const draw = (random) => drawWorld("base", setup.activities, random);
    const { ratios } = runBanditExperiment({ ...setup, worlds, otherExplorations: [] }, draw, 1);
    expect(ratios.paper.mean).toBeLessThan(paper);
    expect(ratios.bestEpsilon.mean).toBeLessThan(0.65);
  },
);

test("LSPI reaches 85% of the optimum from 200 interactions and 90% from 1,000, and beats Alternate", () => {
  const { rows, optimum, fixedRules } = runLspiExperiment({
    learner: LEARNERS.base,
    sizes: [200, 1000],
    logs: 30,
    seed: 1,
  });
  const [short, long] = rows.filter((row) => row.strategy === "expected");
  expect(short.percentOfOptimum.mean).toBeGreaterThan(85);
  expect(short.beatsAlternate).toBeGreaterThanOrEqual(90);
  expect(long.percentOfOptimum.mean).toBeGreaterThan(90);
  // From a separate implementation of the same learner.
  expect([optimum, ...fixedRules.map((rule) => rule.value)]).toEqual(
    [5.489, 2.668, 2.686, 2.897, 4.95].map((value) => expect.closeTo(value, 3)),
  );
});

test("the exact value of the 50/50 tutor is what its simulated logs earn", () => {
  const random = createRandom(1);
  const returns = Array.from({ length: 5000 }, () =>
    sum(logRandomTutor(LEARNERS.base, 20, random).map(({ reward }, step) => GAMMA ** step * reward)),
  );
  const firstTwentySteps = policyValue(LEARNERS.base, ({ lessons, quizzes }) => (lessons + quizzes < 20 ? 0.5 : 1));
  const { low, high } = interval(returns);
  expect(firstTwentySteps).toBeGreaterThan(low);
  expect(firstTwentySteps).toBeLessThan(high);
});
