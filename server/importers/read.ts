import { readFile, stat } from "node:fs/promises";
import { parse } from "node:path";
import type { Course } from "../../src/course/model.ts";
import { type CourseDraft, type FileColumn, type Problem, Unreadable } from "../../src/course/source/draft.ts";
import { COURSE_LIMITS } from "../../src/course/source/limits.ts";
import type { CourseSource } from "../../src/course/source/schema.ts";
import { packagePath } from "../support/package-root.ts";
import { readDraft } from "./formats.ts";
import { readLanguage } from "./languages.ts";
import type { ImportOptions } from "./options.ts";
import { courseOf, unknownLanguage } from "./settings.ts";

export type { Problem };

export interface Imported {
  /** Undefined when the file is refused. */
  readonly course: Course | undefined;
  /** What was left out or refused, each with its fix, in the order of the file. */
  readonly problems: Problem[];
  /** What was assumed, and is worth a glance. */
  readonly notes?: readonly Problem[];
  /** How the file was read, in words. */
  readonly format?: string;
  /** For a word list that was split into columns, even if it was then refused. Of a workbook, its first list's. */
  readonly columns?: readonly FileColumn[];
  /** The same course in the YAML format. */
  readonly source?: CourseSource;
}

export const BUILT_IN_COURSE = packagePath("courses", "house.yaml");

export const TOO_LARGE = `The file is larger than ${COURSE_LIMITS.fileBytes / 2 ** 20} MB. Split it, or export it without its images.`;

export function refusal(message: string): Imported {
  return { course: undefined, problems: [{ line: 1, message }] };
}

/** A course file's bytes, or why they cannot be had. */
export async function readBytes(path: string): Promise<Uint8Array | Imported> {
  try {
    const file = await stat(path);
    if (!file.isFile()) return refusal("This is a folder or a device, not a file. Name one course file.");
    return file.size > COURSE_LIMITS.fileBytes ? refusal(TOO_LARGE) : await readFile(path);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return refusal(
      code === "ENOENT" ? "There is no such file. Check its name and folder." : `The file cannot be read: ${message}.`,
    );
  }
}

/** Reads in this process, under no cap. A teacher's file goes to read-apart.ts. */
export async function readCourseFile(path: string, options: ImportOptions): Promise<Imported> {
  const bytes = await readBytes(path);
  return bytes instanceof Uint8Array ? readCourseBytes(bytes, path, options) : bytes;
}

/** Bad input never throws: it gives problems, and no course if nothing of it should be served. */
export async function readCourseBytes(bytes: Uint8Array, fileName: string, given: ImportOptions): Promise<Imported> {
  if (bytes.length > COURSE_LIMITS.fileBytes) return refusal(TOO_LARGE);
  const inOrder = (problems: readonly Problem[]): Problem[] => problems.toSorted((one, other) => one.line - other.line);
  const options = { ...given, language: given.language ? readLanguage(given.language) : undefined };
  const misnamed = given.language && !options.language ? [unknownLanguage(given.language)] : undefined;
  let draft: CourseDraft | undefined;
  try {
    // Read even with a misnamed language, so that the preview keeps its columns.
    draft = await readDraft(bytes, fileName, options);
    if (misnamed) throw new Unreadable(misnamed);
    const { course, source, problems, notes } = await courseOf(draft, parse(fileName).name, options);
    const { format, columns } = draft;
    return { course, source, problems: inOrder(problems), notes, format, columns };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return {
      course: undefined,
      problems: misnamed ?? inOrder(error.problems),
      columns: error.columns ?? draft?.columns,
    };
  }
}

/** A problem with the flag that fixes it. */
export function forTerminal({ line, message, option }: Problem): Problem {
  return { line, message: option ? `${message} ${option}` : message };
}

/** For the terminal. */
export function describeProblems(fileName: string, problems: readonly Problem[]): string {
  return problems
    .map(forTerminal)
    .map(({ line, message }) => `${fileName}:${line}: ${message}`)
    .join("\n");
}
