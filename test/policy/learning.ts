import { carrySlots } from "../../src/course/slots.ts";
import { afterAnswer, afterLesson, NEW_CLASS_BELIEFS, NEW_LEARNER_BELIEFS } from "../../src/knowledge/learner-model.ts";
import { chooseMoves } from "../../src/policy/default/sequence.ts";
import { startingPolicy } from "../../src/policy/policy.ts";
import { createRandom } from "../../src/support/random.ts";
import { syllabusOf } from "../../src/tutor/syllabus.ts";
import { courseOf } from "../words.ts";

export function newMind(items, policy = startingPolicy("default")) {
  const course = courseOf(Array.from({ length: items }, (_, item) => [`word ${item}`, `meaning ${item}`]));
  const curriculum = syllabusOf({ version: 1, course, slots: carrySlots(undefined, undefined, course) });
  return { curriculum, policy, shared: NEW_CLASS_BELIEFS, learner: NEW_LEARNER_BELIEFS };
}

export const taught = (mind, item, activity) => afterLesson(mind, { item, activity, time: 0 });

export function answered(mind, item, correct, more = {}) {
  const answer = { item, slot: item, exercise: "name", choices: 0, correct, echo: false, explained: true, time: 0 };
  return afterAnswer(mind, { ...answer, ...more });
}

export function situationOf(mind, more = {}) {
  const scope = [...mind.curriculum.slots.keys()];
  return {
    scope,
    station: false,
    current: undefined,
    stepsHere: 0,
    onScreen: undefined,
    hears: false,
    time: 0,
    ...more,
  };
}

/** One visit, until the tutor ends it or `steps` lessons and quizzes are done. Gives those, without the moves on. */
export function visit(start, steps, isCorrect, more = {}, random = createRandom(1)) {
  let mind = start;
  let situation = situationOf(mind, more);
  const moves = [];
  while (moves.length < steps) {
    const choice = chooseMoves(mind, situation, random);
    const move = choice.moves.at(-1);
    if (move.action === "move_on") return { mind: choice.mind, moves, ended: true };
    const { item, activity } = move;
    const { time, onScreen } = situation;
    mind =
      move.action === "teach"
        ? afterLesson(choice.mind, { item, activity, time })
        : answered(choice.mind, item, isCorrect(item), { echo: item === onScreen, time });
    moves.push(move);
    situation = { ...situation, current: item, onScreen: item, stepsHere: moves.length };
  }
  return { mind, moves, ended: false };
}
