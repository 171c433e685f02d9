import { open, readFile, stat } from "node:fs/promises";
import { dirname, parse } from "node:path";
import type { Course } from "../../src/course/model.ts";
import { type CourseDraft, type FileColumn, type Problem, Unreadable } from "../../src/course/source/draft.ts";
import type { CourseSource } from "../../src/course/source/schema.ts";
import type { MediaFiles } from "../support/media-types.ts";
import { packagePath } from "../support/package-root.ts";
import { readDraft } from "./formats.ts";
import { courseWithFiles, gatherMedia } from "./gather-media.ts";
import { readLanguage } from "./languages.ts";
import type { ImportOptions } from "./options.ts";
import { courseOf, unknownLanguage } from "./settings.ts";
import { SIGNATURE_BYTES, sizeLimitOf, tooLarge } from "./size.ts";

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
  /** The bytes of the course's `media`, if it has any. */
  readonly files?: MediaFiles;
}

export const BUILT_IN_COURSE = packagePath("courses", "house.yaml");

export function refusal(message: string): Imported {
  return { course: undefined, problems: [{ line: 1, message }] };
}

export function refusalForSize(opening: Uint8Array, size: number = opening.length): Imported | undefined {
  const limit = sizeLimitOf(opening);
  return size > limit ? refusal(tooLarge(limit)) : undefined;
}

/** A course file's bytes, or why they cannot be had. */
export async function readBytes(path: string): Promise<Uint8Array | Imported> {
  try {
    const file = await stat(path);
    if (!file.isFile()) return refusal("This is a folder or a device, not a file. Name one course file.");
    return refusalForSize(await openingOf(path), file.size) ?? (await readFile(path));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return refusal(
      code === "ENOENT" ? "There is no such file. Check its name and folder." : `The file cannot be read: ${message}.`,
    );
  }
}

async function openingOf(path: string): Promise<Uint8Array> {
  const file = await open(path);
  return (await file.read(Buffer.alloc(SIGNATURE_BYTES)).finally(() => file.close())).buffer;
}

/** Reads in this process, under no cap. A teacher's file goes to read-apart.ts. */
export async function readCourseFile(path: string, options: ImportOptions): Promise<Imported> {
  const bytes = await readBytes(path);
  return bytes instanceof Uint8Array ? readCourseBytes(bytes, path, options, dirname(path)) : bytes;
}

/**
 * Bad input never throws: it gives problems, and no course if nothing of it should be served.
 * `folder` holds the pictures and sounds that the file names. An upload has none.
 */
export async function readCourseBytes(
  bytes: Uint8Array,
  fileName: string,
  given: ImportOptions,
  folder?: string,
): Promise<Imported> {
  const oversize = refusalForSize(bytes);
  if (oversize) return oversize;
  const inOrder = (problems: readonly Problem[]): Problem[] => problems.toSorted((one, other) => one.line - other.line);
  const options = { ...given, language: given.language ? readLanguage(given.language) : undefined };
  const misnamed = given.language && !options.language ? [unknownLanguage(given.language)] : undefined;
  let draft: CourseDraft | undefined;
  try {
    // Read even with a misnamed language, so that the preview keeps its columns.
    draft = await readDraft(bytes, fileName, options);
    if (misnamed) throw new Unreadable(misnamed);
    const gathered = await gatherMedia(draft, folder);
    const built = await courseOf(gathered.draft, parse(fileName).name, options);
    const [course, files] = courseWithFiles(built, gathered);
    const [{ source, problems, notes }, { format, columns }] = [built, draft];
    return { course, source, problems: inOrder(problems), notes, format, columns, ...(files.size > 0 && { files }) };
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
