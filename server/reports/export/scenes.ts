import type { Item } from "../../../src/course/model.ts";
import { School } from "../../../src/tutor/school.ts";
import type { Classroom } from "../../../src/tutor/state.ts";
import { syllabusOf } from "../../../src/tutor/syllabus.ts";
import { type EventRow, instructionOf, isEventRow } from "../../log/entries.ts";
import type { Person } from "../decision-views.ts";
import type { ExportSource } from "./source.ts";

/** An event of a learner who has not been erased, with the course and the study of that moment. */
export interface Scene extends Pick<Classroom, "course" | "study"> {
  readonly row: EventRow;
  readonly person: Person;
}

/** Pages of what `convert` makes of each scene. */
export function* fromScenes<Result>(source: ExportSource, convert: (scene: Scene) => Result[]): Generator<Result[]> {
  const school = new School();
  for (const rows of source.pages()) {
    yield rows.flatMap((row) => {
      if (!isEventRow(row)) {
        school.instruct(row.classId, instructionOf(row), row);
        return [];
      }
      const person = source.personOf(row);
      const { course, study } = school.classrooms.get(row.classId)!;
      return person ? convert({ row, person, course, study }) : [];
    });
  }
}

export function itemAt({ course }: Scene, slot: number): Item {
  const syllabus = syllabusOf(course);
  return syllabus.items[syllabus.itemOf(slot)!]!;
}
