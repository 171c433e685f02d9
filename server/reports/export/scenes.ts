import type { Item } from "../../../src/course/model.ts";
import { syllabusOf } from "../../../src/course/syllabus.ts";
import { BUILT_IN_POLICIES } from "../../../src/policy/built-in.ts";
import type { StepEntry } from "../../../src/tutor/school.ts";
import { School } from "../../../src/tutor/school.ts";
import type { Classroom } from "../../../src/tutor/state.ts";
import type { Person } from "../../log/people.ts";
import type { ExportSource } from "./source.ts";
/** An event of a learner who has not been erased, with the course and the study of that moment. */
export interface Scene extends StepEntry, Pick<Classroom, "course" | "study" | "openTests"> {
  readonly person: Person;
}

/** Pages of what `convert` makes of each scene. Only instructions are folded, since a step holds the rest itself. */
export function* fromScenes<Result>(source: ExportSource, convert: (scene: Scene) => Result[]): Generator<Result[]> {
  const school = new School(BUILT_IN_POLICIES);
  for (const entries of source.pages()) {
    yield entries.flatMap((entry) => {
      if (!("step" in entry)) {
        school.fold(entry);
        return [];
      }
      const person = source.personOf(entry.step.learner);
      const { course, study, openTests } = school.classrooms.get(entry.classId)!;
      return person ? convert({ ...entry, person, course, study, openTests }) : [];
    });
  }
}

/** A test may ask from an earlier version of the course. */
export function itemAt({ course, openTests }: Scene, slot: number): Item {
  const syllabi = [course, ...openTests.map((test) => test.course)].map((version) => syllabusOf(version));
  const syllabus = syllabi.find((each) => each.itemOf(slot) !== undefined)!;
  return syllabus.items[syllabus.itemOf(slot)!]!;
}
