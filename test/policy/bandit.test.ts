import fc from "fast-check";
import { expect, test } from "vitest";
import { createBandit } from "../../src/policy/bandit/bandit.ts";
import { teachCohort } from "../../src/research/papers/activity-world.ts";
import { createRandom, normal } from "../../src/support/random.ts";
import { mean } from "../../src/support/statistics.ts";

function play(options, count, results) {
  const bandit = createBandit(options);
  return results.map((passed) => {
    const chosen = bandit.choose(count);
    bandit.observe(chosen, passed);
    return chosen;
  });
}

test("a choice is always the asked number of distinct activities", () => {
  const sizes = fc
    .integer({ min: 1, max: 12 })
    .chain((activities) => fc.tuple(fc.constant(activities), fc.integer({ min: 1, max: activities })));
  fc.assert(
    fc.property(
      sizes,
      fc.constantFrom("ucb", "paper"),
      fc.array(fc.boolean(), { size: "medium" }),
      ([activities, count], strategy, results) => {
        for (const chosen of play({ activities, strategy }, count, results)) {
          expect(new Set(chosen.filter((activity) => activity >= 0 && activity < activities)).size).toBe(count);
          expect(chosen).toHaveLength(count);
        }
      },
    ),
    { seed: 1 },
  );
});

test("the same seed repeats a run, and another changes it", () => {
  const run = (seed) => play({ activities: 30, seed }, 3, [true, false, false, true]);
  expect(run(1)).toEqual(run(1));
  expect(run(1)).not.toEqual(run(2));
});

test("it learns from sets that it did not choose", () => {
  const bandit = createBandit({ activities: 4 });
  for (let round = 0; round < 400; round++) bandit.observe([round % 4], round % 4 === 2);
  expect(bandit.choose()).toEqual([2]);
});

test("it finds the best set where some activities do harm and students differ", () => {
  const regrets = Array.from({ length: 10 }, (_, seed) => {
    const random = createRandom(seed);
    const world = { intercept: -1, effects: Array.from({ length: 15 }, () => normal(random)), abilities: [-1, 0, 1] };
    return teachCohort(world, { students: 2000, activitiesEach: 4 }, createBandit({ activities: 15, seed }), random).at(
      -1,
    );
  });
  expect(mean(regrets)).toBeLessThan(0.06);
});

test.each([
  [undefined, /options/],
  [{ activities: 0 }, /activities/],
  [{ activities: 2.5 }, /activities/],
  [{ activities: 1e9 }, /activities.*2000/],
  [{ activities: 3, seed: Number.NaN }, /seed/],
  [{ activities: 3, strategy: "greedy" }, /strategy.*paper/],
  [{ activities: 3, sead: 1 }, /sead/],
])("bad options are refused by name: %o", (options, message) => {
  expect(() => createBandit(options)).toThrow(message);
});

test("a bad call is refused and teaches the bandit nothing", () => {
  const bandit = createBandit({ activities: 3 });
  for (const count of [0, 4, 1.5, "2"]) expect(() => bandit.choose(count)).toThrow(/from 1 to 3/);
  for (const chosen of [[3], [-1], [0, 0], [0.5], ["1"], 1, Array(1)])
    expect(() => bandit.observe(chosen, true)).toThrow(/from 0 to 2/);
  for (const passed of [undefined, "false", 0.5]) expect(() => bandit.observe([0], passed)).toThrow(/true or false/);
  expect(bandit.choose(3)).toEqual(createBandit({ activities: 3 }).choose(3));
});
