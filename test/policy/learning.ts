import { BUILT_IN_POLICIES } from "../../src/policy/built-in.ts";
import { startingPolicy } from "../../src/policy/stored.ts";
import { createRandom } from "../../src/support/random.ts";
import { newClassroom } from "../../src/training/input.ts";
import { apply, WorkingState } from "../../src/tutor/apply.ts";
import { consult, recommendation } from "../../src/tutor/consult.ts";
import { Draft } from "../../src/tutor/draft.ts";
import { explained } from "../../src/tutor/facts.ts";
import { newLearner } from "../../src/tutor/state.ts";
import { courseOf } from "../words.ts";

/** A class of one learner. Each helper gives a new state, and an item's slot is its index. */
export function newState(items, policy = startingPolicy("default")) {
  const course = courseOf(Array.from({ length: items }, (_, item) => [`word ${item}`, `meaning ${item}`]));
  return { classroom: newClassroom(course, policy, 1, BUILT_IN_POLICIES), learner: { ...newLearner(1), lastSeq: 1 } };
}

const after = (state, facts, time = 0) =>
  apply(state, { seq: 2, time, act: { type: "next" }, session: 2, facts }, BUILT_IN_POLICIES);

export const taught = (state, slot, activity) => after(state, [{ type: "decided", action: "teach", slot, activity }]);

export function answered(state, slot, correct, { echo = false, time = 0 } = {}) {
  return after(state, [{ type: "marked", slot, choices: 0, correct, echo, explained: true }], time);
}

export const sharedOf = ({ classroom }) => classroom.live.beliefs;

export function knownIn(state, item, time) {
  const working = new WorkingState(state, { seq: 2, time }, BUILT_IN_POLICIES);
  return working.contextOf(working.serving).knowledge.known(item);
}

const scopeOf = ({ classroom }) => classroom.course.slots.ofItem;
const draftOf = (state, time, random) =>
  Object.assign(new Draft(state, { seq: 2, time }, BUILT_IN_POLICIES), { random });

export function choose(state, { time = 0, ...more }, random) {
  const draft = draftOf(state, time, random);
  consult(draft, {
    scope: scopeOf(state),
    station: false,
    current: undefined,
    stepsHere: 0,
    onScreen: undefined,
    hears: false,
    ...more,
  });
  const decisions = explained(draft, draft.explanations).map((decision) => ({ ...decision, item: decision.slot }));
  return { decisions, state: after(state, draft.facts, time) };
}

export const recommended = (state, time, except) => recommendation(draftOf(state, time), scopeOf(state), except);

/** One visit, until the tutor ends it or `steps` lessons and quizzes are done. Gives those, without the moves on. */
export function visit(start, steps, isCorrect, more = {}, random = createRandom(1)) {
  let state = start;
  let situation = more;
  const moves = [];
  while (moves.length < steps) {
    const choice = choose(state, situation, random);
    const move = choice.decisions.at(-1);
    if (move.action === "move_on") return { state: choice.state, moves, ended: true };
    const { item } = move;
    const { time, onScreen } = situation;
    state =
      move.action === "teach"
        ? choice.state
        : answered(choice.state, item, isCorrect(item), { echo: item === onScreen, time });
    moves.push(move);
    situation = { ...situation, current: item, onScreen: item, stepsHere: moves.length };
  }
  return { state, moves, ended: false };
}
