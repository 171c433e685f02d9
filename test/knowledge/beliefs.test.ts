import { expect, test } from "vitest";
import { corrected, effectOf, itemEffects } from "../../src/knowledge/effects.ts";
import { DAY_MS } from "../../src/support/tuning.ts";
import { newLearner } from "../../src/tutor/state.ts";
import { answered, knownIn, newState, sharedOf, taught } from "../policy/learning.ts";

const effect = (state, item, id) => effectOf(sharedOf(state), itemEffects(sharedOf(state), item), id);
const nextLearner = (state) => ({ ...state, learner: newLearner(1) });

test("an answer moves the estimate of an earlier lesson at once, and of its kind on other items", () => {
  const before = taught(taught(taught(newState(4), 0, "card"), 1, "parts"), 2, "letters");
  const [passed, failed] = [answered(before, 0, true), answered(before, 0, false)];
  expect(effect(passed, 0, "card")).toBeGreaterThan(effect(passed, 3, "card"));
  expect(effect(passed, 3, "card")).toBeGreaterThan(0);
  expect(effect(failed, 3, "card")).toBeLessThan(0);
  expect(effect(passed, 1, "parts")).toBe(0);
  expect(sharedOf(passed).kinds[0]).toMatchObject({ id: "card", uses: 1 });
  expect(sharedOf(passed).kinds[0].variance).toBeLessThan(sharedOf(before).kinds[0].variance);
});

test("an activity may be called anything", () => {
  const state = answered(taught(taught(newState(2), 0, "__proto__"), 0, "constructor"), 0, true);
  const stored = JSON.parse(JSON.stringify(state));
  expect(effect(stored, 0, "__proto__")).toBeGreaterThan(0);
  expect(sharedOf(stored)).toStrictEqual(sharedOf(state));
});

test("answers reveal a learner's ability, and an item's difficulty to later learners", () => {
  const start = newState(10);
  const unseen = knownIn(start, 9, 0);
  const able = [0, 1, 2, 3, 4, 5].reduce((state, item) => answered(state, item, true), start);
  expect(knownIn(able, 9, 0)).toBeGreaterThan(unseen + 0.1);
  const hard = [1, 2, 3, 4, 5, 6, 7, 8].reduce((state) => nextLearner(answered(state, 9, false)), start);
  expect(knownIn(hard, 9, 0)).toBeLessThan(unseen - 0.03);
  expect(knownIn(hard, 8, 0)).toBe(unseen);
});

test("knowledge fades on the clock, and more slowly after more right answers", () => {
  const kept = (state) => knownIn(state, 0, 7 * DAY_MS) / knownIn(state, 0, 0);
  const once = answered(newState(2), 0, true);
  expect(kept(once)).toBeLessThan(0.8);
  expect(kept(answered(answered(once, 0, true), 0, true))).toBeGreaterThan(kept(once) + 0.05);
});

test("a batch fit corrects the online estimates, and an old fit hardly moves them", () => {
  const round = (state, _, count = 0) =>
    nextLearner(answered(taught(state, count % 49, "card"), count % 49, count % 2 === 0));
  const early = round(newState(49));
  const fitted = { ...sharedOf(early), kinds: [{ ...sharedOf(early).kinds[0], mean: -1 }] };
  const shareMoved = (state) => {
    const shared = sharedOf(state);
    const [online, after] = [shared.kinds[0], corrected(shared, fitted).kinds[0]];
    expect(after).toMatchObject({ variance: online.variance, uses: online.uses });
    return (after.mean - online.mean) / (-1 - online.mean);
  };
  expect(shareMoved(early)).toBeCloseTo(0.9);
  expect(shareMoved(Array.from({ length: 2000 }).reduce(round, early))).toBeLessThan(0.35);
});

test("a learner who never stops answering soon stops moving the class's estimates", () => {
  const spam = (state, rounds) =>
    Array.from({ length: rounds }).reduce(
      (each, _, round) => answered(taught(each, 0, "card"), 0, round % 4 === 0),
      state,
    );
  const early = spam(newState(2), 50);
  expect(Math.abs(effect(spam(early, 3000), 0, "card") - effect(early, 0, "card"))).toBeLessThan(0.01);
});
