import { readCourseBytes } from "../../server/importers/read.ts";
import { Syllabus } from "../../src/course/syllabus.ts";

/** Reads a file's text as `check` would. */
export const read = (text, name = "words.txt", options = {}) =>
  readCourseBytes(typeof text === "string" ? Buffer.from(text) : text, name, options);

export const pairsOf = ({ course }) => course?.items.map(({ answers, prompt }) => [answers.join("|"), prompt]);

/** A course made ready to teach, with its exercises looked up by id. */
export async function lessonsFor(text, name = "words.txt", options = {}) {
  const { course, problems } = await read(text, name, options);
  if (!course) throw new Error(JSON.stringify(problems));
  const material = new Syllabus(course);
  const exercise = (item, id) => material.exercises(item).find((each) => each.id === id);
  const mark = (item, id, given, accepted = []) => material.mark(item, exercise(item, id), given, accepted);
  return { course, material, exercise, mark };
}

export const SEEDED = { seed: 5, numRuns: 300 };
