import type { Exercise } from "../course/model.ts";
import { knownProbability } from "../knowledge/learner-model.ts";
import { type Random, shuffled } from "../support/random.ts";
import { entriesOf } from "../support/sparse-array.ts";
import { closeVisit, type Draft, done, type Mark, openVisit, say } from "./draft.ts";
import { quizCommand } from "./question.ts";
import { scoreOf } from "./score.ts";
import type { TestInProgress, TestPaper } from "./state.ts";
import { decisionOf } from "./teaching.ts";

export const DEFAULT_TEST_QUESTIONS = 10;
const REMEMBERED_TESTS = 20;

export function drawQuestions(random: Random, slots: readonly number[], questions: number): number[] {
  return shuffled(random, slots).slice(0, questions);
}

/** The test that the teacher or a study has set and the learner has yet to finish. */
export function testDue({ classroom: { study, test }, learner }: Draft): TestPaper | undefined {
  const isDue = (id: number): boolean => !learner.testsTaken.includes(id);
  // A study's two tests take its id and the negative of it.
  if (study?.postTestOpen && isDue(-study.id)) return { id: -study.id, kind: "post", slots: study.testSlots };
  if (study?.preTest && !study.postTestOpen && isDue(study.id)) {
    return { id: study.id, kind: "pre", slots: study.testSlots };
  }
  return test && isDue(test.id) ? test : undefined;
}

/** A test that the learner asks for covers what they have met or, before that, what is open to them. */
export function ownTest(draft: Draft): TestPaper {
  const { learner, syllabus } = draft;
  if (learner.test?.kind === "own") return learner.test;
  const met = [...entriesOf(learner.records)]
    .map(([slot]) => slot)
    .filter((slot) => syllabus.itemOf(slot) !== undefined);
  const pool = met.length > 0 ? met : syllabus.scope("course", learner.level).map((item) => syllabus.slots[item]!);
  return { id: draft.seq, kind: "own", slots: drawQuestions(draft.random, pool, DEFAULT_TEST_QUESTIONS) };
}

/** Starts the test or carries on with it, and ends the reply with a question or the summary. */
export function sitTest(draft: Draft, paper: TestPaper): void {
  const { learner, syllabus, phrases } = draft;
  if (learner.test?.id !== paper.id) {
    closeVisit(draft, "test");
    learner.test = { id: paper.id, kind: paper.kind, slots: paper.slots, position: 0, correct: 0, missed: [] };
    say(draft, phrases.testStarts(paper.slots.length));
  }
  const open = learner.visits.find(({ target }) => target === "test");
  if (open) {
    openVisit(draft, open);
    return;
  }
  const test = learner.test;
  const position = test.slots.findIndex((slot, at) => at >= test.position && syllabus.itemOf(slot) !== undefined);
  if (position < 0) finishTest(draft, test);
  else askQuestion(draft, { ...test, position });
}

export function countTestAnswer({ learner }: Draft, test: TestInProgress, { correct, slot }: Mark): void {
  const missed = correct ? test.missed : [...test.missed, slot];
  learner.test = { ...test, position: test.position + 1, correct: test.correct + Number(correct), missed };
}

export function finishTest(draft: Draft, { id, kind, correct, missed }: TestInProgress): void {
  const { learner, syllabus, phrases } = draft;
  const asked = correct + missed.length;
  closeVisit(draft, "test");
  learner.test = null;
  if (kind !== "own") learner.testsTaken = [...learner.testsTaken, id].slice(-REMEMBERED_TESTS);
  draft.testResult = { id, kind, correct, asked };
  // A pre-test keeps its solutions to itself, or it would teach the post-test.
  const toReview = (kind === "pre" ? [] : missed)
    .flatMap((slot) => syllabus.itemOf(slot) ?? [])
    .map((item) => `${syllabus.items[item]!.prompt} = ${syllabus.items[item]!.answers[0]}`);
  const lines = [phrases.testOver(correct, asked), ...(toReview.length > 0 ? [phrases.toReview, ...toReview] : [])];
  done(draft, lines.join("\n"), { score: scoreOf(learner, syllabus) });
}

function askQuestion(draft: Draft, test: TestInProgress): void {
  const slot = test.slots[test.position]!;
  const item = draft.syllabus.itemOf(slot)!;
  const exercise = testExercise(draft.syllabus.material.exercises(item));
  const state = { known: knownProbability(draft.mind, item, draft.time) };
  const reasons = { rule: "test", state, values: {}, exploring: false };
  draft.learner.test = test;
  draft.decisions.push(decisionOf(draft, { item, action: "quiz", probability: 1, exercise: exercise.id, reasons }));
  const text = `${draft.phrases.testQuestion(test.position + 1, test.slots.length)}\n${exercise.text}`;
  const command = quizCommand(draft, item, { ...exercise, text });
  const courseVersion = draft.classroom.course.version;
  openVisit(draft, { target: "test", command, slot, courseVersion, steps: test.position + 1, hears: false });
}

/** Naming the item unaided where it can be named; otherwise its hardest written exercise. */
function testExercise(exercises: readonly Exercise[]): Exercise {
  return exercises.find(({ id }) => id === "name") ?? exercises.findLast(({ speak }) => !speak)!;
}
