import { fold } from "../../../src/support/text.ts";
import type { Header } from "./header.ts";
import { isComment } from "./headings.ts";
import { filledCells, type Row, shareOf, type Table } from "./table.ts";

/** Parts the list from what stands above it, and mends what saving and typing do to rows. */
export function cleanRows(table: Table, header: Header | undefined): { above: Row[]; rows: Row[] } {
  const start = header ? header.position + 1 : firstEntry(table);
  const keyOf = (row: Row): string => fold(filledCells(row).join(" ").slice(0, 300));
  const headerRow = header && table.rows[header.position]!;
  const headerKey = headerRow && keyOf(headerRow);
  // Lists that were pasted together repeat their header.
  const body = table.rows
    .slice(start)
    .filter((row) => row.cells[0] !== headerRow?.cells[0] || keyOf(row) !== headerKey);
  const rows = table.ankiColumns ? body.map(withoutRepeatedFront) : body;
  const width = headerRow?.cells.length ?? usualWidth(rows);
  const isSpaced = shareOf(rows, ({ cells }) => cells[1]?.startsWith(" ")) > 0.5;
  return {
    above: table.rows.slice(0, header?.position ?? start),
    rows: rows.map((row) => withLostQuote(rejoined(row, width, table.separator, isSpaced), table.separator)),
  };
}

const MOST_TITLE_ROWS = 6;

/** Without a header, a title is a comment, "Column 1" and so on, or a lone cell that opens with a capital. */
function firstEntry({ rows, hasHeader }: Table): number {
  if (hasHeader === false) return 0;
  const isTitle = (row: Row): boolean => {
    const [first = "", ...others] = filledCells(row);
    if (row.cells.every((cell) => /^\s*(?:col|column|colonne|field|champ) ?\d\s*$/i.test(cell))) return true;
    return isComment(row) || (others.length === 0 && /^\s*[#\p{Lu}]/u.test(first));
  };
  return Math.max(
    0,
    rows.slice(0, MOST_TITLE_ROWS).findIndex((row) => !isTitle(row)),
  );
}

/** The back of an exported card repeats its front above a rule. */
function withoutRepeatedFront(row: Row): Row {
  return { ...row, cells: row.cells.map((cell) => cell.split(/<hr id="?answer"?>/).at(-1)!) };
}

/** The fewest cells that a good share of rows have: the others hold unquoted separators. */
function usualWidth(rows: readonly Row[]): number {
  const widths = rows
    .map(({ cells }) => cells.length)
    .filter((width) => width > 1)
    .sort((one, other) => one - other);
  return widths[Math.floor(widths.length / 10)] ?? 2;
}

/** In "un jardin,garden, yard" the second comma is part of the text. */
function rejoined(row: Row, width: number, separator: string | undefined, isSpaced: boolean): Row {
  const cells = row.cells.slice(0, Math.max(width, row.cells.findLastIndex((cell) => cell.trim() !== "") + 1));
  if (cells.length <= width || (separator !== "," && separator !== ";")) return row;
  const joined: string[] = [];
  for (const cell of cells) {
    if (!isSpaced && joined.length > 0 && cell.startsWith(" ")) joined[joined.length - 1] += separator + cell;
    else joined.push(cell);
  }
  if (joined.length === width) return { ...row, cells: joined };
  if (isSpaced && width === 2) return { ...row, cells: [cells[0]!, cells.slice(1).join(separator)] };
  if (joined.length > width) return { ...row, cells: joined, surplus: joined.slice(width) };
  return {
    ...row,
    fault: `It has ${cells.length} cells where the others have ${width}. Put quotes around any text that holds "${separator}".`,
  };
}

/** A quote left open swallows the rows below it, as far as the next one. */
function withLostQuote(row: Row, separator: string | undefined): Row {
  const swallows = (cell: string): boolean => {
    const lines = cell.includes("\n") && !cell.includes("<") ? cell.split("\n") : [];
    return (
      lines.length > 1 &&
      lines.slice(1, -1).every((line) => !line || line.includes(separator!)) &&
      cell.includes('"') &&
      cell.startsWith('"')
    );
  };
  if (!separator || !row.cells.some(swallows)) return row;
  return {
    ...row,
    fault: "A quotation mark opens here and runs into the rows below, which are left out too. Close it or remove it.",
  };
}
