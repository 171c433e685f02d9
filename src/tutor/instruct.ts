import type { Course } from "../course/model.ts";
import { carrySlots } from "../course/slots.ts";
import { adoptPolicy, NEW_CLASS_BELIEFS } from "../knowledge/learner-model.ts";
import { createRandom } from "../support/random.ts";
import { lookUp, withEntry } from "../support/sparse-array.ts";
import { foldObjectName } from "./objects.ts";
import type { Classroom, Place, PolicyVersion, Settings, Target, Tutor } from "./state.ts";
import { drawQuestions } from "./testing.ts";

/** Messages kept for learners who have yet to see them. */
const KEPT_MESSAGES = 100;

export interface Opening extends PolicyVersion {
  readonly type: "open-class";
  readonly seed: number;
  readonly course: Course;
}

/** Everything besides learners' events that can change a decision. Each is logged, so that replay stays exact. */
export type Instruction =
  | Opening
  | { readonly type: "course"; readonly course: Course }
  | { readonly type: "seed"; readonly seed: number }
  | ({ readonly type: "promote" } & PolicyVersion)
  | { readonly type: "shadow"; readonly shadow?: PolicyVersion }
  | { readonly type: "settings"; readonly settings: Partial<Settings> }
  | { readonly type: "bind"; readonly object: string; readonly target?: Target }
  | ({ readonly type: "place" } & Place)
  | { readonly type: "unplace"; readonly object: string }
  | { readonly type: "accept"; readonly slot: number; readonly answer: string }
  | { readonly type: "message"; readonly text: string; readonly learner?: number }
  | { readonly type: "start-test"; readonly questions: number }
  | { readonly type: "end-test" }
  | {
      readonly type: "start-study";
      readonly arms: readonly PolicyVersion[];
      readonly preTest: boolean;
      readonly questions: number;
    }
  | { readonly type: "open-post-test" }
  | { readonly type: "end-study" }
  | { readonly type: "forget"; readonly learner: number };

/** Where and when an instruction stands in the log. */
export interface Stamp {
  readonly seq: number;
  readonly time: number;
}

/** The classroom after an instruction. Only "open-class" needs none before it. */
export function instruct(before: Classroom | undefined, instruction: Instruction, { seq, time }: Stamp): Classroom {
  if (instruction.type === "open-class") return openClass(instruction);
  if (!before) throw new Error(`log entry ${seq} belongs to a class that was never opened`);
  const { course, study } = before;
  const drawTest = (questions: number): number[] =>
    drawQuestions(createRandom(before.seed, seq), course.slots.ofItem, questions);

  switch (instruction.type) {
    case "course": {
      const slots = carrySlots(course.slots, course.course, instruction.course);
      return { ...before, course: { version: course.version + 1, course: instruction.course, slots } };
    }
    case "seed":
      return { ...before, seed: instruction.seed };
    case "promote":
      return { ...before, live: tutorOf(instruction, before.live) };
    case "shadow":
      return { ...before, shadow: instruction.shadow };
    case "settings":
      return { ...before, settings: { ...before.settings, ...instruction.settings } };
    case "bind": {
      const { object, target } = instruction;
      const others = without(before.bindings, object);
      return { ...before, bindings: target ? [...others, { object: foldObjectName(object), target }] : others };
    }
    case "place": {
      const { object, place } = instruction;
      return { ...before, places: [...without(before.places, object), { object, place }] };
    }
    case "unplace":
      return { ...before, places: without(before.places, instruction.object) };
    case "accept": {
      const answers = [...(lookUp(before.accepted, instruction.slot) ?? []), instruction.answer];
      return { ...before, accepted: withEntry(before.accepted, instruction.slot, answers) };
    }
    case "message": {
      const message = { id: seq, time, text: instruction.text, learner: instruction.learner };
      return { ...before, messages: [...before.messages, message].slice(-KEPT_MESSAGES) };
    }
    case "start-test":
      return { ...before, test: { id: seq, kind: "class", slots: drawTest(instruction.questions) } };
    case "end-test":
      return { ...before, test: undefined };
    case "start-study": {
      const arms = instruction.arms.map((arm) => tutorOf(arm, before.live));
      const { preTest, questions } = instruction;
      const testSlots = drawTest(questions);
      return { ...before, study: { id: seq, arms, waitingArms: [], testSlots, preTest, postTestOpen: false } };
    }
    case "open-post-test":
      return { ...before, study: study && { ...study, postTestOpen: true } };
    case "end-study":
      return { ...before, study: undefined };
    case "forget": {
      // Blanked and not removed, so that everyone else's messages leave the list when they did before.
      const messages = before.messages.map((sent) =>
        sent.learner === instruction.learner ? { ...sent, text: "" } : sent,
      );
      return { ...before, messages };
    }
  }
}

function openClass({ seed, course, version, policy }: Opening): Classroom {
  return {
    seed,
    course: { version: 1, course, slots: carrySlots(undefined, undefined, course) },
    live: tutorOf({ version, policy }),
    settings: { paused: false, consentRequired: false },
    bindings: [],
    accepted: [],
    places: [],
    messages: [],
    turns: 0,
  };
}

function tutorOf({ version, policy }: PolicyVersion, predecessor?: Tutor): Tutor {
  return { version, policy, beliefs: adoptPolicy(predecessor?.beliefs ?? NEW_CLASS_BELIEFS, policy) };
}

function without<Entry extends { readonly object: string }>(entries: readonly Entry[], object: string): Entry[] {
  const folded = foldObjectName(object);
  return entries.filter((entry) => foldObjectName(entry.object) !== folded);
}
