import { setImmediate } from "node:timers/promises";
import { desc, eq } from "drizzle-orm";
import type { Course } from "../../src/course/model.ts";
import { slotMatching } from "../../src/course/slots.ts";
import type { CourseVersion } from "../../src/course/syllabus.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { courseEdit } from "../../src/tutor/instructions.ts";
import type { InstructionEntry } from "../../src/tutor/school.ts";
import {
  addCourseRecord,
  type CourseOrigin,
  type CourseRecord,
  digestOfCourse,
  isVersion,
  setCourseOrigin,
} from "../log/course-versions.ts";
import { courseVersions } from "../store/schema.ts";
import type { Journal } from "./journal.ts";
import type { Storage } from "./storage.ts";

const SLICE_MS = 4;

export interface SlotMatch {
  readonly against: CourseVersion;
  readonly slots: readonly number[];
}

/** Every version of every class's course. Methods that change it run inside `Committer.write`. */
export class Courses {
  readonly #storage: Storage;
  readonly #journal: Journal;
  readonly #matches = new WeakMap<Course, SlotMatch>();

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

  /**
   * The slots that a course's items would get, worked out between lessons. Whoever is about to `set` a course calls this
   * first, so that the commit finds the work done.
   */
  async match(classId: string, course: Course): Promise<SlotMatch> {
    const against = this.#journal.classroom(classId).course;
    const matching = slotMatching(against.course, against.slots, course);
    for (let until = 0; ; ) {
      const { done, value: slots } = matching.next();
      if (done) return this.#matches.set(course, { against, slots }).get(course)!;
      if (performance.now() < until) continue;
      await setImmediate();
      until = performance.now() + SLICE_MS;
    }
  }

  /** Logs a new version, unless the course is the one that serves. */
  set(classId: string, course: Course, { source, name = null, path = null }: CourseOrigin): void {
    const origin = { source, name, path };
    const { database, clock } = this.#storage;
    const [classroom, { digest, version }] = [this.#journal.classroom(classId), this.current(classId)];
    if (digest === digestOfCourse(course)) {
      setCourseOrigin(database, classId, version, origin);
      return;
    }
    const match = this.#matches.get(course);
    const edit =
      match?.against === classroom.course
        ? { type: "course" as const, course, slots: match.slots }
        : courseEdit(classroom, course);
    const edited = this.#journal.instruct(classId, edit);
    addCourseRecord(
      database,
      { classId, seq: this.#journal.lastSeq, time: clock() },
      { ...edited.course, course },
      origin,
    );
  }

  /** An earlier version, ready to be `set` again. */
  stored(classId: string, version: number): [Course, CourseOrigin] {
    const record = this.#storage.database.select().from(courseVersions).where(isVersion(classId, version)).get();
    if (!record) throw new Refusal("not_found", `The course has no version ${version}.`);
    const { instruction } = this.#storage.log.entry(record.seq) as InstructionEntry & {
      instruction: { course: Course };
    };
    return [instruction.course, { source: "earlier", name: String(version), path: record.path }];
  }
}
