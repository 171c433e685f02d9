import { describe, expect, test } from "vitest";
import { syllabusOf } from "../../src/course/syllabus.ts";
import { afterLesson, NEW_LEARNER_BELIEFS } from "../../src/knowledge/beliefs.ts";
import { effectOf, itemEffects } from "../../src/knowledge/effects.ts";
import { Knowledge } from "../../src/knowledge/knowledge.ts";
import { modelOf, PRIOR_RATES } from "../../src/knowledge/model.ts";
import { BUILT_IN_POLICIES } from "../../src/policy/built-in.ts";
import { loggedStates } from "../../src/policy/default/features.ts";
import { NEW_PACE } from "../../src/policy/default/pace.ts";
import { stateOf } from "../../src/policy/default/values.ts";
import { problemWith, startingPolicy, storedPolicySchema, withoutItems } from "../../src/policy/stored.ts";
import { SimulatedClass } from "../../src/research/classroom/simulated-class.ts";
import { createWorld, FAMILIES, trueEffect } from "../../src/research/classroom/world.ts";
import { mean } from "../../src/support/statistics.ts";
import { readLog } from "../../src/training/log.ts";
import { trainingIsDue } from "../../src/training/schedule.ts";
import { evaluate, train } from "../../src/training/train.ts";

/** A class that has served its learners without being trained. */
function untrained(familyName, learners, policy = "default") {
  const family = { ...FAMILIES.find(({ name }) => name === familyName), items: 40, steps: 120 };
  const group = SimulatedClass.open(createWorld(family, 5), startingPolicy(policy)).copy();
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
  const lesson = promoted.serve(31, 0, { type: "touch", target: "course" }).commands.at(-1);
  expect(promoted.serve(31, 0, { type: "next", command: lesson.id }).explanations.at(-1).reasons.rule).toBe("lspi");
});

test("the same seed repeats a training, and its result is plain JSON that the schema accepts", () => {
  expect(JSON.parse(JSON.stringify(train(input)))).toStrictEqual(training);
  expect(train({ ...input, classroom: { ...input.classroom, seed: 99 } }).candidate.weights).not.toEqual(
    training.candidate.weights,
  );
  expect(storedPolicySchema.parse(training.candidate)).toEqual(training.candidate);
  const portable = withoutItems(training.candidate);
  expect(problemWith({ ...portable, weights: [1] }, BUILT_IN_POLICIES)).toMatch(/do not fit/);
  expect(problemWith({ ...portable, rates: { known: 0 } }, BUILT_IN_POLICIES)).toMatch(/do not fit/);
  expect(problemWith({ ...portable, rates: { ...portable.rates, slip: 1e9 } }, BUILT_IN_POLICIES)).toMatch(
    /do not fit/,
  );
});

test("the fit finds which activities are better", () => {
  const { fitted } = training.candidate;
  const syllabus = syllabusOf(input.classroom.course);
  const effects = syllabus.slots.map((item) => {
    const ids = syllabus.activities(item).map(({ id }) => id);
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
  const worse = evaluate(serving, startingPolicy("alternate"));
  expect(worse.promoted).toBe(false);
  expect(worse.evidence.gain.high).toBeLessThan(0);
  expect(evaluate(serving, withoutItems(training.candidate)).evidence.gain).toEqual({
    mean: 0,
    low: 0,
    high: 0,
  });
});

test("held-out answers that contradict the model move its estimate", () => {
  const serving = untrained("BKT", 90).trainingInput;
  const gainOn = (turns) => evaluate({ ...serving, turns }, training.candidate).evidence.candidate;
  const spoilt = serving.turns.map((turn, index) => {
    const isLate = turn.learner > 60 && turn.answer && index % 121 > 60;
    return isLate ? { ...turn, answer: { ...turn.answer, correct: false } } : turn;
  });
  expect(gainOn(spoilt)).toBeLessThan(0.8 * gainOn(serving.turns));
});

test("a few learners are not enough evidence, and the reason gives their number and no interval", () => {
  const { promoted, reason } = train({ ...input, turns: input.turns.filter(({ learner }) => learner <= 4) });
  expect(promoted).toBe(false);
  expect(reason).toMatch(/^Not enough evidence[^%]*There are 4 and \d+\.$/);
});

test("a log with no propensities gives a candidate, no weighted estimate, and says why", () => {
  const result = train(
    edited((turn) => ({
      ...turn,
      lesson: turn.lesson && { ...turn.lesson, probability: 0 },
      answer: turn.answer && { ...turn.answer, probability: 0 },
    })),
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
    ["quizzes only", edited((turn) => ({ ...turn, lesson: undefined }))],
    ["all right", everyAnswer(true)],
    ["all wrong", everyAnswer(false)],
    ["one learner", edited((turn) => ({ ...turn, learner: 1 }))],
    ["one step each", { ...input, turns: input.turns.map((turn, learner) => ({ ...turn, learner })) }],
    [
      "another course",
      {
        ...input,
        classroom: {
          ...input.classroom,
          course: { ...input.classroom.course, slots: { ofItem: Array.from({ length: 40 }, (_, item) => 900 + item) } },
        },
      },
    ],
  ])("%s", (_, log) => {
    for (const result of [train(log), evaluate(log, training.candidate)]) {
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
  expect(problemWith(paper.candidate, BUILT_IN_POLICIES)).toBeUndefined();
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
  const due = (eventsAtLastFit, events) => trainingIsDue({ eventsAtLastFit, events });
  expect([due(0, 999), due(0, 1000), due(10_000, 14_999), due(10_000, 15_000)]).toEqual([false, true, false, true]);
});

test("training again on the same log promotes nothing", () => {
  expect(train(group.copy(training.candidate).trainingInput)).toMatchObject({ promoted: false, candidate: undefined });
});

test("training values a logged state just as serving valued it", () => {
  const { classroom } = input;
  const fitted = { rates: { ...PRIOR_RATES, momentum: 0.4, repeat: 0 }, effects: classroom.live.beliefs };
  const syllabus = syllabusOf(classroom.course);
  let beliefs = { shared: fitted.effects, learner: NEW_LEARNER_BELIEFS };
  for (const { id: activity } of syllabus.activities(0)) beliefs = afterLesson(beliefs, { slot: 0, activity }, 0);
  const knowledge = new Knowledge(syllabus, modelOf(fitted.rates), beliefs, 0);
  const served = stateOf(knowledge, knowledge.of(0), NEW_PACE);
  const [first, ...later] = loggedStates(fitted, syllabus, 0, { slot: 0, history: knowledge.history(0) });
  expect(later.at(-1)).toMatchObject({ lessonOdds: served.lessonOdds, quizOdds: served.quizOdds });
  expect(later.at(-1).quizOdds / first.quizOdds).toBeCloseTo(Math.exp(0.4 * later.length));
});
