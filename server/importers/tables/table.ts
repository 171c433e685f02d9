import type { Problem } from "../../../src/course/source/draft.ts";
import type { Role } from "../column-roles.ts";

/** Rows that a file can have beyond its items, for titles and headings, before it is refused unread. */
export const SPARE_ROWS = 100;

export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
  /** Why the cells cannot be trusted, and the fix. */
  readonly fault?: string;
  /** Cells past the last column, which are not read. */
  readonly surplus?: readonly string[];
}

/** Rows from a text file or a sheet, before anything is known of their meaning. */
export interface Table {
  readonly format: string;
  readonly rows: readonly Row[];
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
  readonly advice?: Omit<Problem, "line">;
}

export function filledCells(row: Row): string[] {
  return row.cells.filter((cell) => cell.trim() !== "");
}

export function shareOf<T>(values: readonly T[], test: (value: T) => unknown): number {
  return values.length === 0 ? 0 : values.filter(test).length / values.length;
}
