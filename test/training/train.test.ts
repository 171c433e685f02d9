import { describe, expect, test } from "vitest";
import { effectOf, itemEffects } from "../../src/knowledge/effects.ts";
import { startingPolicy, withoutItems } from "../../src/policy/policy.ts";
import { policySchema } from "../../src/policy/policy-schema.ts";
import { SimulatedClass } from "../../src/research/classroom/simulated-class.ts";
import { createWorld, FAMILIES, trueEffect } from "../../src/research/classroom/world.ts";
import { mean } from "../../src/support/statistics.ts";
import { readLog } from "../../src/training/log.ts";
import { trainingIsDue } from "../../src/training/schedule.ts";
import { evaluate, train } from "../../src/training/train.ts";

/** A class that has served its learners without being trained. */
function untrained(familyName, learners, policy = "default") {
  const family = { ...FAMILIES.find(({ name }) => name === familyName), items: 40, steps: 120 };
  const group = new SimulatedClass(createWorld(family, 5), startingPolicy(policy)).copy();
  group.serveUpTo(learners);
  return group;
}

const group = untrained("LFA", 30);
const input = group.trainingInput;
const training = train(input);
const edited = (edit) => ({ ...input, turns: input.turns.map(edit) });

test("after thirty learners LSPI passes the gate, serves, and truly teaches more", () => {
  expect(training).toMatchObject({ promoted: true, evidence: { heldOutLearners: 30 } });
  const promoted = group.copy(training.candidate);
  expect(promoted.scoreAsItStands(40)).toBeGreaterThan(1.05 * group.scoreAsItStands(40));
  promoted.serveUpTo(31);
  expect(promoted.turns.slice(-20).flatMap(({ decisions }) => decisions.map(({ reasons }) => reasons.rule))).toContain(
    "lspi",
  );
});

test("the same seed repeats a training, and its result is plain JSON that the schema accepts", () => {
  expect(JSON.parse(JSON.stringify(train(input)))).toStrictEqual(training);
  expect(train({ ...input, seed: 99 }).candidate.weights).not.toEqual(training.candidate.weights);
  expect(policySchema.parse(training.candidate)).toEqual(training.candidate);
  const portable = withoutItems(training.candidate);
  expect(policySchema.safeParse({ ...portable, weights: [1] }).success).toBe(false);
  expect(policySchema.safeParse({ ...portable, rates: { known: 0 } }).success).toBe(false);
  expect(policySchema.safeParse({ ...portable, rates: { ...portable.rates, slip: 1e9 } }).success).toBe(false);
});

test("the fit finds which activities are better", () => {
  const { fitted } = training.candidate;
  const effects = input.curriculum.slots.map((item) => {
    const ids = input.curriculum.material.activities(item).map(({ id }) => id);
    const estimate = (id) => effectOf(fitted, itemEffects(fitted, item), id);
    const [favourite] = ids.toSorted((one, other) => estimate(other) - estimate(one));
    return trueEffect(group.world, item, favourite) - mean(ids.map((id) => trueEffect(group.world, item, id)));
  });
  expect(mean(effects)).toBeGreaterThan(0.25);
});

test("the fit tells gradual learning from learning at once, and finds out when quizzes teach best", () => {
  const ratesIn = (family) => train(untrained(family, 60).trainingInput).candidate.rates;
  const [gradual, retrieval] = [ratesIn("LFA"), ratesIn("Retrieval")];
  expect(gradual.gradual).toBeGreaterThan(retrieval.gradual + 0.5);
  expect(retrieval.quiz).toBeGreaterThan(gradual.quiz + 0.5);
});

test("a worse policy, and the serving one itself, are refused", () => {
  const serving = group.copy(training.candidate).trainingInput;
  const worse = evaluate({ ...serving, candidate: startingPolicy("alternate") });
  expect(worse.promoted).toBe(false);
  expect(worse.evidence.gain.high).toBeLessThan(0);
  expect(evaluate({ ...serving, candidate: withoutItems(serving.serving) }).evidence.gain).toEqual({
    mean: 0,
    low: 0,
    high: 0,
  });
});

test("held-out answers that contradict the model move its estimate", () => {
  const serving = untrained("BKT", 90).trainingInput;
  const gainOn = (turns) => evaluate({ ...serving, turns, candidate: training.candidate }).evidence.candidate;
  const spoilt = serving.turns.map((turn, index) => {
    const isLate = turn.learner > 60 && turn.answer && index % 121 > 60;
    return isLate ? { ...turn, answer: { ...turn.answer, correct: false } } : turn;
  });
  expect(gainOn(spoilt)).toBeLessThan(0.8 * gainOn(serving.turns));
});

test("a few learners are not enough evidence, and the reason gives the interval and effective sample size", () => {
  const { promoted, reason } = train({ ...input, turns: input.turns.filter(({ learner }) => learner <= 4) });
  expect(promoted).toBe(false);
  expect(reason).toMatch(/^Not enough evidence.*90% interval.*effective sample size \d+/);
});

test("a log with no propensities gives a candidate, no weighted estimate, and says why", () => {
  const result = train(
    edited((turn) => ({ ...turn, decisions: turn.decisions.map((each) => ({ ...each, probability: 0 })) })),
  );
  expect(result).toMatchObject({ promoted: false, evidence: { effectiveSampleSize: null } });
  expect(result.candidate.weights).toEqual(training.candidate.weights);
  expect(result.reason).toContain("no propensities");
});

describe("a degenerate log promotes nothing and gives no NaN", () => {
  const everyAnswer = (correct) => edited((turn) => ({ ...turn, answer: turn.answer && { ...turn.answer, correct } }));
  test.each([
    ["empty", { ...input, turns: [] }],
    ["lessons only", edited((turn) => ({ ...turn, answer: undefined }))],
    [
      "quizzes only",
      edited((turn) => ({ ...turn, decisions: turn.decisions.filter(({ action }) => action !== "teach") })),
    ],
    ["all right", everyAnswer(true)],
    ["all wrong", everyAnswer(false)],
    ["one learner", edited((turn) => ({ ...turn, learner: 1 }))],
    ["one step each", { ...input, turns: input.turns.map((turn, learner) => ({ ...turn, learner })) }],
    ["another course", { ...input, curriculum: { ...input.curriculum, slots: [900, 901] } }],
  ])("%s", (_, log) => {
    for (const result of [train(log), evaluate({ ...log, candidate: training.candidate })]) {
      expect(result.promoted).toBe(false);
      expect(result.reason).toMatch(/^Not enough evidence/);
      expect(JSON.parse(JSON.stringify(result))).toEqual(result);
    }
  });
});

test("a baseline chosen by hand is not replaced, and the two-number policy is fitted as in its paper", () => {
  const alternate = train(untrained("BKT", 20, "alternate").trainingInput);
  expect(alternate).toMatchObject({ promoted: false, candidate: { name: "default" } });
  const paper = train(untrained("BKT", 10, "two-number").trainingInput);
  expect(paper).toMatchObject({ promoted: true, candidate: { name: "two-number" } });
  expect(policySchema.safeParse(paper.candidate).success).toBe(true);
});

test("a huge log is cut down to its newest whole episodes", () => {
  function* turns() {
    for (let copy = 0; copy < 60; copy++) {
      for (const turn of input.turns) yield { ...turn, learner: 30 * copy + turn.learner };
    }
  }
  const learners = readLog(turns());
  expect(learners.reduce((steps, learner) => steps + learner.steps, 0)).toBeLessThanOrEqual(150_000);
  expect(learners.at(-1)).toEqual(readLog(input.turns).at(-1));
});

test("fits are due as the log grows by half", () => {
  const due = (turnsAtLastFit, turns) => trainingIsDue({ turnsAtLastFit, turns });
  expect([due(0, 999), due(0, 1000), due(10_000, 14_999), due(10_000, 15_000)]).toEqual([false, true, false, true]);
});

test("training again on the same log promotes nothing", () => {
  expect(train(group.copy(training.candidate).trainingInput)).toMatchObject({ promoted: false, candidate: undefined });
});
