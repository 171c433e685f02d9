import { expect, test } from "vitest";
import { modelOf, PRIOR_RATES } from "../../src/knowledge/model.ts";
import { ALTERNATE } from "../../src/policy/baselines/in-order.ts";
import { BUILT_IN_POLICIES } from "../../src/policy/built-in.ts";
import { ONE_STEP_WEIGHTS } from "../../src/policy/default/features.ts";
import { DEFAULT_POLICY } from "../../src/policy/default/policy.ts";
import { startingPolicy } from "../../src/policy/stored.ts";
import { createRandom } from "../../src/support/random.ts";
import { DAY_MS } from "../../src/support/tuning.ts";
import { answered, choose, newState, recommended, taught, visit } from "./learning.ts";

const STARTING = [...BUILT_IN_POLICIES.keys()].map(startingPolicy);
const FITTED = STARTING.filter((policy) => BUILT_IN_POLICIES.get(policy.name).gated).map((each) => ({
  ...each,
  weights: ONE_STEP_WEIGHTS,
}));
const POLICIES = [...STARTING, ...FITTED].map((policy) => [
  `${policy.name}${policy.weights ? ", fitted" : ""}`,
  policy,
]);
const DEFAULTS = POLICIES.filter(([, { name }]) => name === "default");

function longestRun(moves, same) {
  let run = 0;
  return Math.max(...moves.map((move, index) => (run = index > 0 && same(moves[index - 1], move) ? run + 1 : 1)));
}

test.each(POLICIES)(
  "%s: three lessons in a row at most, no loop on an item, and state that is plain JSON",
  (_, policy) => {
    const random = createRandom(2);
    for (const items of [1, 2, 30]) {
      for (const skill of [0, 0.5, 1]) {
        const { state, moves } = visit(newState(items, policy), 200, () => random() < skill, {}, random);
        expect(longestRun(moves, (one, next) => one.action === "teach" && next.action === "teach")).toBeLessThan(4);
        expect(longestRun(moves, (one, next) => one.item === next.item)).toBeLessThan(8);
        expect(JSON.parse(JSON.stringify({ state, moves }))).toEqual({ state, moves });
      }
    }
  },
);

test.each([1, 2, 3, 4, 5, 6])("online's values stay within reason for a learner who never learns (seed %i)", (seed) => {
  const [, online] = POLICIES.find(([name]) => name === "online");
  const random = createRandom(seed);
  const { moves } = visit(newState(1 + (seed % 3) ** 4, online), 1000, () => random() < (seed % 2) / 3, {}, random);
  const values = moves.flatMap(({ reasons }) => Object.values(reasons.values));
  expect(Math.max(...values.map(Math.abs))).toBeLessThan(100);
});

test.each(POLICIES)("%s: a visit to a station is short and never ends on a lesson", (_, policy) => {
  for (let seed = 0; seed < 20; seed++) {
    const station = { scope: [3], station: true };
    const { moves, ended } = visit(newState(5, policy), 9, () => seed % 2 === 0, station, createRandom(seed));
    expect(ended).toBe(true);
    expect(moves.at(-1).action).toBe("quiz");
    expect(moves.map(({ exercise }) => exercise)).not.toContain("meaning");
  }
});

test.each(POLICIES)("%s: logged probabilities match the frequencies of the choices", (_, policy) => {
  const draws = 4000;
  const practised = visit(newState(6, policy), 12, (item) => item % 2 === 0).state;
  const state = answered(taught(practised, 1, "card"), 1, false);
  const random = createRandom(3);
  const tallies = new Map();
  for (let draw = 0; draw < draws; draw++) {
    const { decisions: moves } = choose(state, { current: 1, onScreen: 1, stepsHere: 2 }, random);
    const key = moves.map(({ item, action, activity }) => `${item} ${action} ${activity}`).join();
    const chance = moves.reduce((product, move) => product * move.probability * (move.activityProbability ?? 1), 1);
    tallies.set(key, { chance, count: (tallies.get(key)?.count ?? 0) + 1 });
  }
  expect(tallies.size).toBeGreaterThan(1);
  for (const { chance, count } of tallies.values()) {
    expect(Math.abs(count - chance * draws)).toBeLessThan(4 * Math.sqrt(draws * chance * (1 - chance)) + 2);
  }
});

test.each(DEFAULTS)("%s: a newcomer starts with a lesson on the first item, and is asked no echo", (_, policy) => {
  const { moves } = visit(newState(30, policy), 150, (item) => item % 3 > 0);
  expect(moves[0]).toMatchObject({ item: 0, action: "teach" });
  expect(moves.filter((move, index) => move.action === "quiz" && move.item === moves[index - 1].item)).toEqual([]);
});

test.each(DEFAULTS)("%s: a learner who masters the course is let go, and reviews it a week later", (_, policy) => {
  const { state, moves, ended } = visit(newState(40, policy), 600, () => true);
  expect(ended).toBe(true);
  expect(new Set(moves.filter(({ action }) => action === "quiz").map(({ item }) => item)).size).toBe(40);
  expect(choose(state, {}, createRandom(1)).decisions[0].action).not.toBe("move_on");
  const review = visit(state, 600, () => true, { time: 7 * DAY_MS }).moves;
  expect(new Set(review.map(({ item }) => item)).size).toBeGreaterThan(35);
});

test.each(DEFAULTS)("%s: what has faded comes before what is new", (_, policy) => {
  const learnt = [0, 1, 2].reduce(
    (state, item) => answered(taught(state, item, "card"), item, true),
    newState(8, policy),
  );
  expect(recommended(learnt, 0, undefined)).toBeGreaterThan(2);
  expect(recommended(learnt, 7 * DAY_MS, undefined)).toBeLessThan(3);
});

test.each(DEFAULTS)("%s: items that a learner cannot get do not crowd out the rest", (_, policy) => {
  const { moves } = visit(newState(8, policy), 80, (item) => item > 1);
  expect(new Set(moves.filter(({ action }) => action === "quiz").map(({ item }) => item)).size).toBe(8);
});

test.each(DEFAULTS)("%s: a long course opens gradually, and a strong learner reaches its end", (_, policy) => {
  expect(Math.max(...visit(newState(600, policy), 300, () => false).moves.map(({ item }) => item))).toBeLessThan(128);
  const { moves } = visit(newState(600, policy), 5000, () => true);
  expect(new Set(moves.map(({ item }) => item)).size).toBe(600);
});

test("exercises get harder as mastery grows", () => {
  const { moves } = visit(newState(60), 300, (item) => item % 2 === 0);
  const typedShare = (inRange) => {
    const quizzes = moves.filter(({ exercise, reasons }) => exercise && inRange(reasons.state.known));
    return quizzes.filter(({ exercise }) => exercise === "name").length / quizzes.length;
  };
  expect(typedShare((known) => known < 0.25)).toBeLessThan(0.3);
  expect(typedShare((known) => known > 0.6)).toBeGreaterThan(0.9);
});

test("the map shows a policy teaching what is unknown and moving on from what is known", () => {
  const { actions } = DEFAULT_POLICY.map(ONE_STEP_WEIGHTS, modelOf(PRIOR_RATES));
  expect([actions.at(-1)[0], actions.at(-1).at(-1)]).toEqual(["teach", "move_on"]);
  expect(ALTERNATE.map().actions[1].slice(0, 2)).toEqual(["teach", "quiz"]);
});

test.each(DEFAULTS)("%s: a learner who is guided between stations is soon sent back for a real quiz", (_, policy) => {
  const tour = (isCorrect) => {
    let state = newState(30, policy);
    let item = 0;
    const visited = [];
    for (let count = 0; count < 24; count++) {
      const stay = visit(state, 9, () => isCorrect, { scope: [item], station: true }, createRandom(count));
      visited.push({ item, isCheck: stay.moves[0].reasons.rule === "check-back" });
      state = stay.state;
      item = recommended(state, 0, item);
    }
    return visited;
  };
  expect(
    tour(true)
      .slice(0, 12)
      .filter(({ isCheck }) => isCheck).length,
  ).toBeGreaterThan(0);
  expect(new Set(tour(false).map(({ item }) => item)).size).toBeGreaterThan(7);
});
