import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Course } from "../../src/course/model.ts";
import { digest } from "../access/secrets.ts";
import type { ImportOptions } from "../importers/options.ts";
import { describeProblems, type Imported, readBytes } from "../importers/read.ts";
import { readCourseApart } from "../importers/read-apart.ts";
import { looksCutShort, watchCourseFile } from "../importers/watch.ts";
import { MAIN_CLASS } from "../live/classes.ts";
import type { Core } from "../live/core.ts";
import { digestOfCourse } from "../log/course-versions.ts";
import { readSetting, writeSetting } from "../store/settings.ts";
import { TaskQueue } from "../support/task-queue.ts";

// The main class follows the file that `serve` was last given. Only a change in that file replaces a course that the
// teacher chose in the console.

/** A file that has lost items has to stay as it is for this long, in case its saving has only paused. */
const SHRINKING_MS = 2000;

export interface CourseFile {
  readonly path: string;
  readonly options: ImportOptions;
}

export interface FileReading extends CourseFile, Imported {
  /** Of the bytes and the options. */
  readonly digest?: string;
}

interface FollowedFile extends CourseFile {
  /** Of the last reading that was taken, and of its course. Either may change while the teacher changed nothing. */
  readonly digests?: readonly string[];
  /** Why the file as it stands is not being taught. */
  readonly problem?: string;
}

export function followedFile({ database }: Core): FollowedFile | undefined {
  return JSON.parse(readSetting(database, "courseFile") ?? "null") ?? undefined;
}

/** `signal` is given while lessons are going on. */
export async function readingOf({ path, options }: CourseFile, signal?: AbortSignal): Promise<FileReading> {
  const file = { path: resolve(path), options };
  const bytes = await readBytes(path);
  if (!(bytes instanceof Uint8Array)) return { ...file, ...bytes };
  const stamp = digest(bytes).toString("hex") + JSON.stringify(options);
  return {
    ...file,
    ...(await readCourseApart(bytes, path, options, { signal, besideLessons: signal !== undefined })),
    digest: stamp,
  };
}

function noteFollowed({ database }: Core, { path, options, course, digest = "" }: FileReading): void {
  const followed: FollowedFile = { path, options, digests: [digest, digestOfCourse(course!)] };
  writeSetting(database, "courseFile", JSON.stringify(followed));
}

/**
 * Teaches what was read, if that is due, and returns why not if the file is at fault. Runs inside `Committer.write`.
 * `isConfirmed` says that a file which looks cut short was saved so again.
 */
export function takeReading(core: Core, reading: FileReading, isConfirmed = false): string | undefined {
  const { course, path } = reading;
  const [followed, current] = [followedFile(core), core.courses.current(MAIN_CLASS)];
  const isFromIt = current.source === "file" && current.path === path;
  const problem = course ? isFromIt && !isConfirmed && cutShort(core, course) : reading.problems[0]!.message;
  if (problem) {
    const { options, digests } = followed?.path === path ? followed : { ...reading, digests: followed?.digests };
    writeSetting(core.database, "courseFile", JSON.stringify({ path, options, digests, problem }));
    return problem;
  }
  // Until a file has been followed, a version that it gave is the only sign that it is not new.
  const known = followed?.digests ?? core.courses.history(MAIN_CLASS).map((version) => version.digest);
  const isUnchanged = known.includes(reading.digest!) || known.includes(digestOfCourse(course!));
  const wasChosen = current.source === "upload" || current.source === "earlier";
  if (!(wasChosen && isUnchanged)) core.courses.set(MAIN_CLASS, course!, { source: "file", path });
  noteFollowed(core, reading);
  return undefined;
}

function servingCourse({ journal }: Core): Course {
  return journal.classroom(MAIN_CLASS).course.course;
}

function cutShort(core: Core, course: Course): string | undefined {
  const before = servingCourse(core);
  if (!looksCutShort(before, course)) return undefined;
  const kept = `${course.items.length} of its ${before.items.length} items`;
  return `It looks half saved, since it stops after ${kept}. If that is what you meant, save it once more.`;
}

export interface FileReport {
  readonly problem: (text: string) => void;
  readonly reloaded: (course: Course) => void;
}

export function reportReading(
  report: FileReport | undefined,
  { path, course, problems }: FileReading,
  fault: string | undefined,
): void {
  if (problems.length > 0) report?.problem(describeProblems(path, problems));
  if (fault) report?.problem(`${course ? `${path}: ${fault}\n` : ""}The last good course is still serving.`);
}

/** Reads the file again whenever it is saved, one save after another. Returns the way to stop. */
export function followFile(core: Core, first: FileReading, report?: FileReport): () => void {
  const queue = new TaskQueue();
  const stopping = new AbortController();
  let [saves, last] = [0, first];
  async function reload(save: number): Promise<void> {
    const isOvertaken = (): boolean => stopping.signal.aborted || save < saves;
    if (isOvertaken()) return;
    const reading = await readingOf(first, stopping.signal);
    if (reading.course && reading.course.items.length < servingCourse(core).items.length)
      await setTimeout(SHRINKING_MS, undefined, { ref: false });
    if (reading.course) await core.courses.match(MAIN_CLASS, reading.course);
    if (isOvertaken()) return;
    const before = servingCourse(core);
    const fault = await core.committer.write(() => takeReading(core, reading, reading.digest === last.digest));
    last = reading;
    reportReading(report, reading, fault);
    if (servingCourse(core) !== before) report?.reloaded(servingCourse(core));
  }
  const unwatch = watchCourseFile(first.path, () => {
    const save = ++saves;
    queue.run(() => reload(save)).catch((error) => report?.problem(error.message));
  });
  return (): void => {
    stopping.abort();
    unwatch();
  };
}
