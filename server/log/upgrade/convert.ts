import type Sqlite from "better-sqlite3";
import { syllabusOf } from "../../../src/course/syllabus.ts";
import { BUILT_IN_POLICIES } from "../../../src/policy/built-in.ts";
import type { PolicyVersion } from "../../../src/policy/stored.ts";
import type { Instruction } from "../../../src/tutor/instructions.ts";
import { courseEdit } from "../../../src/tutor/instructions.ts";
import { School } from "../../../src/tutor/school.ts";
import { drawTest } from "../../../src/tutor/set-tests.ts";
import type { Classroom, Release } from "../../../src/tutor/state.ts";
import { testExercise } from "../../../src/tutor/testing.ts";
import { newPersonalCode } from "../../access/codes.ts";
import { digest, newSecret } from "../../access/secrets.ts";
import type { Database } from "../../store/database.ts";
import { writeSetting } from "../../store/settings.ts";
import { addCourseRecord, type CourseOrigin, setCourseOrigin } from "../course-versions.ts";
import { Log } from "../log.ts";
import type { Row1 } from "./format-1.ts";
import { Format1 } from "./format-1.ts";
import { StepConverter } from "./steps.ts";

const RELEASE: Release = { code: "0.1.0", policies: {} };

/** Fills an empty database from one of 0.1.0. Every row keeps its position, and so every id that users hold. */
export function convertFormat1(client: Sqlite.Database, target: Database): void {
  const log = new Log(target);
  const school = new School(BUILT_IN_POLICIES);
  // One transaction on each side, so that a server that is still writing to the old file changes nothing halfway.
  client.transaction(() =>
    target.transaction(() => {
      const old = new Format1(client);
      const [spans, namedArms, steps] = [old.spans(), old.namedArms(), new StepConverter(old)];
      let last = { seq: 0, time: 0 };
      for (const row of old.rows()) {
        const { seq, time, classId, learner } = row;
        last = row;
        // Exports of xAPI name everything after this digest.
        if (seq === 1) writeSetting(target, "origin", digest(JSON.stringify(row)).toString("hex"));
        if (learner === null) {
          const instruction = instructionOf(row, school.classrooms.get(classId)!, old, namedArms, steps);
          school.fold(log.appendInstruction({ seq, time, classId, instruction })[0]);
          if ("course" in instruction)
            addCourseRecord(target, row, school.classrooms.get(classId)!.course, { source: "unknown" });
          continue;
        }
        const [record, state] = steps.convert(row, school.stateOf(classId, learner), school.policies);
        log.appendStep(record, row.previous ?? 0);
        school.adopt(classId, state);
        if (seq === spans.get(learner)![1]) school.learners.delete(learner);
      }

      const copy = (table: string, convert = (row: Record<string, unknown>): object => row): void =>
        copyRows(target, table, old.table(table), convert);
      for (const table of ["keys", "objects", "policies"]) copy(table);
      copy("test_results", (row) => ({
        ...row,
        answered: row.asked,
        finished: Number(steps.wasFinished(row.seq as number)),
      }));
      for (const { name, value } of old.table("settings"))
        if (name === "adminToken" || name === "address") writeSetting(target, name, value as string);
      copy("learners", (row) => ({
        ...row,
        first_seq: spans.get(row.number as number)?.[0] ?? null,
        code: row.id && newPersonalCode(),
      }));
      copy("classes", ({ turns_at_last_fit: events, course_file: path, ...row }) => {
        const [classId, { version }] = [row.id as string, school.classrooms.get(row.id as string)!.course];
        setCourseOrigin(target, classId, version, originOf(path as string | null));
        last = { seq: last.seq + 1, time: last.time };
        log.appendInstruction({
          ...last,
          classId,
          instruction: { type: "fit-begun", events: events as number },
        });
        return { ...row, invitation: newSecret() };
      });
    }),
  )();
}

function originOf(path: string | null): CourseOrigin {
  if (path === null) return { source: "upload" };
  return { source: /[\\/]courses[\\/]house\.yaml$/.test(path) ? "built-in" : "file", path };
}

function copyRows(
  target: Database,
  table: string,
  rows: Iterable<Record<string, unknown>>,
  convert: (row: Record<string, unknown>) => object,
): void {
  let insert: Sqlite.Statement | undefined;
  for (const row of rows) {
    const values = convert(row);
    const names = Object.keys(values);
    insert ??= target.$client.prepare(`INSERT INTO ${table} ("${names.join('", "')}") VALUES (:${names.join(", :")})`);
    insert.run(values);
  }
}

/** 0.1.0 logged what was asked for, and not what matching and drawing made of it. */
function instructionOf(
  { seq, type, body, classId }: Row1,
  classroom: Classroom,
  old: Format1,
  namedArms: ReadonlySet<number>,
  steps: StepConverter,
): Instruction {
  const { questions, ...fields } = JSON.parse(body);
  const { test, study } = old.classrooms.get(classId) ?? {};
  switch (type) {
    case "open-class":
      return { type, ...fields, release: RELEASE };
    case "course": {
      const edit = courseEdit(classroom, fields.course);
      return { ...edit, slots: withKnownSlots(edit, old.slotsIn(classId, classroom.course.version + 1)) };
    }
    case "start-test":
      return { type, slots: test?.id === seq ? test.slots : drawTest(classroom, seq, questions) };
    case "start-study": {
      const arms = fields.arms.map((arm: PolicyVersion) => ({ ...arm, isTrained: namedArms.has(arm.version) }));
      return {
        type,
        arms,
        preTest: fields.preTest,
        testSlots: study?.id === seq ? study.testSlots : drawTest(classroom, seq, questions),
      };
    }
    // A rollback was logged as a promotion.
    case "promote":
      return { ...fields, type: fields.version === classroom.replaced.at(-1) ? "roll-back" : type };
    case "accept": {
      const syllabus = syllabusOf(classroom.course);
      const item = syllabus.itemOf(fields.slot)!;
      const exercise =
        steps.questionAnswered(classId, fields.slot, fields.answer) ?? testExercise(syllabus.exercises(item)).id;
      return { type, ...fields, exercise };
    }
    default:
      return { type, ...fields };
  }
}

/** Every item that anyone met has the slot that their rows name. Today's matching stands only for the others. */
function withKnownSlots(
  { course, slots }: Instruction & { type: "course" },
  known: ReadonlyMap<string, number>,
): number[] {
  const taken = new Set(known.values());
  let spare = [...slots, ...taken].reduce((most, slot) => Math.max(most, slot));
  return course.items.map(({ id }, item) => known.get(id) ?? (taken.has(slots[item]!) ? ++spare : slots[item]!));
}
