import { readFile, stat } from "node:fs/promises";
import { parse } from "node:path";
import type { Course } from "../../src/course/model.ts";
import { buildCourse } from "../../src/course/source/build.ts";
import { type Problem, Unreadable } from "../../src/course/source/draft.ts";
import { COURSE_LIMITS } from "../../src/course/source/limits.ts";
import type { CourseSource } from "../../src/course/source/schema.ts";
import { isFrench } from "../../src/languages/fr/articles.ts";
import { packagePath } from "../support/package-root.ts";
import { readDraft } from "./formats.ts";
import type { ImportOptions } from "./options.ts";
import { languageTag, settingsOf } from "./settings.ts";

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
  /** The same course in the YAML format. */
  readonly source?: CourseSource;
}

export const BUILT_IN_COURSE = packagePath("courses", "house.yaml");

const TOO_LARGE = `The file is larger than ${COURSE_LIMITS.fileBytes / 2 ** 20} MB. Split it, or export it without its images.`;

function refusal(message: string): Imported {
  return { course: undefined, problems: [{ line: 1, message }] };
}

export async function readCourseFile(path: string, options: ImportOptions): Promise<Imported> {
  let bytes: Uint8Array;
  try {
    const file = await stat(path);
    if (!file.isFile()) return refusal("This is a folder or a device, not a file. Name one course file.");
    if (file.size > COURSE_LIMITS.fileBytes) return refusal(TOO_LARGE);
    bytes = await readFile(path);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return refusal(
      code === "ENOENT" ? "There is no such file. Check its name and folder." : `The file cannot be read: ${message}.`,
    );
  }
  return readCourseBytes(bytes, path, options);
}

/** Bad input never throws: it gives problems, and no course if nothing of it should be served. */
export async function readCourseBytes(bytes: Uint8Array, fileName: string, given: ImportOptions): Promise<Imported> {
  if (bytes.length > COURSE_LIMITS.fileBytes) return refusal(TOO_LARGE);
  const inOrder = (problems: readonly Problem[]): Problem[] => problems.toSorted((one, other) => one.line - other.line);
  try {
    const options = { ...given, language: given.language ? languageTag(given.language) : undefined };
    const draft = await readDraft(bytes, fileName, options);
    const settings = await settingsOf(draft, parse(fileName).name, options);
    const french = isFrench(settings.language) ? await import("../../src/course/french-facts.ts") : undefined;
    const { course, source, problems } = buildCourse(draft, settings, french);
    return { course, source, problems: inOrder(problems), notes: draft.notes ?? [], format: draft.format };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { course: undefined, problems: inOrder(error.problems) };
  }
}

export function describeProblems(fileName: string, problems: readonly Problem[]): string {
  return problems.map(({ line, message }) => `${fileName}:${line}: ${message}`).join("\n");
}
