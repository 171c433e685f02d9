import { excerpt, type Problem } from "../../../src/course/source/draft.ts";
import { scriptOf } from "../../../src/support/text.ts";
import { type HeaderColumn, readColumnNames } from "./column-names.ts";
import { filledCells, type Row, shareOf, type Table } from "./table.ts";

/** How far down a header can be, below a title and notes. */
const HEADER_DEPTH = 12;
const COMPARED_ROWS = 30;

export interface Header {
  /** Its place among the rows. */
  readonly position: number;
  readonly columns: readonly HeaderColumn[];
}

const isMain = ({ role, language }: HeaderColumn): boolean =>
  role ? /^(?:term|meaning|question|answer)$/.test(role) : language !== undefined;

function kindsIn(columns: readonly HeaderColumn[]): number {
  return new Set(
    columns.filter(isMain).map(({ role, language }) => `${role === "question" ? "term" : role} ${language}`),
  ).size;
}

/** A row that names two different columns, one of them a term or a meaning. "mot,word" and "français,French" are entries. */
export function findHeader(rows: readonly Row[]): Header | undefined {
  let pairsAbove = 0;
  for (const [position, row] of rows.slice(0, HEADER_DEPTH).entries()) {
    if (filledCells(row).length < 2) continue;
    // A deck's name or a tag, such as "French" or "verb", stands in the rows around it too.
    const isRepeated = (cell: string, index: number): boolean =>
      [rows[position - 1], rows[position + 1]].some(
        (other) => other?.cells[index] === cell && other.cells.join() !== row.cells.join(),
      );
    const columns = readColumnNames(row.cells).map((column, index) =>
      isRepeated(column.name, index) ? { name: column.name } : column,
    );
    const kinds = kindsIn(columns);
    const extras = columns.filter((column) => column.role && !isMain(column)).length;
    const isHeader = kinds >= 2 || (pairsAbove === 0 && kinds === 1 && extras > 0 && filledCells(row).length > 2);
    // Further down, a pair of short words such as "la,the" or "no,no" is far more likely an entry.
    if (isHeader && (pairsAbove === 0 || (pairsAbove < 4 && filledCells(row).every((cell) => cell.trim().length > 2))))
      return { position, columns };
    pairsAbove++;
  }
  return undefined;
}

/** A table's header, known by its format, its names or its looks, and what to say if its first row could be either. */
export function headerOf({ rows, hasHeader }: Table): { header?: Header; doubt?: Problem } {
  if (hasHeader !== undefined)
    return hasHeader ? { header: { position: 0, columns: readColumnNames(rows[0]?.cells ?? []) } } : {};
  const named = findHeader(rows);
  if (named) return { header: named };
  const position = rows.slice(0, HEADER_DEPTH).findIndex((row) => filledCells(row).length > 1);
  const first = rows[position];
  const below = rows.slice(position + 1, position + 1 + COMPARED_ROWS).filter((row) => filledCells(row).length > 1);
  if (!first || below.length < 2 || first.cells.some((cell) => cell.split(" ").length > 4 || /[.!?]$/.test(cell)))
    return {};
  const columns = readColumnNames(first.cells);
  const filled = [...first.cells.keys()].filter((index) => first.cells[index]?.trim());
  const differs = (index: number, describe: (cell: string) => unknown): boolean => {
    const cells = below.flatMap(({ cells }) => cells[index]?.trim() || []);
    return (
      cells.length > 1 && shareOf(cells, (cell) => describe(cell) !== describe(first.cells[index]?.trim() ?? "")) >= 0.9
    );
  };
  const hasCapital = (cell: string): boolean => /^\p{Lu}/u.test(cell);
  // "英単語" over English words, or "Lesson" over numbers. "CD" can open a list in any script.
  const hasOtherScript = filled.some(
    (index) => /\p{Ll}|\p{Lo}/u.test(first.cells[index] ?? "") && differs(index, scriptOf),
  );
  const areCapitals = filled.every((index) => hasCapital(first.cells[index]?.trim() ?? ""));
  const names = columns.filter(isMain).length;
  const shown = excerpt(filledCells(first).join(", "));
  if (hasOtherScript || (names === 1 && areCapitals && filled.some((index) => differs(index, hasCapital)))) {
    const message = `${shown} is taken for a header, and is not taught. If it is an entry, put a row above it that names the columns: term, meaning.`;
    return { header: { position, columns }, doubt: { line: first.line, message } };
  }
  const message = `${shown} is taught, but may be a header. If it is, delete it, or name the columns term and meaning.`;
  const standsOut = areCapitals && below.length > 2 && filled.every((index) => differs(index, hasCapital));
  return names === 1 || standsOut ? { doubt: { line: first.line, message } } : {};
}
