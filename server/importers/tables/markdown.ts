import {
  type CourseDraft,
  excerpt,
  type Problem,
  refuseTooMany,
  Unreadable,
} from "../../../src/course/source/draft.ts";
import { COURSE_LIMITS } from "../../../src/course/source/limits.ts";
import { valueAt } from "../../../src/support/maps.ts";
import { tidy } from "../../../src/support/text.ts";
import type { ImportOptions } from "../options.ts";
import { filledCells, type Row, SPARE_ROWS } from "./table.ts";
import { readWordList } from "./word-list.ts";

const LINK = /\[([^[\]]+)\]\((?:https?:|[./#])[^()\s]*(?:\([^()\s]*\))?\)/g;
const RULE = /^[ |:-]*-[ |:-]*$/;

/** The tables of a Markdown page, with its headings as topics. Tables that have one header are one list. */
export async function readMarkdown(text: string, options: ImportOptions): Promise<CourseDraft> {
  const lines = text.split("\n");
  const tables = new Map<string, Row[]>();
  const notes: Problem[] = [];
  const headings: string[] = [];
  let [rows, count]: [Row[] | undefined, number] = [undefined, 0];
  for (const [index, line] of lines.entries()) {
    const heading = /^#{1,6} (.+)$/.exec(line)?.[1];
    if (heading) headings.push(tidy(heading.replace(/[*#]/g, "")));
    if (heading || !line.trim() || RULE.test(line)) continue;
    const row = { line: index + 1, cells: cellsOf(line), topic: headings.at(-1) };
    const next = lines[index + 1] ?? "";
    if (next.includes("|") && RULE.test(next)) rows = valueAt(tables, row.cells.join("|").toLowerCase(), () => [row]);
    else if (!rows || !line.includes("|"))
      notes.push({ line: row.line, message: `${excerpt(line)} is in no table, and is not taught.` });
    else if (filledCells(row).length > 0) rows.push(row);
    refuseTooMany(++count - SPARE_ROWS);
  }
  const isOneSection = new Set([...tables.values()].flat().map(({ topic }) => topic)).size === 1;
  const drafts: CourseDraft[] = [];
  const refusals: Unreadable[] = [];
  for (const table of tables.values()) {
    const own = isOneSection ? table.map((row) => ({ ...row, topic: undefined })) : table;
    try {
      drafts.push(await readWordList({ format: "Markdown table", rows: own, hasHeader: true }, options));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      refusals.push(error);
    }
  }
  const [first] = drafts;
  if (!first)
    throw refusals[0] ?? new Unreadable([{ line: 1, message: "The table has no rows. Add terms and their meanings." }]);
  return {
    ...first,
    title: isOneSection ? headings[0] : undefined,
    items: drafts.flatMap(({ items }) => items).sort((one, other) => one.line - other.line),
    problems: [...drafts, ...refusals].flatMap(({ problems }) => problems),
    notes: [...notes, ...drafts.flatMap((draft) => draft.notes ?? [])],
  };
}

function cellsOf(line: string): string[] {
  const cells = line.trim().split(/(?<!\\)\|/, COURSE_LIMITS.columns);
  return cells.map((cell) =>
    tidy(
      cell
        .replaceAll("\\|", "|")
        .replace(LINK, "$1")
        .replace(/(`|\*{1,3}|(?<!\p{L})_)(?=\S)([^`*_]+)\1/gu, "$2"),
    ),
  );
}
