import { expect, test } from "vitest";
import { DAY_MS } from "../../src/knowledge/model.ts";
import { ONE_STEP_WEIGHTS } from "../../src/policy/default/features.ts";
import { chooseMoves, mostUseful } from "../../src/policy/default/sequence.ts";
import { policyMap } from "../../src/policy/explain.ts";
import { isBaseline, POLICY_NAMES, startingPolicy } from "../../src/policy/policy.ts";
import { createRandom } from "../../src/support/random.ts";
import { answered, newMind, situationOf, taught, visit } from "./learning.ts";

const STARTING = POLICY_NAMES.map(startingPolicy);
const FITTED = STARTING.filter((policy) => !isBaseline(policy)).map((each) => ({ ...each, weights: ONE_STEP_WEIGHTS }));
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
        const { mind, moves } = visit(newMind(items, policy), 200, () => random() < skill, {}, random);
        expect(longestRun(moves, (one, next) => one.action === "teach" && next.action === "teach")).toBeLessThan(4);
        expect(longestRun(moves, (one, next) => one.item === next.item)).toBeLessThan(8);
        const state = { shared: mind.shared, learner: mind.learner, moves };
        expect(JSON.parse(JSON.stringify(state))).toStrictEqual(state);
      }
    }
  },
);

test.each(POLICIES)("%s: a visit to a station is short and never ends on a lesson", (_, policy) => {
  for (let seed = 0; seed < 20; seed++) {
    const station = { scope: [3], station: true };
    const { moves, ended } = visit(newMind(5, policy), 9, () => seed % 2 === 0, station, createRandom(seed));
    expect(ended).toBe(true);
    expect(moves.at(-1).action).toBe("quiz");
    expect(moves.map(({ exercise }) => exercise)).not.toContain("meaning");
  }
});

test.each(POLICIES)("%s: logged probabilities match the frequencies of the choices", (_, policy) => {
  const draws = 4000;
  const practised = visit(newMind(6, policy), 12, (item) => item % 2 === 0).mind;
  const mind = answered(taught(practised, 1, "card"), 1, false);
  const random = createRandom(3);
  const tallies = new Map();
  for (let draw = 0; draw < draws; draw++) {
    const { moves } = chooseMoves(mind, situationOf(mind, { current: 1, onScreen: 1, stepsHere: 2 }), random);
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
  const { moves } = visit(newMind(30, policy), 150, (item) => item % 3 > 0);
  expect(moves[0]).toMatchObject({ item: 0, action: "teach" });
  expect(moves.filter((move, index) => move.action === "quiz" && move.item === moves[index - 1].item)).toEqual([]);
});

test.each(DEFAULTS)("%s: a learner who masters the course is let go, and reviews it a week later", (_, policy) => {
  const { mind, moves, ended } = visit(newMind(40, policy), 600, () => true);
  expect(ended).toBe(true);
  expect(new Set(moves.filter(({ action }) => action === "quiz").map(({ item }) => item)).size).toBe(40);
  expect(chooseMoves(mind, situationOf(mind), createRandom(1)).moves[0].action).not.toBe("move_on");
  const review = visit(mind, 600, () => true, { time: 7 * DAY_MS }).moves;
  expect(new Set(review.map(({ item }) => item)).size).toBeGreaterThan(35);
});

test.each(DEFAULTS)("%s: what has faded comes before what is new", (_, policy) => {
  const learnt = [0, 1, 2].reduce((mind, item) => answered(taught(mind, item, "card"), item, true), newMind(8, policy));
  const { scope } = situationOf(learnt);
  expect(mostUseful(learnt, scope, 0, undefined)).toBeGreaterThan(2);
  expect(mostUseful(learnt, scope, 7 * DAY_MS, undefined)).toBeLessThan(3);
});

test.each(DEFAULTS)("%s: items that a learner cannot get do not crowd out the rest", (_, policy) => {
  const { moves } = visit(newMind(8, policy), 80, (item) => item > 1);
  expect(new Set(moves.filter(({ action }) => action === "quiz").map(({ item }) => item)).size).toBe(8);
});

test.each(DEFAULTS)("%s: a long course opens gradually, and a strong learner reaches its end", (_, policy) => {
  expect(Math.max(...visit(newMind(600, policy), 300, () => false).moves.map(({ item }) => item))).toBeLessThan(128);
  const { moves } = visit(newMind(600, policy), 5000, () => true);
  expect(new Set(moves.map(({ item }) => item)).size).toBe(600);
});

test("exercises get harder as mastery grows", () => {
  const { moves } = visit(newMind(60), 300, (item) => item % 2 === 0);
  const typedShare = (inRange) => {
    const quizzes = moves.filter(({ exercise, reasons }) => exercise && inRange(reasons.state.known));
    return quizzes.filter(({ exercise }) => exercise === "name").length / quizzes.length;
  };
  expect(typedShare((known) => known < 0.25)).toBeLessThan(0.3);
  expect(typedShare((known) => known > 0.6)).toBeGreaterThan(0.9);
});

test("the map shows a policy teaching what is unknown and moving on from what is known", () => {
  const { actions } = policyMap(FITTED[0]);
  expect([actions.at(-1)[0], actions.at(-1).at(-1)]).toEqual(["teach", "move_on"]);
  expect(policyMap(startingPolicy("alternate")).actions[1].slice(0, 2)).toEqual(["teach", "quiz"]);
});

test.each(DEFAULTS)("%s: a learner who is guided between stations is soon sent back for a real quiz", (_, policy) => {
  const tour = (isCorrect) => {
    let mind = newMind(30, policy);
    let item = 0;
    const visited = [];
    for (let count = 0; count < 24; count++) {
      const stay = visit(mind, 9, () => isCorrect, { scope: [item], station: true }, createRandom(count));
      visited.push({ item, isCheck: stay.moves[0].reasons.rule === "check-back" });
      mind = stay.mind;
      item = mostUseful(mind, situationOf(mind).scope, 0, item);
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
