import { expect, test } from "vitest";
import { runClassroomExperiment } from "../../src/research/classroom/classroom-experiment.ts";
import { FAMILIES } from "../../src/research/classroom/world.ts";
import { tutorbridge } from "../server/harness.ts";

const run = (setup) => runClassroomExperiment({ policy: "default", seed: 1, ...setup }, () => {});

test("the fixed rules score as they did in an independent prototype of the same worlds", () => {
  const { families } = run({ families: FAMILIES, worlds: 12, stages: [0], scored: 4 });
  const score = (family, rule) => families[family].fixedRules.find(({ name }) => name === rule).score.mean;
  const published = [
    [0, "Quiz only", 8.8],
    [0, "Teach only", 13.9],
    [0, "BKT 0.95", 8.6],
    [1, "Teach only", 14.1],
    [2, "Pretest", 11.8],
    [3, "Pretest", 7.3],
    [4, "Quiz only", 14.6],
  ];
  for (const [family, rule, value] of published) expect(Math.abs(score(family, rule) / value - 1)).toBeLessThan(0.1);
});

test("one set of defaults wins both where learning is gradual and where quizzes teach best", () => {
  const families = FAMILIES.filter(({ name }) => name === "LFA" || name === "Retrieval");
  for (const { stages } of run({ families, worlds: 2, stages: [35], scored: 15 }).families) {
    expect(stages[0].overBestFixedRule.mean).toBeGreaterThan(1);
    expect(stages[0].promoted).toBe(1);
  }
});

test("the command repeats a run with the same seed, and changes it with another", async () => {
  const experiment = async (seed) => {
    const options = `--family Revision --learners 2 --worlds 2 --scored 2 --json --seed ${seed}`.split(" ");
    return JSON.parse((await tutorbridge(["experiment", "classroom", ...options])).stdout).families;
  };
  const [first, again, other] = await Promise.all([1, 1, 2].map(experiment));
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});
