import type { Exercise, Grade, Item } from "../course/model.ts";
import type { Syllabus } from "../course/syllabus.ts";
import { historyAt } from "../knowledge/beliefs.ts";
import { totalsOf } from "../knowledge/history.ts";
import type { CommandOf } from "../protocol/commands.ts";
import type { Hearing } from "../protocol/events.ts";
import { shuffled } from "../support/random.ts";
import { lookUp } from "../support/sparse-array.ts";
import { ON_SCREEN_MS } from "../support/tuning.ts";
import type { Draft } from "./draft.ts";
import type { Mark } from "./facts.ts";
import type { Given } from "./input.ts";
import { reward } from "./score.ts";
import type { Visit } from "./state.ts";

export function slotOnScreen({ learner, time }: Draft): number | undefined {
  return learner.shown && Math.abs(time - learner.shown.time) < ON_SCREEN_MS ? learner.shown.slot : undefined;
}

export function quizCommand(draft: Draft, item: Item, exercise: Exercise): CommandOf<"quiz"> {
  const { choices, keepOrder, speak, picture, audio } = exercise;
  const command: CommandOf<"quiz"> = {
    id: draft.nextCommandId(),
    type: "quiz",
    text: exercise.text,
    item: item.id,
    exercise: exercise.id,
  };
  if (choices) command.choices = keepOrder ? [...choices] : shuffled(draft.random, choices);
  if (speak) command.speak = speak;
  if (picture) command.picture = picture;
  if (audio) command.audio = audio;
  return command;
}

/** Whether a client can put a question to its learner. Only one that has `speak` depends on sound. */
export function canPlay(hears: Hearing, { speak, audio }: Pick<Exercise, "speak" | "audio">): boolean {
  return !speak || hears === true || (hears === "recordings" && audio !== undefined);
}

/** False when the course or the code has lost the item, or no longer asks or teaches what the learner was shown. */
export function stillExists(syllabus: Syllabus, { slot, command }: Visit): boolean {
  const item = syllabus.itemOf(slot);
  if (item === undefined) return false;
  if (command.type === "teach") return syllabus.activities(item).some(({ text }) => text === command.text);
  const exercise = syllabus.exercise(item, command.exercise);
  if (!exercise || !command.text.endsWith(exercise.text)) return false;
  return command.choices?.some((choice) => syllabus.mark(item, exercise, choice, []).correct) ?? true;
}

/** Marks the answer to an open question, and gives what it earns. */
export function markAnswer(
  draft: Draft,
  { slot, target, decidedAt, probability }: Visit,
  exercise: Exercise,
  given: Given,
): Grade {
  const { learner } = draft;
  const syllabus = draft.syllabusAt(target);
  const item = syllabus.itemOf(slot)!;
  const accepted = (lookUp(draft.classroom.accepted, slot) ?? []).flatMap((each) =>
    each.exercise === exercise.id ? each.answer : [],
  );
  const grade = typeof given === "string" ? syllabus.mark(item, exercise, given, accepted) : given;
  const mark: Mark = {
    type: "marked",
    item: syllabus.items[item]!.id,
    slot,
    exercise: exercise.id,
    choices: exercise.choices?.length ?? 0,
    correct: grade.correct,
    verdict: grade.verdict,
    echo: slotOnScreen(draft) === slot,
    explained: target !== "test",
    attempt: totalsOf(historyAt(learner.beliefs, slot)).answers + 1,
    decidedAt,
    probability,
    deferred: (target === "test" && learner.test!.kind !== "own") || undefined,
  };
  draft.record(mark);
  if (!mark.deferred) reward(draft, mark);
  return grade;
}
