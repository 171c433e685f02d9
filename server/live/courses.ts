import { and, desc, eq } from "drizzle-orm";
import type { Course } from "../../src/course/model.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { courseEdit } from "../../src/tutor/instructions.ts";
import type { InstructionEntry } from "../../src/tutor/school.ts";
import { addCourseRecord, type CourseOrigin, type CourseRecord, digestOfCourse } from "../log/course-versions.ts";
import { courseVersions } from "../store/schema.ts";
import type { Journal } from "./journal.ts";
import type { Storage } from "./storage.ts";

/** Every version of every class's course. Methods that change it run inside `Committer.write`. */
export class Courses {
  readonly #storage: Storage;
  readonly #journal: Journal;

  constructor(storage: Storage, journal: Journal) {
    this.#storage = storage;
    this.#journal = journal;
  }

  /** Latest first. */
  history(classId: string, limit = -1, offset = 0): CourseRecord[] {
    return this.#storage.database
      .select()
      .from(courseVersions)
      .where(eq(courseVersions.classId, classId))
      .orderBy(desc(courseVersions.version))
      .limit(limit)
      .offset(offset)
      .all();
  }

  current(classId: string): CourseRecord {
    return this.history(classId, 1)[0]!;
  }

  /** Logs a new version, unless the course is the one that serves. Returns whether it was new. */
  set(classId: string, course: Course, { source, name = null, path = null }: CourseOrigin): boolean {
    const { database, clock } = this.#storage;
    const [classroom, { digest, version }] = [this.#journal.classroom(classId), this.current(classId)];
    if (digest === digestOfCourse(course)) {
      database.update(courseVersions).set({ source, name, path }).where(isVersion(classId, version)).run();
      return false;
    }
    const edited = this.#journal.instruct(classId, courseEdit(classroom, course));
    addCourseRecord(database, { classId, seq: this.#journal.lastSeq, time: clock() }, edited.course, {
      source,
      name,
      path,
    });
    return true;
  }

  restore(classId: string, version: number): void {
    const record = this.#storage.database.select().from(courseVersions).where(isVersion(classId, version)).get();
    if (!record) throw new Refusal("not_found", `The course has no version ${version}.`);
    if (record.digest === this.current(classId).digest) return;
    const { instruction } = this.#storage.log.entry(record.seq) as InstructionEntry & {
      instruction: { course: Course };
    };
    this.set(classId, instruction.course, { source: "earlier", name: String(version), path: record.path });
  }
}

function isVersion(classId: string, version: number) {
  return and(eq(courseVersions.classId, classId), eq(courseVersions.version, version));
}
