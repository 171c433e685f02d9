import { expect, test } from "vitest";
import { textFor } from "../../../server/cli/simulate/answer-key.ts";
import { BUILT_IN_COURSE, readCourseFile } from "../../../server/importers/read.ts";
import { Syllabus } from "../../../src/course/syllabus.ts";
import { createRandom } from "../../../src/support/random.ts";

test("a simulated learner is marked as their model decided, in every exercise of the built-in course", async () => {
  const { course } = await readCourseFile(BUILT_IN_COURSE, {});
  const material = new Syllabus(course);
  const random = createRandom(1);
  for (const [item, { prompt }] of course.items.entries()) {
    for (const exercise of material.exercises(item)) {
      for (const correct of [true, false]) {
        const text = textFor(material, { exercise: exercise.id, choices: exercise.choices }, { item, correct }, random);
        expect(material.mark(item, exercise, text, []).correct, `${prompt}, ${exercise.id}`).toBe(correct);
      }
    }
  }
});
