import type { FileColumn } from "../../../src/course/source/draft.ts";
import { tidy } from "../../../src/support/text.ts";
import { IGNORED_COLUMN } from "../column-roles.ts";
import { plainText } from "../html.ts";
import type { Header } from "./header.ts";
import { filledCells, type Layout, type Row, type Table } from "./table.ts";

const SAMPLES = 3;
const SAMPLE_CHARACTERS = 100;
const SEARCHED_ROWS = 300;

/** Each column of a list, so that a teacher can see what it was taken for and correct that. */
export function previewOf(
  table: Table,
  header: Header | undefined,
  rows: readonly Row[],
  roles: Layout["roles"],
): FileColumn[] {
  const shown = (cell: string = ""): string => {
    const text = tidy(table.html === false ? cell : plainText(cell));
    return text.length > SAMPLE_CHARACTERS ? `${text.slice(0, SAMPLE_CHARACTERS - 1).toWellFormed()}…` : text;
  };
  const lastUsed = ({ cells }: Row): number => cells.findLastIndex((cell, index) => roles[index] || cell.trim());
  const withHeader = header ? [table.rows[header.position]!, ...rows] : rows;
  const width = withHeader.reduce((widest, row) => Math.max(widest, lastUsed(row) + 1), 0);
  // Without lone cells, which are headings, the samples of two columns are from the same rows.
  const opening = rows.slice(0, SEARCHED_ROWS);
  const entries = opening.filter((row) => filledCells(row).length > 1);
  return Array.from({ length: width }, (_, index): FileColumn => {
    const samples: string[] = [];
    for (const { cells } of entries.length > 0 ? entries : opening) {
      const sample = shown(cells[index]);
      if (sample && samples.push(sample) === SAMPLES) break;
    }
    const heading = shown(header?.columns[index]?.name);
    return { ...(heading && { heading }), samples, role: roles[index] ?? IGNORED_COLUMN };
  });
}
