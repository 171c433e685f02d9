import fc from "fast-check";
import { expect, test } from "vitest";
import { estimateSum, independentEffects, updateEffects } from "../../src/knowledge/lfa.ts";
import { createRandom, randomIndex } from "../../src/support/random.ts";
import { fitLogistic } from "../../src/support/regression.ts";
import { logistic } from "../../src/support/statistics.ts";

const priors = [1, 1, 1, 4].map((variance) => ({ mean: 0, variance }));

test("an update lands on the posterior's mode, with its curvature, whatever the prior", () => {
  const number = (min, max) => fc.double({ min, max, noNaN: true });
  fc.assert(
    fc.property(
      number(-20, 20),
      number(0.01, 500),
      number(0, 1),
      number(-3, 3),
      number(0, 5),
      (mean, variance, outcome, offset, weight) => {
        const after = updateEffects(independentEffects([{ mean, variance }]), { active: [0], outcome, offset, weight });
        const chance = logistic(after.mean[0] + offset);
        expect((after.mean[0] - mean) / variance).toBeCloseTo(weight * (outcome - chance), 5);
        expect(1 / after.covariance[0]).toBeCloseTo(1 / variance + weight * chance * (1 - chance), 5);
      },
    ),
    { seed: 1 },
  );
});

test("updates one at a time agree with one fit to all the results", () => {
  const random = createRandom(1);
  const cases = Array.from({ length: 3000 }, () => {
    const activity = randomIndex(random, 3);
    return { indexes: [activity, 3], success: random() < logistic(activity * 0.6 - 1) };
  });
  const online = cases.reduce(
    (effects, { indexes, success }) => updateEffects(effects, { active: indexes, outcome: Number(success) }),
    independentEffects(priors),
  );
  const batch = fitLogistic(cases, priors);
  for (const activity of [0, 1, 2]) {
    expect(estimateSum(online, [activity, 3]).mean).toBeCloseTo(batch[activity] + batch[3], 1);
    expect(Math.abs(batch[activity] + batch[3] - (activity * 0.6 - 1))).toBeLessThan(0.2);
  }
});

test("effects that are always active together are known only as a sum", () => {
  let effects = independentEffects(priors);
  for (let count = 0; count < 400; count++) effects = updateEffects(effects, { active: [0, 1], outcome: count % 2 });
  expect(estimateSum(effects, [0, 1]).variance).toBeCloseTo(4 / 400, 3);
  expect(estimateSum(effects, [0]).variance).toBeCloseTo(0.5, 2);
});

test("an update leaves the belief that it was given as it was", () => {
  const before = independentEffects(priors);
  updateEffects(before, { active: [0, 3], outcome: 1 });
  expect(before).toEqual(independentEffects(priors));
});
