import type { Course } from "../../src/course/model.ts";
import { Refusal } from "../../src/support/refusal.ts";
import type { ImportOptions } from "../importers/options.ts";
import { BUILT_IN_COURSE, describeProblems, type Imported, readCourseFile } from "../importers/read.ts";
import { MAIN_CLASS } from "../live/classes.ts";
import type { Core } from "../live/core.ts";
import type { CourseOrigin } from "../log/course-versions.ts";
import {
  type FileReading,
  type FileReport,
  followedFile,
  keepMedia,
  readingOf,
  reportReading,
  takeReading,
} from "./course-file.ts";

export interface MainClassOptions {
  /** A course that is at hand, in place of a file. It counts as an upload. */
  readonly course?: Course;
  readonly importOptions?: ImportOptions;
  readonly report?: FileReport;
  readonly seed?: number;
  readonly policy?: string;
}

export function courseIn(path: string, { course, problems }: Imported): Course {
  if (!course) throw new Refusal("bad_course", describeProblems(path, problems));
  return course;
}

/** Opens the main class or brings its course up to date. Returns the reading of the file to follow, if there is one. */
export async function setUpMainClass(
  core: Core,
  options: MainClassOptions,
  named?: FileReading,
): Promise<FileReading | undefined> {
  const { committer, classes, courses } = core;
  const { importOptions = {}, report, seed, policy } = options;
  const [followed, current] = [followedFile(core), classes.has(MAIN_CLASS) ? courses.current(MAIN_CLASS) : undefined];
  const open = (course: Course, origin: CourseOrigin): void =>
    classes.open({ id: MAIN_CLASS, name: "Main class" }, { course, origin, seed, policy });
  const found =
    named ?? (followed && (await readingOf({ ...followed, options: { ...followed.options, ...importOptions } })));
  const reading = found && (await keepMedia(core, found));
  if (reading) {
    // A file that has been taught may have gone bad since. Any other has just been named, perhaps by mistake.
    if (![followed?.path, current?.path].includes(reading.path)) courseIn(reading.path, reading);
    const fault = await committer.write(() => {
      if (!current) open(reading.course!, { source: "file", path: reading.path });
      return takeReading(core, reading);
    });
    reportReading(report, reading, fault);
  } else if (options.course || !current || current.source === "built-in") {
    const course = options.course ?? courseIn(BUILT_IN_COURSE, await readCourseFile(BUILT_IN_COURSE, importOptions));
    const origin: CourseOrigin = options.course ? { source: "upload" } : { source: "built-in", path: BUILT_IN_COURSE };
    await committer.write(() => (current ? courses.set(MAIN_CLASS, course, origin) : open(course, origin)));
  }
  return reading;
}
