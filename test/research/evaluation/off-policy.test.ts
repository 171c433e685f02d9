import { expect, test } from "vitest";
import { drawChoice } from "../../../src/policy/bandit/ucb.ts";
import { evaluateBanditLog } from "../../../src/research/evaluation/bandit-log.ts";
import { estimateUniformPolicy } from "../../../src/research/evaluation/off-policy.ts";
import { createRandom } from "../../../src/support/random.ts";
import { mean } from "../../../src/support/statistics.ts";

const evaluate = (choices) => evaluateBanditLog({ actions: choices.map(({ action }) => action), choices });

/** The uniform policy earns 0.5, and the logging policy 0.77. */
function skewedLog(seed) {
  const random = createRandom(seed);
  return Array.from({ length: 1000 }, () => {
    const { index, probability } = drawChoice([0.1, 0.125, 0.775], random());
    return {
      action: String(index),
      context: "",
      reward: Number(random() < [0.1, 0.5, 0.9][index]),
      propensity: probability,
    };
  });
}

test("each estimate recovers the uniform policy's reward from a skewed log, with an honest interval", () => {
  const reports = Array.from({ length: 300 }, (_, seed) => evaluate(skewedLog(seed)).estimates);
  for (const name of ["ips", "selfNormalised", "doublyRobust"]) {
    expect(mean(reports.map((report) => report[name].mean))).toBeCloseTo(0.5, 2);
    expect(mean(reports.map((report) => Number(report[name].low < 0.5 && 0.5 < report[name].high)))).toBeGreaterThan(
      0.91,
    );
  }
  const width = (name) => mean(reports.map((report) => report[name].high - report[name].low));
  // With the true rewards known, only each action's own variance would be left.
  const narrowest = 2 * 1.96 * Math.sqrt((0.09 / 0.1 + 0.25 / 0.125 + 0.09 / 0.775) / 9 / 1000);
  expect(width("doublyRobust") / narrowest).toBeCloseTo(1, 1);
  expect(width("doublyRobust")).toBeLessThan(width("ips"));
});

test("two rows give the figures worked out by hand", () => {
  const estimates = estimateUniformPolicy(
    [
      { action: "a", context: "", reward: 1, propensity: 0.25 },
      { action: "b", context: "", reward: 0, propensity: 0.5 },
    ],
    ["a", "b"],
  );
  expect(estimates).toMatchObject({
    ips: { mean: 1 },
    selfNormalised: { mean: expect.closeTo(2 / 3) },
    effectiveSampleSize: 9 / 5,
    largestWeight: 2,
  });
});

test("a log that lacks propensities, even one, gets no weighted estimate and is told why", () => {
  const log = skewedLog(1);
  const without = (choice) => ({ ...choice, propensity: 0 });
  expect(evaluate(log.map(without))).toMatchObject({
    estimates: null,
    reason: expect.stringContaining("no propensities"),
  });
  expect(evaluate(log.with(0, without(log[0])))).toMatchObject({
    estimates: null,
    reason: expect.stringContaining("1 of 1000 rows"),
  });
});

const rows = (count, action, propensity, rewardOf = (row) => row % 2) =>
  Array.from({ length: count }, (_, row) => ({ action, context: "", reward: rewardOf(row), propensity }));

test.each([
  ["one row outweighs the rest", [...rows(199, "a", 0.999), ...rows(1, "b", 0.001)], /effective sample size is 1,/],
  ["it is short", [...rows(20, "a", 0.5), ...rows(20, "b", 0.5)], /effective sample size is 40,/],
  ["rewards are rare", [...rows(99, "a", 0.5, () => 0), ...rows(6, "b", 0.5)], /102 of 105 rows have the same/],
  ["an action that could be chosen never was", rows(200, "a", 0.5), /weights average 2.00/],
])("a log gets no estimate where %s", (_, log, reason) => {
  expect(evaluate(log)).toMatchObject({ estimates: null, reason: expect.stringMatching(reason) });
});

test("an action that only the uniform policy chose cannot be estimated", () => {
  const uniform = { actions: ["A", "b"], choices: rows(10, "b", 0.5) };
  expect(evaluateBanditLog({ actions: ["a"], choices: rows(200, "a", 0.999) }, uniform)).toMatchObject({
    actions: 2,
    estimates: null,
    reason: expect.stringContaining("weights average 0.50"),
  });
});

test("rewards that never vary get no interval", () => {
  expect(evaluate(rows(3, "a", 1, () => 0.1)).observed).toEqual({ mean: expect.closeTo(0.1), low: null, high: null });
});
