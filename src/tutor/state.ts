import type { CourseVersion, Target } from "../course/syllabus.ts";
import type { LearnerBeliefs } from "../knowledge/beliefs.ts";
import { NEW_LEARNER_BELIEFS } from "../knowledge/beliefs.ts";
import type { ClassBeliefs } from "../knowledge/effects.ts";
import type { Answer } from "../knowledge/history.ts";
import type { PolicyVersion } from "../policy/stored.ts";
import type { CommandOf } from "../protocol/commands.ts";
import type { Hearing } from "../protocol/events.ts";
import { type BitSet, hasBit } from "../support/bit-set.ts";
import type { SparseArray } from "../support/sparse-array.ts";
// All state is immutable: keeping a reference is a snapshot, and dropping one is a rollback. Only apply.ts and
// instructions.ts make new state, and only from what the log holds.

export interface State {
  readonly classroom: Classroom;
  readonly learner: Learner;
}

/** The code that decides: this package's, and that of each policy from a file, by name. */
export interface Release {
  readonly code: string;
  readonly policies: Readonly<Record<string, string>>;
}

/** A version at work, with what it has learnt online. */
export interface ServingPolicy extends PolicyVersion {
  /** The stored version's name. Where `problem` says why that cannot serve, `policy` is a starting one in its place. */
  readonly name: string;
  readonly problem: string | undefined;
  readonly beliefs: ClassBeliefs;
  readonly learnt: unknown;
  /** The events that it is fitted to: an arm's own, or else all of the class's. */
  readonly events: number;
  readonly eventsAtLastFit: number;
}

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

/** A test that the teacher or a study has set for everyone. A study's two take its id and the negative of it. */
export interface SetTest extends TestPaper {
  readonly startedAt: number;
}

export interface OpenTest extends SetTest {
  /** Its questions are asked and marked from the course that it was set from, whatever has replaced that since. */
  readonly course: CourseVersion;
}

export interface EndedTest extends SetTest {
  readonly endedAt: number;
  /** By slot. */
  readonly solutions: Readonly<Record<number, string>>;
}

export interface AcceptedAnswer {
  readonly exercise: string;
  readonly answer: string;
}

/** Where and when something stands in the log. */
export interface Stamp {
  readonly seq: number;
  readonly time: number;
}

/** A study as it was set up, and how far it has got. */
export interface StudyRecord {
  readonly id: number;
  readonly startedAt: number;
  /** The version that serves each arm, or served it last. */
  readonly arms: readonly { readonly version: number; readonly policy: string }[];
  readonly preTest: boolean;
  readonly testSlots: readonly number[];
  readonly postTest?: Stamp;
  readonly end?: Stamp;
}

export interface Arm {
  /** It learns from its own learners alone. */
  readonly serving: ServingPolicy;
  /** False for a stored version, which stays as it is. */
  readonly isTrained: boolean;
  readonly learners: number;
}

export interface Study extends Omit<StudyRecord, "arms"> {
  readonly arms: readonly Arm[];
  /** The course that its tests were set from. */
  readonly course: CourseVersion;
}

export interface PolicyFault {
  readonly policy: string;
  readonly message: string;
}

export interface Classroom {
  readonly seed: number;
  readonly course: CourseVersion;
  readonly release: Release;
  /** The log positions of the latest change of release, and of anything that learners have to catch up with. */
  readonly releasedAt: number;
  readonly changedAt: number;
  /** The names of all the policies that have ever come from a file. */
  readonly fromFiles: readonly string[];
  readonly live: ServingPolicy;
  /** The versions that rolling back returns to, the next one last. */
  readonly replaced: readonly number[];
  readonly shadow: ServingPolicy | undefined;
  readonly study: Study | undefined;
  readonly endedStudies: readonly StudyRecord[];
  /** A study's comes before the class's. */
  readonly openTests: readonly OpenTest[];
  readonly endedTests: readonly EndedTest[];
  readonly settings: Settings;
  /** Objects that the teacher has bound, by their folded names. */
  readonly bindings: readonly { readonly object: string; readonly target: Target }[];
  /** Answers that the teacher has accepted, by slot. */
  readonly accepted: SparseArray<readonly AcceptedAnswer[]>;
  /** Objects that have said where they are. */
  readonly places: readonly Place[];
  readonly messages: readonly Message[];
  /** The latest failure of a policy under this release, and how many there have been. */
  readonly fault: (PolicyFault & { readonly count: number }) | undefined;
}

/** A lesson or a question that waits for the learner. */
export interface Visit {
  readonly target: Target | "test";
  readonly command: CommandOf<"teach" | "quiz">;
  readonly slot: number;
  /** The log position of the decision that it came from, and that decision's probability. */
  readonly decidedAt: number;
  readonly probability: number;
  /** Lessons and quizzes given since the touch. */
  readonly steps: number;
  readonly hears: Hearing;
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

/** One learner's go at a test. */
export interface Sitting extends TestPaper {
  readonly position: number;
  readonly correct: number;
  readonly missed: readonly number[];
  /** Answers that have earned nothing yet, since points would tell which were right. */
  readonly deferred: readonly Pick<Answer, "slot" | "correct" | "choices">[];
  /** Whether the learner has been given its result. */
  readonly told: boolean;
}

export interface Assignment {
  readonly study: number;
  readonly arm: number;
  /** The log position of the learner's first event in the study, and how many they have had in it. */
  readonly joinedSeq: number;
  readonly events: number;
}

/** A learner is a number here. Who they are is kept apart, so that it can be erased. */
export interface Learner {
  readonly number: number;
  readonly beliefs: LearnerBeliefs;
  /** The slots of the items that are mastered. */
  readonly badges: BitSet;
  /** What policies have noted about the learner. */
  readonly notes: readonly { readonly policy: string; readonly note: readonly number[] }[];
  /** Latest first. */
  readonly visits: readonly Visit[];
  /** The item whose solution was shown last. */
  readonly shown: { readonly slot: number; readonly time: number } | null;
  readonly session: Session | null;
  readonly test: Sitting | null;
  /** The latest set tests that the learner is done with. */
  readonly testsTaken: readonly Sitting[];
  readonly assignment: Assignment | null;
  readonly points: number;
  readonly answers: number;
  readonly correct: number;
  readonly wrongInARow: number;
  /** The slots of the last few of those wrong answers, latest first. */
  readonly missed: readonly number[];
  /** The badges of items in `courseVersion`. */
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
  /** The log positions of their latest event and their latest touch; 0 before the first. */
  readonly lastSeq: number;
  readonly lastTouch: number;
  /** That of the latest merge into this record, or 0. */
  readonly mergedAt: number;
}

export function newLearner(number: number): Learner {
  return {
    number,
    beliefs: NEW_LEARNER_BELIEFS,
    badges: [],
    notes: [],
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
    missed: [],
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
    lastSeq: 0,
    lastTouch: 0,
    mergedAt: 0,
  };
}

/** The learner's arm of the running study, if they have one. */
export function armOf({ classroom: { study }, learner: { assignment } }: State): number | undefined {
  return study && assignment?.study === study.id ? assignment.arm : undefined;
}

/** What serves an arm or, with none, the class. */
export function servingOf({ study, live }: Classroom, arm: number | undefined): ServingPolicy {
  return arm === undefined ? live : study!.arms[arm]!.serving;
}

export function withServing(classroom: Classroom, arm: number | undefined, serving: ServingPolicy): Classroom {
  if (arm === undefined) return { ...classroom, live: serving };
  const study = classroom.study!;
  return { ...classroom, study: { ...study, arms: study.arms.with(arm, { ...study.arms[arm]!, serving }) } };
}

export function recordOfStudy({ arms, course: _course, ...study }: Study): StudyRecord {
  return { ...study, arms: arms.map(({ serving: { version, name } }) => ({ version, policy: name })) };
}

export function classTestOf({ openTests }: Classroom): OpenTest | undefined {
  return openTests.find(({ kind }) => kind === "class");
}

export function answeredIn({ correct, missed }: Sitting): number {
  return correct + missed.length;
}

/** Badges outlast an item's leaving the course, in case it comes back. */
export function masteredIn({ slots }: CourseVersion, badges: BitSet): number {
  return badges.length === 0 ? 0 : slots.ofItem.filter((slot) => hasBit(badges, slot)).length;
}
