import type { Exercise, Grade } from "../course/model.ts";
import { afterAnswer, knownProbability } from "../knowledge/learner-model.ts";
import type { CommandOf } from "../protocol/commands.ts";
import { shuffled } from "../support/random.ts";
import { lookUp } from "../support/sparse-array.ts";
import { type Draft, type Mark, nextCommandId } from "./draft.ts";
import { countAnswer, recordOf } from "./score.ts";
import type { Visit } from "./state.ts";

/** How long a solution is taken to stay in sight, unless another replaces it. */
const ON_SCREEN_MS = 5 * 60_000;

/** What the learner typed or, once that has been erased, the grade that it got. */
export type Given = string | Grade;

export function slotOnScreen({ learner, time }: Draft): number | undefined {
  return learner.shown && Math.abs(time - learner.shown.time) < ON_SCREEN_MS ? learner.shown.slot : undefined;
}

export function findExercise({ syllabus }: Draft, item: number, id: string | undefined): Exercise | undefined {
  return syllabus.material.exercises(item).find((exercise) => exercise.id === id);
}

export function quizCommand(draft: Draft, item: number, exercise: Exercise): CommandOf<"quiz"> {
  const { choices, keepOrder, speak } = exercise;
  const command: CommandOf<"quiz"> = {
    id: nextCommandId(draft),
    type: "quiz",
    text: exercise.text,
    item: draft.syllabus.items[item]!.id,
    exercise: exercise.id,
  };
  if (choices) command.choices = keepOrder ? [...choices] : shuffled(draft.random, choices);
  if (speak) command.speak = speak;
  return command;
}

/** False when an edit of the course has removed the item, or changed what the open question asks. */
export function isStillValid(draft: Draft, { slot, command, courseVersion }: Visit): boolean {
  if (courseVersion === draft.classroom.course.version) return true;
  const item = draft.syllabus.itemOf(slot);
  if (item === undefined) return false;
  const { material } = draft.syllabus;
  if (command.type === "teach") return material.activities(item).some(({ text }) => text === command.text);
  const exercise = findExercise(draft, item, command.exercise);
  if (!exercise || !command.text.endsWith(exercise.text)) return false;
  return command.choices?.some((choice) => material.mark(item, exercise, choice, []).correct) ?? true;
}

/** Marks the answer to an open question, and lets the tutor and the score learn from it. */
export function markAnswer(draft: Draft, visit: Visit, item: number, exercise: Exercise, given: Given): Mark {
  const { slot } = visit;
  const { syllabus, time } = draft;
  const accepted = lookUp(draft.classroom.accepted, slot) ?? [];
  const { correct, verdict } =
    typeof given === "string" ? syllabus.material.mark(item, exercise, given, accepted) : given;
  const mark: Mark = {
    item: syllabus.items[item]!.id,
    slot,
    exercise: exercise.id,
    choices: exercise.choices?.length ?? 0,
    correct,
    verdict,
    echo: slotOnScreen(draft) === slot,
    explained: visit.target !== "test",
    attempt: recordOf(draft.learner, slot).answers + 1,
  };
  const { choices, echo, explained } = mark;
  draft.mind = afterAnswer(draft.mind, { item, slot, exercise: exercise.id, choices, correct, echo, explained, time });
  countAnswer(draft, mark, knownProbability(draft.mind, item, time));
  draft.mark = mark;
  return mark;
}
