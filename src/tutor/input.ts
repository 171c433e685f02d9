import type { Grade } from "../course/model.ts";
import type { TutorEvent } from "../protocol/events.ts";
import type { Act } from "./facts.ts";
import { targetOf } from "./objects.ts";
import type { Classroom, Stamp } from "./state.ts";
/** What the learner typed or, where that is not at hand, the grade that it got. */
export type Given = string | Grade;

export interface Input extends Stamp {
  readonly act: Act;
  readonly given?: Given;
}

type Anonymous<Event> = Event extends unknown ? Omit<Event, "id" | "learner" | "name" | "code"> : never;

/** An event without who sent it. */
export type AnonymousEvent = Anonymous<TutorEvent>;

const COMMAND_ID = /^\d{1,12}-\d{1,12}$/;

/** Parts an event into what may be kept for good and what the learner typed. */
export function inputOf(classroom: Classroom, event: AnonymousEvent, { seq, time }: Stamp, isGuest = false): Input {
  const { type, object, hears, command, text } = event as Omit<Act, "target"> & { object?: string; text?: string };
  const target = object === undefined ? undefined : (targetOf(classroom, object) ?? "course");
  const act: Act = {
    type,
    target,
    hears,
    // Anything else was never a command's id, and may be someone's name.
    command: command !== undefined && COMMAND_ID.test(command) ? command : undefined,
    guest: (isGuest && classroom.openTests.length > 0) || undefined,
  };
  return { seq, time, act, given: text };
}
