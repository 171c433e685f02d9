import type { Target } from "../course/syllabus.ts";
import type { Situation } from "../policy/policy.ts";
import type { CommandOf } from "../protocol/commands.ts";
import type { Hearing } from "../protocol/events.ts";
import { consult } from "./consult.ts";
import type { Draft } from "./draft.ts";
import { sendOnward } from "./guide.ts";
import { quizCommand, slotOnScreen } from "./question.ts";
import { missingForNextLevel, openNextLevel } from "./score.ts";
/** Where the learner is, and how far they have got there. */
export interface Position {
  readonly target: Target;
  readonly hears: Hearing;
  readonly current?: number;
  readonly steps: number;
}

/** Asks the policy what comes next at an object, and ends the reply with it. */
export function carryOn(draft: Draft, position: Position): void {
  const { target, hears, steps } = position;
  const { syllabus } = draft;
  draft.close(target);
  const scope = draft.scope(target);
  if (scope.length === 0) {
    turnAway(draft, target);
    return;
  }
  const { action, slot, probability, activity, exercise } = consult(draft, situationOf(draft, position, scope), hears);
  const item = syllabus.itemOf(slot)!;
  if (action === "move_on") {
    // The policy has nothing left to do in the open levels, so mastery need not be proved again.
    if (target === "course" && !draft.withheld && openNextLevel(draft)) carryOn(draft, { target, hears, steps: 0 });
    else sendOnward(draft, draft.phrases.finishedHere, item);
    return;
  }
  const command =
    action === "teach"
      ? teachCommand(draft, item, activity!)
      : quizCommand(draft, syllabus.items[item]!, syllabus.exercise(item, exercise!)!);
  draft.open({ target, command, slot, decidedAt: draft.seq, probability, steps: steps + 1, hears });
}

function situationOf(draft: Draft, { target, hears, current, steps }: Position, scope: readonly number[]): Situation {
  const shown = slotOnScreen(draft);
  return {
    scope,
    station: target.startsWith("item:"),
    current,
    stepsHere: steps,
    onScreen: shown === undefined ? undefined : draft.syllabus.itemOf(shown),
    hears: hears === true,
  };
}

function teachCommand(draft: Draft, item: number, activity: string): CommandOf<"teach"> {
  const { syllabus } = draft;
  const { text, speak, link, sound, picture, audio } = syllabus.activities(item).find(({ id }) => id === activity)!;
  const command: CommandOf<"teach"> = {
    id: draft.nextCommandId(),
    type: "teach",
    text,
    item: syllabus.items[item]!.id,
    activity,
  };
  if (speak) command.speak = speak;
  if (link) command.link = link;
  if (sound) command.sound = sound;
  if (picture) command.picture = picture;
  if (audio) command.audio = audio;
  return command;
}

function turnAway(draft: Draft, target: Target): void {
  const levels = draft.syllabus.scope(target).map((item) => draft.syllabus.items[item]!.level);
  if (levels.some((level) => level <= draft.learner.level)) draft.say(draft.phrases.inOpenTest);
  else if (levels.length > 0)
    draft.say(draft.phrases.locked(Math.min(...levels), Math.max(1, missingForNextLevel(draft))));
  sendOnward(draft, "");
}
