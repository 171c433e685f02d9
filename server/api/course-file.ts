import { createHash } from "node:crypto";
import { dirname, resolve } from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import { withMedia } from "../../src/course/media.ts";
import type { Course } from "../../src/course/model.ts";
import type { ImportOptions } from "../importers/options.ts";
import { describeProblems, type Imported, type Problem, readBytes } from "../importers/read.ts";
import { readCourseApart } from "../importers/read-apart.ts";
import { looksCutShort, watchCourseFile } from "../importers/watch.ts";
import { MAIN_CLASS } from "../live/classes.ts";
import type { Core } from "../live/core.ts";
import { digestOfCourse } from "../log/course-versions.ts";
import { storeMedia } from "../store/media-files.ts";
import { readSetting, writeSetting } from "../store/settings.ts";
import { TaskQueue } from "../support/task-queue.ts";

// The main class follows the file that `serve` was last given. Only a change in that file replaces a course that the
// teacher chose in the console.

/** A file that has lost items has to stay as it is for this long, in case its saving has only paused. */
const SHRINKING_MS = 2000;
/** Problems, and notes, that are kept for the console. */
const KEPT_REMARKS = 100;
/** Notes that the terminal spells out. */
const PRINTED_NOTES = 5;
/** Hashed between lessons. */
const SLICE_BYTES = 2 ** 20;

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
  readonly remarks?: Remarks;
}

/** The first of what `check` says of a file, and how much more it says. */
export interface Remarks {
  readonly problems: readonly Problem[];
  readonly notes: readonly Problem[];
  readonly more: number;
}

function remarksOn({ problems, notes = [] }: Imported): Remarks {
  const first = { problems: problems.slice(0, KEPT_REMARKS), notes: notes.slice(0, KEPT_REMARKS) };
  return { ...first, more: problems.length + notes.length - first.problems.length - first.notes.length };
}

export function followedFile({ database }: Core): FollowedFile | undefined {
  return JSON.parse(readSetting(database, "courseFile") ?? "null") ?? undefined;
}

/** `signal` is given while lessons are going on. */
export async function readingOf({ path, options }: CourseFile, signal?: AbortSignal): Promise<FileReading> {
  const file = { path: resolve(path), options };
  const bytes = await readBytes(path);
  if (!(bytes instanceof Uint8Array)) return { ...file, ...bytes };
  const terms = { signal, besideLessons: signal !== undefined, folder: dirname(file.path), withFiles: true };
  return { ...file, ...(await readCourseApart(bytes, path, options, terms)), digest: await digestOf(bytes, options) };
}

async function digestOf(bytes: Uint8Array, options: ImportOptions): Promise<string> {
  const hash = createHash("sha256");
  for (let start = 0; start < bytes.length; start += SLICE_BYTES) {
    hash.update(bytes.subarray(start, start + SLICE_BYTES));
    await setImmediate();
  }
  return hash.digest("hex") + JSON.stringify(options);
}

/**
 * Stores a reading's pictures and sounds, and returns it without their bytes. One that has left the folder since this
 * file was last taught stays in the course.
 */
export async function keepMedia(
  core: Core,
  { files, ...reading }: FileReading,
  signal?: AbortSignal,
): Promise<FileReading> {
  await storeMedia(core, files, signal);
  const { course, path } = reading;
  if (!course || !core.classes.has(MAIN_CLASS) || core.courses.current(MAIN_CLASS).path !== path) return reading;
  return { ...reading, course: withMedia(course, [...(servingCourse(core).media ?? []), ...(course.media ?? [])]) };
}

function noteFollowed({ database }: Core, reading: FileReading): void {
  const { path, options, course, digest = "" } = reading;
  const digests = [digest, digestOfCourse(course!)];
  const followed: FollowedFile = { path, options, digests, remarks: remarksOn(reading) };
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
    const refused: FollowedFile = { path, options, digests, problem, remarks: remarksOn(reading) };
    writeSetting(core.database, "courseFile", JSON.stringify(refused));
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
  readonly note?: (text: string) => void;
  readonly reloaded: (course: Course) => void;
}

export function reportReading(
  report: FileReport | undefined,
  { path, course, problems, notes = [] }: FileReading,
  fault: string | undefined,
): void {
  if (problems.length > 0) report?.problem(describeProblems(path, problems));
  if (notes.length > 0) report?.note?.(describeNotes(path, notes));
  if (fault) report?.problem(`${course ? `${path}: ${fault}\n` : ""}The last good course is still serving.`);
}

function describeNotes(path: string, notes: readonly Problem[]): string {
  const more = notes.length - PRINTED_NOTES;
  const first = describeProblems(path, notes.slice(0, PRINTED_NOTES));
  return more > 0 ? `${first}\nAnd ${more} more, which "tutorbridge check" lists.` : first;
}

/** Reads the file again whenever it is saved, one save after another. Returns the way to stop. */
export function followFile(core: Core, first: FileReading, report?: FileReport): () => void {
  const queue = new TaskQueue();
  const stopping = new AbortController();
  let [saves, last] = [0, first];
  async function reload(save: number): Promise<void> {
    const isOvertaken = (): boolean => stopping.signal.aborted || save < saves;
    if (isOvertaken()) return;
    const reading = await keepMedia(core, await readingOf(first, stopping.signal), stopping.signal);
    if (isOvertaken()) return;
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
  function onSave(): void {
    const save = ++saves;
    queue.run(() => reload(save)).catch((error) => report?.problem(error.message));
  }
  async function differsFromFirst(): Promise<boolean> {
    const bytes = await readBytes(first.path);
    return (bytes instanceof Uint8Array ? await digestOf(bytes, first.options) : undefined) !== first.digest;
  }
  const unwatch = watchCourseFile(first.path, onSave, differsFromFirst);
  return (): void => {
    stopping.abort();
    unwatch();
  };
}
