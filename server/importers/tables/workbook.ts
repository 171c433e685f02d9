import {
  type CourseDraft,
  excerpt,
  type Problem,
  refuse,
  refuseTooMany,
  Unreadable,
} from "../../../src/course/source/draft.ts";
import type { ImportOptions } from "../options.ts";
import { findHeader } from "./header.ts";
import { matchingColumns } from "./sheet-columns.ts";
import { readSheets, type Sheet } from "./sheets.ts";
import { filledCells, SPARE_ROWS } from "./table.ts";
import { readWordList } from "./word-list.ts";

/** Reads every sheet that holds a word list. Where there are several, their names become topics. */
export async function readWorkbook(bytes: Uint8Array, options: ImportOptions): Promise<CourseDraft> {
  const all = sheetsOf(bytes);
  const sheets = all.filter(({ rows }) => rows.length > 0);
  refuseTooMany(sheets.reduce((sum, { rows }) => sum + rows.length - SPARE_ROWS, 0));
  const pairs = ({ rows }: Sheet): number => rows.filter((row) => filledCells(row).length > 1).length;
  const headed = sheets.filter(({ rows }) => findHeader(rows));
  const most = Math.max(...sheets.map(pairs));
  const lists = headed.length > 0 ? headed : sheets.filter((sheet) => pairs(sheet) >= Math.min(most, 5));
  if (lists.length === 0) refuse(1, "The workbook is empty. Put terms in one column and their meanings in the next.");
  const drafts: CourseDraft[] = [];
  for (const sheet of lists) {
    const columns = await matchingColumns(sheet, lists[0]!, options);
    drafts.push(
      lists.length > 1 ? await readAsTopic(sheet, { ...options, columns }, drafts[0]) : await readList(sheet, options),
    );
  }
  const unread = sheets.filter((sheet) => !lists.includes(sheet));
  const skipped = ({ name }: Sheet): Problem => ({
    line: 1,
    message: `The sheet ${excerpt(name)} is not read. If it is a word list, head its columns term and meaning.`,
  });
  const hidden = ({ name }: Sheet): Problem => ({
    line: 1,
    message: `The sheet ${excerpt(name)} is hidden, and is not read. To teach it, unhide it.`,
  });
  return {
    ...drafts[0]!,
    items: drafts.flatMap(({ items }) => items),
    problems: [
      ...drafts.flatMap(({ problems }) => problems),
      ...unread.filter((sheet) => pairs(sheet) >= 5).map(skipped),
    ],
    notes: [
      ...drafts.flatMap(({ notes }) => notes ?? []),
      ...unread.filter((sheet) => pairs(sheet) < 5).map(skipped),
      ...all.filter(({ isHidden }) => isHidden).map(hidden),
    ],
  };
}

async function readList(sheet: Sheet, options: ImportOptions): Promise<CourseDraft> {
  const draft = await readWordList(sheet, options);
  return { ...draft, notes: [...(draft.notes ?? []), ...sheet.notes] };
}

/** The columns shown and chosen are those of the `first` sheet, whichever sheet is at fault. */
async function readAsTopic(sheet: Sheet, options: ImportOptions, first: CourseDraft | undefined): Promise<CourseDraft> {
  const placed = (problems: readonly Problem[] = []): Problem[] =>
    problems.map((problem) => ({ ...problem, message: `Sheet ${excerpt(sheet.name)}: ${problem.message}` }));
  try {
    const draft = await readList(sheet, options);
    const items = draft.items.map((item) => ({ ...item, topic: item.topic ?? sheet.name }));
    return { ...draft, items, problems: placed(draft.problems), notes: placed(draft.notes) };
  } catch (error) {
    throw error instanceof Unreadable ? new Unreadable(placed(error.problems), first?.columns ?? error.columns) : error;
  }
}

function sheetsOf(bytes: Uint8Array): Sheet[] {
  try {
    return readSheets(bytes);
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    return refuse(1, "This is not an Excel workbook, or it is damaged. Save it as .xlsx or CSV.");
  }
}
