import { expect, test } from "vitest";
import { fitTeachOrQuiz } from "../../src/policy/lspi/teach-or-quiz.ts";
import { LEARNERS } from "../../src/research/papers/lspi-experiment.ts";
import { logRandomTutor } from "../../src/research/papers/two-state-learner.ts";
import { createRandom, shuffled } from "../../src/support/random.ts";

const START = { lessons: 0, quizzes: 0, correct: 0 };
const STRATEGIES = ["expected", "counts", "paper", "paper-linear"];
const log = logRandomTutor(LEARNERS.base, 3000, createRandom(1));

test("it teaches a beginner and quizzes a learner who answers well", () => {
  const policy = fitTeachOrQuiz(log, { gamma: 0.9 });
  expect(policy.act(START)).toBe("teach");
  expect(policy.act({ lessons: 4, quizzes: 3, correct: 3 })).toBe("quiz");
});

test("it gives no lessons where they do no good, or where only the next step counts", () => {
  const useless = logRandomTutor({ ...LEARNERS.base, knownAtFirst: 0.5, learns: 0 }, 3000, createRandom(1));
  expect(fitTeachOrQuiz(useless).act(START)).toBe("quiz");
  expect(fitTeachOrQuiz(log, { gamma: 0 }).act(START)).toBe("quiz");
});

test.each(STRATEGIES)("%s takes the reward from the log, whatever it is", (strategy) => {
  const policy = fitTeachOrQuiz(
    log.map((step) => ({ ...step, reward: step.action === "teach" ? 2 : -1 })),
    { gamma: 0.5, strategy },
  );
  const state = { lessons: 4, quizzes: 3, correct: 3 };
  expect(policy.act(state)).toBe("teach");
  expect(policy.values(state)).toEqual({ teach: expect.closeTo(4, 1), quiz: expect.closeTo(1, 1) });
});

test("a step with no next state is worth its mean reward alone", () => {
  const ends = [3, 5, 4].map((reward) => ({ state: START, action: "teach", reward }));
  expect(fitTeachOrQuiz(ends).values(START).teach).toBeCloseTo(4, 2);
});

test("the order of the log does not matter", () => {
  const { teach } = fitTeachOrQuiz(shuffled(createRandom(2), log)).values(START);
  expect(teach).toBeCloseTo(fitTeachOrQuiz(log).values(START).teach, 5);
});

test.each(STRATEGIES)("%s has finite values after a degenerate log, even far from its states", (strategy) => {
  const allRight = logRandomTutor({ knownAtFirst: 1, learns: 0, guess: 0, slip: 0 }, 100, createRandom(1));
  const only = (action) => log.filter((step) => step.action === action);
  for (const degenerate of [[], log.slice(0, 1), only("teach"), only("quiz"), allRight]) {
    const values = fitTeachOrQuiz(degenerate, { strategy }).values({ lessons: 1e6, quizzes: 1e6, correct: 7 });
    expect(Object.values(values).map(Number.isFinite)).toEqual([true, true]);
  }
  expect(fitTeachOrQuiz([], { strategy }).act(START)).toBe("quiz");
});

test.each([
  [{ reward: Number.NaN }, /log\.1\.reward/],
  [{ reward: "1" }, /log\.1\.reward/],
  [{ action: "rest" }, /log\.1\.action/],
  [{ state: { ...START, lessons: "0" } }, /log\.1\.state\.lessons/],
  [{ state: undefined }, /log\.1\.state/],
  [{ next: { ...START, correct: 1 } }, /log\.1\.next\.correct: cannot exceed quizzes/],
])("a bad step is refused with its place, even after a good one like it: %o", (fault, message) => {
  expect(() => fitTeachOrQuiz([log[0], { ...log[0], ...fault }])).toThrow(message);
});

test("a bad log, discount or state is refused", () => {
  expect(() => fitTeachOrQuiz("log")).toThrow(/array/);
  expect(() => fitTeachOrQuiz([null])).toThrow(/log\.0/);
  for (const gamma of [1, -0.1, Number.NaN]) expect(() => fitTeachOrQuiz(log, { gamma })).toThrow(/gamma/);
  expect(() => fitTeachOrQuiz([]).act({ ...START, quizzes: -1 })).toThrow(/state\.quizzes/);
});
