import type { Exercise } from "../course/model.ts";
import { historyAt } from "../knowledge/beliefs.ts";
import { totalsOf } from "../knowledge/history.ts";
import { createRandom, shuffled } from "../support/random.ts";
import { entriesOf } from "../support/sparse-array.ts";
import { rounded } from "../support/statistics.ts";
import { DEFAULT_TEST_QUESTIONS } from "../support/tuning.ts";
import { loggedAs, recordDecision } from "./consult.ts";
import type { Draft } from "./draft.ts";
import { quizCommand } from "./question.ts";
import { scoreOf } from "./score.ts";
import type { Classroom, State, TestInProgress, TestPaper } from "./state.ts";
/** The slots of a test that is set at log position `seq`. */
export function drawTest({ seed, course }: Classroom, seq: number, questions: number): number[] {
  return shuffled(createRandom(seed, seq), course.slots.ofItem).slice(0, questions);
}

/** The test that the teacher or a study has set and the learner has yet to finish. */
export function testDue({ classroom: { study, test }, learner }: State): TestPaper | undefined {
  const isDue = (id: number): boolean => !learner.testsTaken.includes(id);
  // A study's two tests take its id and the negative of it.
  if (study?.postTest && isDue(-study.id)) return { id: -study.id, kind: "post", slots: study.testSlots };
  if (study?.preTest && !study.postTest && isDue(study.id))
    return { id: study.id, kind: "pre", slots: study.testSlots };
  return test && isDue(test.id) ? test : undefined;
}

/** A test that the learner asks for covers what they have met or, before that, what is open to them. */
export function ownTest(
  { learner, syllabus, seq, random }: Draft,
  questions: number = DEFAULT_TEST_QUESTIONS,
): TestPaper {
  if (learner.test?.kind === "own") return learner.test;
  const met = [...entriesOf(learner.beliefs.histories)]
    .map(([slot]) => slot)
    .filter((slot) => {
      const { lessons, answers } = totalsOf(historyAt(learner.beliefs, slot));
      return lessons + answers > 0 && syllabus.itemOf(slot) !== undefined;
    });
  const pool = met.length > 0 ? met : syllabus.scope("course", learner.level).map((item) => syllabus.slots[item]!);
  return { id: seq, kind: "own", slots: shuffled(random, pool).slice(0, questions) };
}

/** Starts the test or carries on with it, and ends the reply with a question or the summary. */
export function sitTest(draft: Draft, paper: TestPaper): void {
  const { learner, syllabus, phrases } = draft;
  if (learner.test?.id !== paper.id) {
    draft.close("test");
    draft.record({ type: "test-paper", paper });
    draft.say(phrases.testStarts(paper.slots.length));
  }
  const open = draft.visitAt("test");
  if (open) {
    draft.open(open);
    return;
  }
  const test = learner.test!;
  const position = test.slots.findIndex((slot, at) => at >= test.position && syllabus.itemOf(slot) !== undefined);
  if (position < 0) finishTest(draft, test);
  else askQuestion(draft, test, position);
}

export function finishTest(draft: Draft, { id, kind, correct, missed }: TestInProgress): void {
  const { learner, syllabus, phrases } = draft;
  const asked = correct + missed.length;
  draft.close("test");
  draft.record({ type: "test-ended", id, kind, correct, asked });
  // A pre-test keeps its solutions to itself, or it would teach the post-test.
  const toReview = (kind === "pre" ? [] : missed)
    .flatMap((slot) => syllabus.itemOf(slot) ?? [])
    .map((item) => `${syllabus.items[item]!.prompt} = ${syllabus.items[item]!.answers[0]}`);
  const lines = [phrases.testOver(correct, asked), ...(toReview.length > 0 ? [phrases.toReview, ...toReview] : [])];
  draft.done(lines.join("\n"), { score: scoreOf(learner, syllabus) });
}

function askQuestion(draft: Draft, { slots }: TestPaper, position: number): void {
  const slot = slots[position]!;
  const item = draft.syllabus.itemOf(slot)!;
  const exercise = testExercise(draft.syllabus.exercises(item));
  const { knowledge } = draft.contextOf(draft.serving);
  const reasons = { rule: "test", state: { known: rounded(knowledge.known(item)) }, values: {}, exploring: false };
  draft.record({ type: "test-question", position });
  recordDecision(draft, loggedAs(knowledge, { item, action: "quiz", probability: 1, exercise: exercise.id }, reasons));
  const text = `${draft.phrases.testQuestion(position + 1, slots.length)}\n${exercise.text}`;
  const command = quizCommand(draft, item, { ...exercise, text });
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

/** Naming the item unaided where it can be named; otherwise its hardest written exercise. */
function testExercise(exercises: readonly Exercise[]): Exercise {
  return exercises.find(({ id }) => id === "name") ?? exercises.findLast(({ speak }) => !speak)!;
}
