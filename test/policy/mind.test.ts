import { expect, test } from "vitest";
import { effectOf, itemEffects } from "../../src/knowledge/effects.ts";
import { adoptPolicy, knownProbability, NEW_LEARNER_BELIEFS } from "../../src/knowledge/learner-model.ts";
import { DAY_MS } from "../../src/knowledge/model.ts";
import { activityEstimates } from "../../src/policy/explain.ts";
import { answered, newMind, taught } from "./learning.ts";

const effect = ({ shared }, item, id) => effectOf(shared, itemEffects(shared, item), id);
const nextLearner = (mind) => ({ ...mind, learner: NEW_LEARNER_BELIEFS });

test("an answer moves the estimate of an earlier lesson at once, and of its kind on other items", () => {
  const before = taught(taught(taught(newMind(4), 0, "card"), 1, "parts"), 2, "letters");
  const [passed, failed] = [answered(before, 0, true), answered(before, 0, false)];
  expect(effect(passed, 0, "card")).toBeGreaterThan(effect(passed, 3, "card"));
  expect(effect(passed, 3, "card")).toBeGreaterThan(0);
  expect(effect(failed, 3, "card")).toBeLessThan(0);
  expect(effect(passed, 1, "parts")).toBe(0);
  expect(activityEstimates(passed.shared)[0]).toMatchObject({ id: "card", uses: 1 });
  expect(activityEstimates(passed.shared)[0].sd).toBeLessThan(activityEstimates(before.shared)[0].sd);
});

test("an activity may be called anything", () => {
  const mind = answered(taught(taught(newMind(2), 0, "__proto__"), 0, "constructor"), 0, true);
  const { shared } = JSON.parse(JSON.stringify({ shared: mind.shared }));
  expect(effect({ shared }, 0, "__proto__")).toBeGreaterThan(0);
  expect(shared).toStrictEqual(mind.shared);
});

test("answers reveal a learner's ability, and an item's difficulty to later learners", () => {
  const start = newMind(10);
  const unseen = knownProbability(start, 9, 0);
  const able = [0, 1, 2, 3, 4, 5].reduce((mind, item) => answered(mind, item, true), start);
  expect(knownProbability(able, 9, 0)).toBeGreaterThan(unseen + 0.1);
  const hard = [1, 2, 3, 4, 5, 6, 7, 8].reduce((mind) => nextLearner(answered(mind, 9, false)), start);
  expect(knownProbability(hard, 9, 0)).toBeLessThan(unseen - 0.03);
  expect(knownProbability(hard, 8, 0)).toBe(unseen);
});

test("knowledge fades on the clock, and more slowly after more right answers", () => {
  const kept = (mind) => knownProbability(mind, 0, 7 * DAY_MS) / knownProbability(mind, 0, 0);
  const once = answered(newMind(2), 0, true);
  expect(kept(once)).toBeLessThan(0.8);
  expect(kept(answered(answered(once, 0, true), 0, true))).toBeGreaterThan(kept(once) + 0.05);
});

test("a batch fit corrects the online estimates, and an old fit hardly moves them", () => {
  const round = (mind, _, count = 0) =>
    nextLearner(answered(taught(mind, count % 49, "card"), count % 49, count % 2 === 0));
  const early = round(newMind(49));
  const fitted = { ...early.shared, kinds: [{ ...early.shared.kinds[0], mean: -1 }] };
  const shareMoved = ({ shared, policy }) => {
    const [online, after] = [shared.kinds[0], adoptPolicy(shared, { ...policy, fitted }).kinds[0]];
    expect(after).toMatchObject({ variance: online.variance, uses: online.uses });
    return (after.mean - online.mean) / (-1 - online.mean);
  };
  expect(shareMoved(early)).toBeCloseTo(0.9);
  expect(shareMoved(Array.from({ length: 2000 }).reduce(round, early))).toBeLessThan(0.35);
});

test("a learner who never stops answering soon stops moving the class's estimates", () => {
  const spam = (mind, rounds) =>
    Array.from({ length: rounds }).reduce(
      (each, _, round) => answered(taught(each, 0, "card"), 0, round % 4 === 0),
      mind,
    );
  const early = spam(newMind(2), 50);
  expect(Math.abs(effect(spam(early, 3000), 0, "card") - effect(early, 0, "card"))).toBeLessThan(0.01);
});
