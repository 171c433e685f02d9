import type { Item } from "../course/model.ts";
import { syllabusOf } from "../course/syllabus.ts";
import { createRandom, shuffled } from "../support/random.ts";
import type { Classroom, EndedTest, OpenTest, Stamp } from "./state.ts";

/** Each has one test open at most. */
type Setter = "class" | "study";

/** The slots of a test that is set at log position `seq`, from the items up to `level`. */
export function drawTest({ seed, course }: Classroom, seq: number, questions: number, level?: number): number[] {
  const pool = syllabusOf(course).scope("course", level);
  return shuffled(createRandom(seed, seq), pool)
    .slice(0, questions)
    .map((item) => course.slots.ofItem[item]!);
}

export function withTestSet(classroom: Classroom, test: Omit<OpenTest, "startedAt">, stamp: Stamp): Classroom {
  const cleared = withTestEnded(classroom, setterOf(test), stamp);
  const [open, others] = [{ ...test, startedAt: stamp.time }, cleared.openTests];
  return { ...cleared, openTests: test.kind === "class" ? [...others, open] : [open, ...others] };
}

export function withTestEnded(classroom: Classroom, setter: Setter, { seq, time }: Stamp): Classroom {
  const test = classroom.openTests.find((open) => setterOf(open) === setter);
  if (!test) return classroom;
  return {
    ...classroom,
    openTests: classroom.openTests.filter((open) => open !== test),
    endedTests: [...classroom.endedTests, ended(test, time)],
    changedAt: seq,
  };
}

export function solutionOf({ prompt, answers }: Item): string {
  return `${prompt} = ${answers[0]}`;
}

function setterOf({ kind }: Pick<OpenTest, "kind">): Setter {
  return kind === "class" ? "class" : "study";
}

function ended({ course, ...test }: OpenTest, endedAt: number): EndedTest {
  const syllabus = syllabusOf(course);
  // A pre-test keeps its solutions to itself, or it would teach the post-test.
  const items = test.kind === "pre" ? [] : test.slots.flatMap((slot) => syllabus.itemOf(slot) ?? []);
  const solutions = items.map((item) => [syllabus.slots[item], solutionOf(syllabus.items[item]!)]);
  return { ...test, endedAt, solutions: Object.fromEntries(solutions) };
}
