import { LOCALES } from "../locales/index.ts";
import type { Decision } from "../policy/contract.ts";
import type { Command } from "../protocol/commands.ts";
import { createRandom } from "../support/random.ts";
import { type Draft, type Mark, say, type TestResult } from "./draft.ts";
import { type Act, play } from "./play.ts";
import { isStillValid } from "./question.ts";
import { catchUpWithCourse } from "./score.ts";
import type { Classroom, Learner, Session } from "./state.ts";
import { enrolInStudy, tutorFor, withBeliefs } from "./study.ts";
import { syllabusOf } from "./syllabus.ts";

/** A learner who is silent for this long starts a new session. */
export const SESSION_GAP_MS = 30 * 60_000;
/** A message to the class still reaches someone who arrives this much later. */
const MESSAGE_LIFE_MS = 2 * 3_600_000;

export interface Input {
  /** The event's position in the log. */
  readonly seq: number;
  readonly time: number;
  readonly event: Act;
}

export interface Outcome {
  readonly classroom: Classroom;
  readonly learner: Learner;
  readonly decisions: readonly Decision[];
  readonly commands: readonly Command[];
  readonly policyVersion: number;
  readonly mark?: Mark;
  readonly testResult?: TestResult;
}

/** The whole tutor: state and an event in; new state, decisions and commands out. It changes nothing it is given. */
export function step(classroomBefore: Classroom, learnerBefore: Learner, { seq, time, event }: Input): Outcome {
  const { classroom, learner } = enrolInStudy(classroomBefore, learnerBefore);
  const tutor = tutorFor(classroom, learner);
  const syllabus = syllabusOf(classroom.course);
  const draft: Draft = {
    classroom,
    learner: { ...learner },
    mind: { curriculum: syllabus, policy: tutor.policy, shared: tutor.beliefs, learner: learner.beliefs },
    syllabus,
    phrases: LOCALES[classroom.course.course.phrases].game,
    seq,
    time,
    random: createRandom(classroom.seed, learner.number, learner.events),
    decisions: [],
    commands: [],
    mark: undefined,
    testResult: undefined,
  };
  if (learner.courseVersion !== classroom.course.version) {
    draft.learner.visits = learner.visits.filter((visit) => isStillValid(draft, visit));
    catchUpWithCourse(draft);
  }
  giveNotices(draft);
  play(draft, event);
  if (event.type !== "poll") {
    draft.learner.session = sessionAfter(draft, event);
    draft.learner.lastAt = draft.time;
  }
  draft.learner.beliefs = draft.mind.learner;
  draft.learner.events += 1;
  return {
    classroom: withBeliefs(classroom, learner, draft.mind.shared),
    learner: draft.learner,
    decisions: draft.decisions,
    commands: draft.commands,
    policyVersion: tutor.version,
    mark: draft.mark,
    testResult: draft.testResult,
  };
}

function giveNotices(draft: Draft): void {
  const { learner, phrases } = draft;
  if (!learner.informed) say(draft, phrases.privacy);
  learner.informed = true;
  for (const { id, time, text, learner: addressee } of draft.classroom.messages) {
    if (id <= learner.lastMessage) continue;
    learner.lastMessage = id;
    const isForThem = addressee === undefined ? draft.time - time < MESSAGE_LIFE_MS : addressee === learner.number;
    if (isForThem) say(draft, phrases.message(text));
  }
}

function sessionAfter({ learner: { session, lastAt }, seq, time, mark }: Draft, event: Act): Session {
  const current = session && !session.left && Math.abs(time - lastAt) <= SESSION_GAP_MS ? session : undefined;
  return {
    id: current?.id ?? seq,
    startedAt: current?.startedAt ?? time,
    events: (current?.events ?? 0) + 1,
    answers: (current?.answers ?? 0) + Number(mark !== undefined),
    correct: (current?.correct ?? 0) + Number(mark?.correct === true),
    left: event.type === "leave",
  };
}
