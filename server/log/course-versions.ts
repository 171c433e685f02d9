import { and, eq, type SQL } from "drizzle-orm";
import type { Course } from "../../src/course/model.ts";
import { memoised } from "../../src/support/memo.ts";
import type { Stamp } from "../../src/tutor/state.ts";
import { digest } from "../access/secrets.ts";
import type { Database } from "../store/database.ts";
import { courseVersions } from "../store/schema.ts";

export type CourseRecord = typeof courseVersions.$inferSelect;
export type CourseOrigin = Pick<typeof courseVersions.$inferInsert, "source" | "name" | "path">;

export const digestOfCourse = memoised((course: Course): string => digest(JSON.stringify(course)).toString("hex"));

export function addCourseRecord(
  database: Database,
  { classId, seq, time }: Stamp & { readonly classId: string },
  { version, course }: { readonly version: number; readonly course: Course },
  origin: CourseOrigin,
): void {
  const summary = { title: course.title, items: course.items.length, digest: digestOfCourse(course) };
  database
    .insert(courseVersions)
    .values({ classId, version, seq, time, ...summary, ...origin })
    .run();
}

export function setCourseOrigin(database: Database, classId: string, version: number, origin: CourseOrigin): void {
  database.update(courseVersions).set(origin).where(isVersion(classId, version)).run();
}

export function isVersion(classId: string, version: number): SQL | undefined {
  return and(eq(courseVersions.classId, classId), eq(courseVersions.version, version));
}
