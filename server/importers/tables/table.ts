import type { Problem } from "../../../src/course/source/draft.ts";
import type { Role } from "../column-roles.ts";

/** Rows that a file can have beyond its items, for titles and headings, before it is refused unread. */
export const SPARE_ROWS = 100;

export const NAME_COLUMNS = "Name each in order with --columns: term, meaning, or - to skip one.";

/** A sample of one column. */
export type Cells = readonly string[];

export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
  /** Why the cells cannot be trusted, and the fix. */
  readonly fault?: string;
  /** Cells past the last column, which are not read. */
  readonly surplus?: readonly string[];
  /** From the file's own sections, where it has them. */
  readonly topic?: string;
}

/** Rows from a text file or a sheet, before anything is known of their meaning. */
export interface Table {
  readonly format: string;
  readonly rows: readonly Row[];
  /** Set where the format itself says whether the first row names the columns. */
  readonly hasHeader?: boolean;
  /** Absent in a workbook. */
  readonly separator?: string;
  /** False where the file says that it holds no HTML. */
  readonly html?: boolean;
  /** For an Anki export: the columns that are not the note's own fields. */
  readonly ankiColumns?: ReadonlyMap<number, Role | undefined>;
}

/** What each column holds. */
export interface Layout {
  readonly roles: readonly (Role | undefined)[];
  readonly language?: string;
  /** For a reading that follows the rule, but may not be what was meant. */
  readonly doubts?: readonly Omit<Problem, "line">[];
}

export function filledCells(row: Row): string[] {
  return row.cells.filter((cell) => cell.trim() !== "");
}

export function shareOf<T>(values: readonly T[], test: (value: T) => unknown): number {
  return values.length === 0 ? 0 : values.filter(test).length / values.length;
}

/** At most `most` values, evenly spread. */
export function sampleOf<T>(values: readonly T[], most: number): T[] {
  const step = Math.ceil(values.length / most);
  return values.filter((_, index) => index % step === 0);
}

export function hasPair(roles: Layout["roles"]): boolean {
  return (
    (roles.includes("term") && roles.includes("meaning")) || (roles.includes("question") && roles.includes("answer"))
  );
}

export function isFilled(cells: readonly string[] = []): boolean {
  return shareOf(cells, Boolean) >= 0.5;
}

/** Not a column of row numbers, of ticks, or one that is mostly empty. */
export function isText(cells: readonly string[]): boolean {
  return shareOf(cells, (cell) => /\p{L}/u.test(cell)) >= 0.5;
}
