import { strFromU8, type UnzipFileInfo, unzipSync } from "fflate";
import readExcelFile from "read-excel-file/universal";
import {
  type CourseDraft,
  excerpt,
  type Problem,
  refuse,
  refuseTooMany,
  Unreadable,
} from "../../../src/course/source/draft.ts";
import { COURSE_LIMITS } from "../../../src/course/source/limits.ts";
import type { ImportOptions } from "../options.ts";
import { findHeader } from "./header.ts";
import { filledCells, SPARE_ROWS, type Table } from "./table.ts";
import { readWordList } from "./word-list.ts";

interface Sheet extends Table {
  readonly name: string;
}

/** Reads every sheet that holds a word list. Where there are several, their names become topics. */
export async function readWorkbook(bytes: Uint8Array, options: ImportOptions): Promise<CourseDraft> {
  const sheets = (await readSheets(bytes)).filter(({ rows }) => rows.length > 0);
  refuseTooMany(sheets.reduce((sum, { rows }) => sum + rows.length - SPARE_ROWS, 0));
  const pairs = ({ rows }: Sheet): number => rows.filter((row) => filledCells(row).length > 1).length;
  const headed = sheets.filter(({ rows }) => findHeader(rows));
  const most = Math.max(...sheets.map(pairs));
  const lists = headed.length > 0 ? headed : sheets.filter((sheet) => pairs(sheet) >= Math.min(most, 5));
  if (lists.length === 0) refuse(1, "The workbook is empty. Put terms in one column and their meanings in the next.");
  const drafts: CourseDraft[] = [];
  for (const sheet of lists)
    drafts.push(lists.length > 1 ? await readAsTopic(sheet, options) : await readWordList(sheet, options));
  const unread = sheets.filter((sheet) => !lists.includes(sheet));
  const skipped = ({ name }: Sheet): Problem => ({
    line: 1,
    message: `The sheet ${excerpt(name)} is not read. If it is a word list, head its columns term and meaning.`,
  });
  return {
    ...drafts[0]!,
    items: drafts.flatMap(({ items }) => items),
    problems: [
      ...drafts.flatMap(({ problems }) => problems),
      ...unread.filter((sheet) => pairs(sheet) >= 5).map(skipped),
    ],
    notes: [...drafts.flatMap(({ notes }) => notes ?? []), ...unread.filter((sheet) => pairs(sheet) < 5).map(skipped)],
  };
}

async function readAsTopic(sheet: Sheet, options: ImportOptions): Promise<CourseDraft> {
  const placed = (problems: readonly Problem[] = []): Problem[] =>
    problems.map(({ line, message }) => ({ line, message: `Sheet ${excerpt(sheet.name)}: ${message}` }));
  try {
    const draft = await readWordList(sheet, options);
    const items = draft.items.map((item) => ({ ...item, topic: item.topic ?? sheet.name }));
    return { ...draft, items, problems: placed(draft.problems), notes: placed(draft.notes) };
  } catch (error) {
    throw error instanceof Unreadable ? new Unreadable(placed(error.problems)) : error;
  }
}

async function readSheets(bytes: Uint8Array): Promise<Sheet[]> {
  try {
    refuseOversize(bytes);
    const sheets = await readExcelFile(new Uint8Array(bytes).buffer);
    return sheets.map(({ sheet, data }) => ({
      name: sheet,
      format: "Excel workbook",
      rows: data
        .map((cells, index) => ({ line: index + 1, cells: cells.slice(0, COURSE_LIMITS.columns).map(textOf) }))
        .filter((row) => filledCells(row).length > 0),
    }));
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    return refuse(
      1,
      "This is not an Excel workbook, or it is damaged. Save it as .xlsx or CSV. From Anki, export Notes in Plain Text.",
    );
  }
}

/** A small archive can stand for a vast sheet, which the reader would lay out cell by cell. */
function refuseOversize(bytes: Uint8Array): void {
  const advice = "Save the word list alone, as CSV.";
  let unzipped = 0;
  const isXml = ({ name, originalSize }: UnzipFileInfo): boolean => {
    if (/\.(?:xml|rels)$/i.test(name)) unzipped += originalSize;
    if (unzipped > COURSE_LIMITS.unzippedBytes) {
      refuse(1, `The workbook unzips to more than ${COURSE_LIMITS.unzippedBytes / 2 ** 20} MB. ${advice}`);
    }
    return /\.xml$/i.test(name);
  };
  const cells = Object.values(unzipSync(bytes, { filter: isXml })).reduce(
    (sum, xml) => sum + extentOf(strFromU8(xml)),
    0,
  );
  if (cells > COURSE_LIMITS.workbookCells)
    refuse(1, `The workbook spans more than ${COURSE_LIMITS.workbookCells} cells. ${advice}`);
}

/** The cells from A1 to the furthest row and the furthest column that holds anything. */
function extentOf(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [, letters = "", row, isEmpty] of xml.matchAll(/\sr=["']([A-Z]*)(\d+)["'][^<>/]{0,200}(\/)?/g)) {
    rows = Math.max(rows, Number(row));
    if (!isEmpty)
      columns = Math.max(
        columns,
        [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0),
      );
  }
  return rows * columns;
}

function textOf(cell: unknown): string {
  return cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell ?? "");
}
