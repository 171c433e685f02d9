import type { Exercise } from "../course/model.ts";
import { historyAt } from "../knowledge/beliefs.ts";
import { totalsOf } from "../knowledge/history.ts";
import { shuffled } from "../support/random.ts";
import { entriesOf } from "../support/sparse-array.ts";
import { rounded } from "../support/statistics.ts";
import { DEFAULT_TEST_QUESTIONS } from "../support/tuning.ts";
import { loggedAs, recordDecision } from "./consult.ts";
import type { Draft } from "./draft.ts";
import { quizCommand } from "./question.ts";
import { resultInWords } from "./results.ts";
import { scoreOf } from "./score.ts";
import { solutionOf } from "./set-tests.ts";
import type { OpenTest, Sitting, State, TestPaper } from "./state.ts";
import { answeredIn } from "./state.ts";

/** The open tests that the learner has yet to finish. */
export function testsDue({ classroom, learner }: State): OpenTest[] {
  return classroom.openTests.filter(({ id }) => !learner.testsTaken.some((taken) => taken.id === id));
}

/** One that they have begun comes first. */
export function testDue(state: State): OpenTest | undefined {
  if (state.classroom.openTests.length === 0) return undefined;
  const due = testsDue(state);
  return due.find(({ id }) => id === state.learner.test?.id) ?? due[0];
}

/** A test that the learner asks for covers what they have met or, before that, what is open to them. */
export function ownTest(draft: Draft, questions: number = DEFAULT_TEST_QUESTIONS): TestPaper {
  const { learner, syllabus, seq, random } = draft;
  if (learner.test?.kind === "own") return learner.test;
  const met = [...entriesOf(learner.beliefs.histories)].flatMap(([slot]) => {
    const { lessons, answers } = totalsOf(historyAt(learner.beliefs, slot));
    return lessons + answers > 0 ? (syllabus.itemOf(slot) ?? []) : [];
  });
  const teachable = draft.teachable(met);
  const pool = teachable.length > 0 ? teachable : draft.scope("course");
  const slots = pool.map((item) => syllabus.slots[item]!);
  return { id: seq, kind: "own", slots: shuffled(random, slots).slice(0, questions) };
}

/** Starts the test or carries on with it, and ends the reply with a question or its last words. */
export function sitTest(draft: Draft, { id, kind, slots }: TestPaper): void {
  const { learner, phrases } = draft;
  if (slots.length === 0) {
    draft.done(phrases.inOpenTest);
    return;
  }
  if (learner.test?.id !== id) {
    if (learner.test) endTest(draft, learner.test, false);
    draft.record({ type: "test-paper", paper: { id, kind, slots } });
    draft.say(phrases.testStarts(slots.length));
  }
  const open = draft.visitAt("test");
  if (open) {
    draft.open(open);
    return;
  }
  const test = learner.test!;
  const syllabus = draft.syllabusAt("test");
  const position = test.slots.findIndex((slot, at) => at >= test.position && syllabus.itemOf(slot) !== undefined);
  if (position >= 0) askQuestion(draft, test, position);
  else if (kind === "own") finishOwnTest(draft, test);
  else {
    endTest(draft, test, true);
    draft.done(phrases.testHandedIn, { score: scoreOf(learner, draft.syllabus) });
  }
}

export function finishOwnTest(draft: Draft, test: Sitting): void {
  const { learner, syllabus, phrases } = draft;
  const asked = answeredIn(test);
  endTest(draft, test, asked === test.slots.length);
  const toReview = test.missed.flatMap((slot) => syllabus.itemOf(slot) ?? []);
  const solutions = toReview.map((item) => solutionOf(syllabus.items[item]!));
  const text = asked > 0 ? resultInWords(phrases, test.correct, asked, asked, solutions) : phrases.testEmpty;
  draft.done(text, { score: scoreOf(learner, syllabus) });
}

export function endTest(draft: Draft, test: Sitting, finished: boolean): void {
  const { id, kind, correct, slots } = test;
  const answered = answeredIn(test);
  draft.close("test");
  draft.record({
    type: "test-ended",
    id,
    kind,
    correct,
    answered,
    asked: kind === "own" ? answered : slots.length,
    finished,
  });
}

/** The question that a test asks: naming the item unaided where it can be named, or else the hardest written one. */
export function testExercise(exercises: readonly Exercise[]): Exercise {
  return exercises.find(({ id }) => id === "name") ?? exercises.findLast(({ speak }) => !speak)!;
}

function askQuestion(draft: Draft, { slots }: TestPaper, position: number): void {
  const syllabus = draft.syllabusAt("test");
  const slot = slots[position]!;
  const item = syllabus.itemOf(slot)!;
  const exercise = testExercise(syllabus.exercises(item));
  const { knowledge } = draft.contextOf(draft.serving, syllabus);
  const reasons = { rule: "test", state: { known: rounded(knowledge.known(item)) }, values: {}, exploring: false };
  draft.record({ type: "test-question", position });
  recordDecision(draft, loggedAs(knowledge, { item, action: "quiz", probability: 1, exercise: exercise.id }, reasons));
  const text = `${draft.phrases.testQuestion(position + 1, slots.length)}\n${exercise.text}`;
  const command = quizCommand(draft, syllabus.items[item]!, { ...exercise, text });
  draft.open({
    target: "test",
    command,
    slot,
    decidedAt: draft.seq,
    probability: 1,
    steps: position + 1,
    hears: false,
  });
}
