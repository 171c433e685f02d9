import { COURSE_LIMITS } from "./limits.ts";
import type { CourseEntry, CourseSource, SharedActivity } from "./schema.ts";

export interface Problem {
  /** From 1. In a workbook, the row. */
  readonly line: number;
  /** Plain words that fit the console and the terminal alike, so without a flag or a command. */
  readonly message: string;
  /** How to make the fix with a flag, for the terminal alone. */
  readonly option?: string;
}

/** One column of a word list, for a preview. */
export interface FileColumn {
  readonly heading?: string;
  readonly samples: readonly string[];
  /** As the `columns` option names it. */
  readonly role: string;
}

export type Located<T> = T & { readonly line: number };

/** What every reader makes of its file: the YAML format, with lines. */
export interface CourseDraft extends Partial<Omit<CourseSource, "items" | "activities">> {
  /** In words, for `check`. */
  readonly format: string;
  readonly items: readonly Located<CourseEntry>[];
  readonly activities?: readonly Located<SharedActivity>[];
  /** What was left out, and why. */
  readonly problems: readonly Problem[];
  /** What was assumed, and is worth a glance. */
  readonly notes?: readonly Problem[];
  readonly columns?: readonly FileColumn[];
  /** Set where the file is not Unicode, so that its words may have been misread. */
  readonly guessedEncoding?: string;
  /** Pictures and sounds that came inside the file, by the names that its items give them. */
  readonly media?: ReadonlyMap<string, Unpacked>;
}

/** A file's bytes, or why its archive did not give them. */
export type Unpacked = Uint8Array | "not packed" | "damaged" | "too large" | "too much";

/** Thrown when nothing of a file should be served. */
export class Unreadable extends Error {
  readonly problems: readonly Problem[];
  readonly columns: readonly FileColumn[] | undefined;

  constructor(problems: readonly Problem[], columns?: readonly FileColumn[]) {
    super(problems[0]?.message);
    this.problems = problems;
    this.columns = columns;
  }
}

export function refuse(line: number, message: string, option?: string): never {
  throw new Unreadable([{ line, message, ...(option && { option }) }]);
}

export function refuseTooMany(count: number): void {
  if (count > COURSE_LIMITS.items) {
    refuse(
      1,
      `A course holds at most ${COURSE_LIMITS.items} items, and this file has more. Split it into several courses.`,
    );
  }
}

/** A short piece of the teacher's text, for a message. */
export function excerpt(text: string): string {
  const line = text
    .slice(0, 200)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return `"${line.length > 50 ? `${line.slice(0, 47)}...` : line}"`;
}

/** Gives the line of each offset in `text`. Offsets must be asked for in rising order. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let nextBreak = text.indexOf("\n");
  return (offset: number): number => {
    for (; nextBreak >= 0 && nextBreak < offset; line++) nextBreak = text.indexOf("\n", nextBreak + 1);
    return line;
  };
}
