import type { Course } from "../course/model.ts";
import { firstSlots, matchSlots, slotsAfter } from "../course/slots.ts";
import type { Target } from "../course/syllabus.ts";
import { corrected, NEW_CLASS_BELIEFS } from "../knowledge/effects.ts";
import { DEFAULT_POLICY } from "../policy/default/policy.ts";
import type { Policies } from "../policy/policy.ts";
import type { PolicyVersion } from "../policy/stored.ts";
import { problemWith, startingPolicy } from "../policy/stored.ts";
import { lookUp, withEntry } from "../support/sparse-array.ts";
import { fold, unique } from "../support/text.ts";
import { KEPT_MESSAGES } from "../support/tuning.ts";
import { foldObjectName } from "./objects.ts";
import { withTestEnded, withTestSet } from "./set-tests.ts";
import type { AcceptedAnswer, Arm, Classroom, Place, Release, ServingPolicy, Settings, Stamp } from "./state.ts";
import { recordOfStudy, servingOf, withServing } from "./state.ts";
export interface Opening extends PolicyVersion {
  readonly type: "open-class";
  readonly seed: number;
  readonly course: Course;
  readonly release: Release;
}

/**
 * What the log holds besides learners' events: all else that can change a decision. Like facts, instructions are a
 * stored format, and hold the results of any matching or drawing.
 */
export type Instruction =
  | Opening
  | { readonly type: "release"; readonly release: Release }
  | { readonly type: "course"; readonly course: Course; readonly slots: readonly number[] }
  | { readonly type: "seed"; readonly seed: number }
  | ({ readonly type: "promote"; readonly arm?: number } & PolicyVersion)
  | ({ readonly type: "roll-back" } & PolicyVersion)
  | { readonly type: "fit-begun"; readonly arm?: number; readonly events: number }
  | { readonly type: "shadow"; readonly shadow?: PolicyVersion }
  | { readonly type: "settings"; readonly settings: Partial<Settings> }
  | { readonly type: "bind"; readonly object: string; readonly target?: Target }
  | ({ readonly type: "place" } & Place)
  | { readonly type: "unplace"; readonly object: string }
  | ({ readonly type: "accept" | "unaccept"; readonly slot: number } & AcceptedAnswer)
  | { readonly type: "message"; readonly text: string; readonly learner?: number }
  | { readonly type: "start-test"; readonly slots: readonly number[] }
  | { readonly type: "end-test" }
  | {
      readonly type: "start-study";
      readonly arms: readonly (PolicyVersion & { readonly isTrained: boolean })[];
      readonly preTest: boolean;
      readonly testSlots: readonly number[];
    }
  | { readonly type: "open-post-test" }
  | { readonly type: "end-study" }
  /** `keepsStudies` leaves their scores, under no name, in the results of studies that have ended. */
  | { readonly type: "forget"; readonly learner: number; readonly keepsStudies?: boolean }
  | { readonly type: "decline-erasure"; readonly learner: number }
  | { readonly type: "merge"; readonly learner: number; readonly into: number };

/** The learners whose own state an instruction changes. */
export function learnersChangedBy(instruction: Instruction): number[] {
  if (instruction.type === "merge") return [instruction.learner, instruction.into];
  return instruction.type === "forget" || instruction.type === "decline-erasure" ? [instruction.learner] : [];
}

export function courseEdit({ course: { course, slots } }: Classroom, edited: Course): Instruction & { type: "course" } {
  return { type: "course", course: edited, slots: matchSlots(course, slots, edited) };
}

/** The classroom after an instruction. Only "open-class" needs none before it. */
export function applyInstruction(
  before: Classroom | undefined,
  instruction: Instruction,
  { seq, time }: Stamp,
  policies: Policies,
): Classroom {
  const stamp = { seq, time };
  if (instruction.type === "open-class") return openClass(instruction, seq, policies);
  if (!before) throw new Error(`log entry ${seq} belongs to a class that was never opened`);
  const { course, study } = before;

  switch (instruction.type) {
    case "release": {
      const { release } = instruction;
      const fromFiles = unique([...before.fromFiles, ...Object.keys(release.policies)]);
      return { ...before, release, releasedAt: seq, changedAt: seq, fromFiles, fault: undefined };
    }
    case "course": {
      const slots = slotsAfter(course.course, course.slots, instruction.slots);
      return { ...before, course: { version: course.version + 1, course: instruction.course, slots }, changedAt: seq };
    }
    case "seed":
      return { ...before, seed: instruction.seed };
    case "promote": {
      const { arm } = instruction;
      const promoted = withServing(before, arm, startServing(instruction, policies, servingOf(before, arm)));
      return arm === undefined ? { ...promoted, replaced: [...before.replaced, before.live.version] } : promoted;
    }
    case "roll-back":
      return {
        ...before,
        live: startServing(instruction, policies, before.live),
        replaced: before.replaced.slice(0, -1),
      };
    case "fit-begun":
      return withServing(before, instruction.arm, {
        ...servingOf(before, instruction.arm),
        eventsAtLastFit: instruction.events,
      });
    case "shadow":
      return {
        ...before,
        shadow: instruction.shadow && { ...startServing(instruction.shadow, policies), beliefs: NEW_CLASS_BELIEFS },
      };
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
    case "accept":
    case "unaccept": {
      const { type, slot, exercise, answer } = instruction;
      const others = (lookUp(before.accepted, slot) ?? []).filter((other) => !isSameAnswer(other, instruction));
      const answers = type === "accept" ? [...others, { exercise, answer }] : others;
      return { ...before, accepted: withEntry(before.accepted, slot, answers) };
    }
    case "message": {
      const message = { id: seq, time, text: instruction.text, learner: instruction.learner };
      return { ...before, messages: [...before.messages, message].slice(-KEPT_MESSAGES) };
    }
    case "start-test":
      return withTestSet(before, { id: seq, kind: "class", slots: instruction.slots, course }, stamp);
    case "end-test":
      return withTestEnded(before, "class", stamp);
    case "start-study": {
      const { preTest, testSlots } = instruction;
      const arms = instruction.arms.map(({ isTrained, ...version }): Arm => {
        const serving = { ...startServing(version, policies, before.live), events: 0, eventsAtLastFit: 0 };
        return { serving, isTrained, learners: 0 };
      });
      const started = { ...before, study: { id: seq, startedAt: time, arms, testSlots, preTest, course } };
      return preTest ? withTestSet(started, { id: seq, kind: "pre", slots: testSlots, course }, stamp) : started;
    }
    case "open-post-test": {
      if (!study) return before;
      const opened = { ...before, study: { ...study, postTest: stamp } };
      return withTestSet(opened, { id: -study.id, kind: "post", slots: study.testSlots, course: study.course }, stamp);
    }
    case "end-study": {
      if (!study) return before;
      const endedStudies = [...before.endedStudies, recordOfStudy({ ...study, end: stamp })];
      return { ...withTestEnded(before, "study", stamp), study: undefined, endedStudies };
    }
    case "decline-erasure":
      return before;
    case "merge": {
      const messages = before.messages.map((sent) =>
        sent.learner === instruction.learner ? { ...sent, learner: instruction.into } : sent,
      );
      return { ...before, messages, changedAt: seq };
    }
    case "forget": {
      // Blanked and not removed, so that everyone else's messages leave the list when they did before.
      const messages = before.messages.map((sent) =>
        sent.learner === instruction.learner ? { ...sent, text: "" } : sent,
      );
      return { ...before, messages };
    }
  }
}

function openClass(opening: Opening, seq: number, policies: Policies): Classroom {
  const { seed, course, release } = opening;
  return {
    seed,
    course: { version: 1, course, slots: firstSlots(course) },
    release,
    releasedAt: seq,
    changedAt: seq,
    fromFiles: Object.keys(release.policies),
    live: startServing(opening, policies),
    replaced: [],
    shadow: undefined,
    study: undefined,
    endedStudies: [],
    openTests: [],
    endedTests: [],
    settings: { paused: false, consentRequired: false },
    bindings: [],
    accepted: [],
    places: [],
    messages: [],
    fault: undefined,
  };
}

/** It takes over what its predecessor has learnt of the course. */
function startServing(
  { version, policy: stored }: PolicyVersion,
  policies: Policies,
  predecessor?: ServingPolicy,
): ServingPolicy {
  const { name } = stored;
  const problem = problemWith(stored, policies);
  const policy = problem ? startingPolicy(policies.has(name) ? name : DEFAULT_POLICY.name) : stored;
  const { beliefs: online = NEW_CLASS_BELIEFS, events = 0, eventsAtLastFit = 0 } = predecessor ?? {};
  const beliefs = policy.fitted ? corrected(online, policy.fitted) : online;
  // The batch fit has done its work, and is as large as the beliefs.
  const { fitted: _fitted, ...rest } = policy;
  return { version, policy: rest, name, problem, beliefs, learnt: undefined, events, eventsAtLastFit };
}

function without<Named extends { readonly object: string }>(entries: readonly Named[], object: string): Named[] {
  const folded = foldObjectName(object);
  return entries.filter((entry) => foldObjectName(entry.object) !== folded);
}

export function isSameAnswer(first: AcceptedAnswer, second: AcceptedAnswer): boolean {
  return first.exercise === second.exercise && fold(first.answer) === fold(second.answer);
}
