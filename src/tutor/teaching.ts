import type { Activity } from "../course/model.ts";
import { afterLesson } from "../knowledge/learner-model.ts";
import type { Decision, Move, Situation } from "../policy/contract.ts";
import { chooseMoves } from "../policy/default/sequence.ts";
import type { CommandOf } from "../protocol/commands.ts";
import { createRandom } from "../support/random.ts";
import { closeVisit, type Draft, nextCommandId, openVisit, say } from "./draft.ts";
import { sendOnward } from "./guide.ts";
import { findExercise, quizCommand, slotOnScreen } from "./question.ts";
import { countLesson, missingForNextLevel, openNextLevel } from "./score.ts";
import type { Target } from "./state.ts";

/** Where the learner is, and how far they have got there. */
export interface Position {
  readonly target: Target;
  readonly hears: boolean;
  readonly current?: number;
  readonly steps: number;
}

/** Asks the policy what comes next at an object, and ends the reply with it. */
export function carryOn(draft: Draft, position: Position): void {
  const { target, hears, steps } = position;
  const { syllabus } = draft;
  closeVisit(draft, target);
  const scope = syllabus.scope(target, draft.learner.level);
  if (scope.length === 0) {
    turnAway(draft, target);
    return;
  }
  const move = decide(draft, situationOf(draft, position, scope));
  if (move.action === "move_on") {
    // The policy has nothing left to do in the open levels, so mastery need not be proved again.
    if (target === "course" && openNextLevel(draft)) carryOn(draft, { target, hears, steps: 0 });
    else sendOnward(draft, draft.phrases.finishedHere, move.item);
    return;
  }
  const command =
    move.action === "teach"
      ? giveLesson(draft, move.item, activityOf(draft, move)!)
      : quizCommand(draft, move.item, findExercise(draft, move.item, move.exercise)!);
  const courseVersion = draft.classroom.course.version;
  openVisit(draft, { target, command, slot: syllabus.slots[move.item]!, courseVersion, steps: steps + 1, hears });
}

function situationOf(draft: Draft, { target, hears, current, steps }: Position, scope: readonly number[]): Situation {
  const shown = slotOnScreen(draft);
  return {
    scope,
    station: target.startsWith("item:"),
    current,
    stepsHere: steps,
    onScreen: shown === undefined ? undefined : draft.syllabus.itemOf(shown),
    hears,
    time: draft.time,
  };
}

/** Logs the policy's moves and returns the last, which is the one that the learner sees. */
function decide(draft: Draft, situation: Situation): Move {
  const shadow = shadowOf(draft, situation);
  const { mind, moves } = chooseMoves(draft.mind, situation, draft.random);
  draft.mind = mind;
  for (const move of moves) {
    const decision = decisionOf(draft, move);
    draft.decisions.push(shadow && move === moves[0] ? { ...decision, shadow } : decision);
  }
  return moves.at(-1)!;
}

export function decisionOf(draft: Draft, move: Move): Decision {
  const { items, slots } = draft.syllabus;
  const { item, action, probability, activity, activityProbability, exercise, reasons } = move;
  const alsoTeaches = activityOf(draft, move)?.alsoTeaches?.map((other) => slots[other]!);
  const [id, slot] = [items[item]!.id, slots[item]!];
  return { item: id, slot, action, probability, activity, activityProbability, exercise, alsoTeaches, reasons };
}

function shadowOf({ classroom, mind, syllabus, seq }: Draft, situation: Situation): Decision["shadow"] {
  if (!classroom.shadow) return undefined;
  // Its own draws, so that a shadow never changes what the learner gets.
  const random = createRandom(classroom.seed, seq);
  const move = chooseMoves({ ...mind, policy: classroom.shadow.policy }, situation, random).moves[0]!;
  return { policy: classroom.shadow.version, item: syllabus.items[move.item]!.id, action: move.action };
}

function activityOf({ syllabus }: Draft, { item, activity }: Move): Activity | undefined {
  return activity === undefined ? undefined : syllabus.material.activities(item).find(({ id }) => id === activity);
}

function giveLesson(draft: Draft, item: number, { id, text, speak, link, sound }: Activity): CommandOf<"teach"> {
  draft.mind = afterLesson(draft.mind, { item, activity: id, time: draft.time });
  countLesson(draft, draft.syllabus.slots[item]!);
  const command: CommandOf<"teach"> = {
    id: nextCommandId(draft),
    type: "teach",
    text,
    item: draft.syllabus.items[item]!.id,
    activity: id,
  };
  if (speak) command.speak = speak;
  if (link) command.link = link;
  if (sound) command.sound = sound;
  return command;
}

function turnAway(draft: Draft, target: Target): void {
  const levels = draft.syllabus.everyItem(target).map((item) => draft.syllabus.items[item]!.level);
  if (levels.length > 0) say(draft, draft.phrases.locked(Math.min(...levels), Math.max(1, missingForNextLevel(draft))));
  sendOnward(draft, "");
}
