import type { Course } from "../course/model.ts";
import type { Slots } from "../course/slots.ts";
import { type ClassBeliefs, type LearnerBeliefs, NEW_LEARNER_BELIEFS } from "../knowledge/learner-model.ts";
import type { Policy } from "../policy/policy.ts";
import type { CommandOf } from "../protocol/commands.ts";
import type { SparseArray } from "../support/sparse-array.ts";

// All state is immutable plain JSON: keeping a reference is a snapshot, and dropping one is a rollback.

export interface CourseVersion {
  readonly version: number;
  readonly course: Course;
  readonly slots: Slots;
}

export interface PolicyVersion {
  readonly version: number;
  readonly policy: Policy;
}

/** A policy at work, with what it has learnt online. */
export interface Tutor extends PolicyVersion {
  readonly beliefs: ClassBeliefs;
}

/** What an object serves: the whole course, a topic, or items by slot. */
export type Target = "course" | `topic:${string}` | `item:${string}`;

export interface Settings {
  readonly paused: boolean;
  readonly consentRequired: boolean;
}

export interface Message {
  readonly id: number;
  readonly time: number;
  readonly text: string;
  /** Absent for the whole class. */
  readonly learner?: number;
}

export interface Place {
  readonly object: string;
  readonly place: string;
}

export interface TestPaper {
  readonly id: number;
  readonly kind: "own" | "class" | "pre" | "post";
  readonly slots: readonly number[];
}

export interface Study {
  readonly id: number;
  /** Each arm learns from its own learners alone. */
  readonly arms: readonly Tutor[];
  /** Arms in the order that newcomers get them: a shuffled block, so that arms stay the same size. */
  readonly waitingArms: readonly number[];
  readonly testSlots: readonly number[];
  readonly preTest: boolean;
  readonly postTestOpen: boolean;
}

export interface Classroom {
  readonly seed: number;
  readonly course: CourseVersion;
  readonly live: Tutor;
  readonly shadow?: PolicyVersion;
  readonly study?: Study;
  /** The test that the teacher has set for everyone. */
  readonly test?: TestPaper;
  readonly settings: Settings;
  /** Objects that the teacher has bound, by their folded names. */
  readonly bindings: readonly { readonly object: string; readonly target: Target }[];
  /** Answers that the teacher has accepted, by slot. */
  readonly accepted: SparseArray<readonly string[]>;
  /** Objects that have said where they are. */
  readonly places: readonly Place[];
  readonly messages: readonly Message[];
  /** Events stepped so far. */
  readonly turns: number;
}

/** A lesson or a question that waits for the learner. */
export interface Visit {
  readonly target: Target | "test";
  readonly command: CommandOf<"teach" | "quiz">;
  readonly slot: number;
  readonly courseVersion: number;
  /** Lessons and quizzes given since the touch. */
  readonly steps: number;
  readonly hears: boolean;
}

export interface ItemRecord {
  readonly lessons: number;
  readonly answers: number;
  readonly correct: number;
  readonly mastered: boolean;
}

export interface Session {
  /** The log position of its first event. */
  readonly id: number;
  readonly startedAt: number;
  readonly events: number;
  readonly answers: number;
  readonly correct: number;
  readonly left: boolean;
}

export interface TestInProgress extends TestPaper {
  readonly position: number;
  readonly correct: number;
  readonly missed: readonly number[];
}

/** A learner is a number here. Who they are is kept apart, so that it can be erased. */
export interface Learner {
  readonly number: number;
  readonly beliefs: LearnerBeliefs;
  readonly records: SparseArray<ItemRecord>;
  /** Latest first. */
  readonly visits: readonly Visit[];
  /** The item whose solution was shown last. */
  readonly shown: { readonly slot: number; readonly time: number } | null;
  readonly session: Session | null;
  readonly test: TestInProgress | null;
  /** Ids of the latest set tests that the learner has finished. */
  readonly testsTaken: readonly number[];
  readonly assignment: { readonly study: number; readonly arm: number } | null;
  readonly points: number;
  readonly answers: number;
  readonly correct: number;
  readonly wrongInARow: number;
  /** Counted against `courseVersion`. */
  readonly mastered: number;
  readonly courseVersion: number;
  readonly level: number;
  readonly informed: boolean;
  readonly consented: boolean;
  readonly askedToBeErased: boolean;
  readonly lastMessage: number;
  readonly events: number;
  readonly commands: number;
  readonly lastAt: number;
}

export function newLearner(number: number): Learner {
  return {
    number,
    beliefs: NEW_LEARNER_BELIEFS,
    records: [],
    visits: [],
    shown: null,
    session: null,
    test: null,
    testsTaken: [],
    assignment: null,
    points: 0,
    answers: 0,
    correct: 0,
    wrongInARow: 0,
    mastered: 0,
    courseVersion: 0,
    level: 0,
    informed: false,
    consented: false,
    askedToBeErased: false,
    lastMessage: 0,
    events: 0,
    commands: 0,
    lastAt: 0,
  };
}
