import { expect, test } from "vitest";
import { drawChoice, optimisticProbabilities, paperBonus } from "../../src/policy/bandit/ucb.ts";
import { createRandom } from "../../src/support/random.ts";

const candidates = [
  { mean: 0.5, variance: 0 },
  { mean: 0, variance: 1 },
  { mean: 0, variance: 1 },
  { mean: -5, variance: 1 },
];

test("an uncertain candidate wins at the widths that lift it above the sure one, and ties share", () => {
  // Five of the eight widths exceed 0.5.
  expect(optimisticProbabilities(candidates, 1)).toEqual([3 / 8, 5 / 16, 5 / 16, 0]);
});

test("the probability that a choice reports is the frequency with which it is made", () => {
  const random = createRandom(1);
  const choices = Array.from({ length: 40_000 }, () => drawChoice(optimisticProbabilities(candidates, 1), random()));
  const made = new Map(choices.map(({ index, probability }) => [index, probability]));
  expect([...made.keys()].sort()).toEqual([0, 1, 2]);
  for (const [index, probability] of made) {
    const frequency = choices.filter((choice) => choice.index === index).length / choices.length;
    expect(Math.abs(frequency - probability)).toBeLessThan(0.01);
  }
});

test("rounding never picks a candidate of probability 0", () => {
  expect(drawChoice([0.5, 0.4999999, 0], 0.99999999).index).toBe(1);
});

test("equation 3's bonus is the root of ln t over the activity's own count", () => {
  expect(paperBonus(Math.exp(8), 2)).toBeCloseTo(2, 12);
});
