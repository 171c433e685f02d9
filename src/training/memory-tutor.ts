import { z } from "zod";
import type { Item } from "../course/model.ts";
import type { Policies } from "../policy/policy.ts";
import type { StoredPolicy } from "../policy/stored.ts";
import type { Command } from "../protocol/commands.ts";
import type { TutorEvent } from "../protocol/events.ts";
import { eventSchema } from "../protocol/events.ts";
import { PROTOCOL_LIMITS } from "../protocol/limits.ts";
import { dropOldest, valueAt } from "../support/maps.ts";
import { validated } from "../support/validated.ts";
import type { Outcome } from "../tutor/decide.ts";
import type { Act } from "../tutor/facts.ts";
import type { Given } from "../tutor/input.ts";
import { inputOf } from "../tutor/input.ts";
import type { Instruction } from "../tutor/instructions.ts";
import { School } from "../tutor/school.ts";
import type { Classroom } from "../tutor/state.ts";
import type { TrainingInput } from "./input.ts";
import type { Turn } from "./log.ts";
import { turnOf } from "./log.ts";
import { train } from "./train.ts";

export interface Tutor {
  /** As `check` prints them, in order. */
  readonly items: readonly Item[];
  /** Takes an event and the time in milliseconds since 1970, and gives the reply's commands. */
  send(event: TutorEvent, time: number): Command[];
  /** Fits a policy to all that has been sent, and puts it live if it passes the gate. */
  train(): { promoted: boolean; reason: string };
  /** The latest failure of your policy, and how many steps the default has served in its place. */
  readonly fault: Classroom["fault"];
}

const CLASS = "main";
/** The range of a Date. */
const timeSchema = z.number().min(-8.64e15).max(8.64e15);

/** What `createTutor` gives, with the handles that simulations need besides. */
export class MemoryTutor implements Tutor {
  readonly turns: Turn[] = [];
  readonly #school: School;
  /** Each learner's number, and the replies to their latest events. */
  readonly #learners = new Map<string, { readonly number: number; readonly replies: Map<string, string> }>();
  #seq: number;

  constructor(classroom: Classroom, policies: Policies) {
    this.#school = new School(policies);
    this.#school.classrooms.set(CLASS, classroom);
    this.#seq = classroom.changedAt + classroom.live.events;
  }

  get classroom(): Classroom {
    return this.#school.classrooms.get(CLASS)!;
  }

  get items(): readonly Item[] {
    return this.classroom.course.course.items;
  }

  get fault(): Classroom["fault"] {
    return this.classroom.fault;
  }

  get trainingInput(): TrainingInput {
    return { classroom: this.classroom, turns: this.turns, policies: this.#school.policies };
  }

  send(sent: TutorEvent, time: number): Command[] {
    const event = validated(eventSchema, sent, "bad_event");
    validated(timeSchema, time, "bad_time", ["time"]);
    const { number, replies } = valueAt(this.#learners, event.learner, () => ({
      number: this.#learners.size + 1,
      replies: new Map<string, string>(),
    }));
    // As text, so that a caller who changes a command changes nothing that the tutor keeps.
    const reply = valueAt(replies, event.id, () => {
      const { act, given } = inputOf(this.classroom, event, { seq: 0, time });
      return JSON.stringify(this.serve(number, time, act, given).commands);
    });
    dropOldest(replies, PROTOCOL_LIMITS.rememberedEvents);
    return JSON.parse(reply);
  }

  serve(learner: number, time: number, act: Act, given?: Given): Outcome {
    const outcome = this.#school.serve(CLASS, learner, { seq: ++this.#seq, time, act, given });
    this.turns.push(turnOf(outcome.step));
    return outcome;
  }

  train(): { promoted: boolean; reason: string } {
    this.instruct({ type: "fit-begun", events: this.classroom.live.events });
    const { promoted, reason, candidate } = train(this.trainingInput);
    if (promoted) this.promote(candidate!);
    return { promoted, reason };
  }

  promote(policy: StoredPolicy): void {
    this.instruct({ type: "promote", version: this.classroom.live.version + 1, policy });
  }

  instruct(instruction: Instruction): void {
    this.#school.fold({ classId: CLASS, seq: ++this.#seq, time: 0, instruction });
  }
}
