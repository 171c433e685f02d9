import { createRequire } from "node:module";
import { strFromU8, type UnzipFileInfo, unzipSync } from "fflate";
import { refuse } from "../../../src/course/source/draft.ts";
import { COURSE_LIMITS } from "../../../src/course/source/limits.ts";

type OnOpenTag = (name: string, attributes: () => Record<string, string>, decode: (text: string) => string) => void;

/** The parser that the workbook reader is built on, so both see the same cells. It comes without types. */
const { Parser }: { Parser: new () => { on(event: "openTag", listener: OnOpenTag): void; parse(xml: string): void } } =
  createRequire(import.meta.url)("saxen");

/** Refuses a zip archive that is a letter, or a small one that stands for a vast sheet, before it is laid out. */
export function vetArchive(bytes: Uint8Array): void {
  let unzipped = 0;
  const isXml = ({ name, originalSize }: UnzipFileInfo): boolean => {
    if (/^word\/document\d*\.xml$/.test(name)) {
      refuse(
        1,
        "This is a Word document, which holds prose and is not read as a course. If it holds a list, copy that into a spreadsheet or a text file, with a term and its meaning on each line.",
      );
    }
    if (!/\.(?:xml|rels)$/i.test(name)) return false;
    unzipped += originalSize;
    if (unzipped > COURSE_LIMITS.unzippedBytes)
      refuse(
        1,
        `The workbook unzips to more than ${COURSE_LIMITS.unzippedBytes / 2 ** 20} MB. Save the word list alone, as CSV.`,
      );
    return true;
  };
  let cells = 0;
  for (const xml of Object.values(unzipSync(bytes, { filter: isXml }))) {
    const { rows, columns } = extentOf(strFromU8(xml));
    cells += rows * columns;
    if (cells > COURSE_LIMITS.workbookCells || rows > COURSE_LIMITS.workbookRows) {
      const limit =
        rows > COURSE_LIMITS.workbookRows
          ? `${COURSE_LIMITS.workbookRows} rows`
          : `${COURSE_LIMITS.workbookCells} cells`;
      refuse(
        1,
        `The workbook spans more than ${limit}: a sheet reaches row ${rows} and column ${columns}. Delete the stray cells far from the list, or save the list alone, as CSV.`,
      );
    }
  }
}

/** The furthest row, and the furthest column that holds anything. */
function extentOf(xml: string): { rows: number; columns: number } {
  const extent = { rows: 0, columns: 1 };
  if (!xml.includes("sheetData")) return extent;
  const unprefixed = (name: string): string => name.slice(name.indexOf(":") + 1);
  let column = 0;
  const parser = new Parser();
  parser.on("openTag", (name, attributes, decode) => {
    const tag = unprefixed(name);
    if (tag === "v" || tag === "is") extent.columns = Math.max(extent.columns, column);
    if (tag !== "row" && tag !== "c") return;
    column = 0;
    for (const [attribute, value] of Object.entries(attributes())) {
      if (unprefixed(attribute) !== "r") continue;
      const [, letters, row] = /^(\D*)(.*)$/s.exec(decode(value))!;
      extent.rows = Math.max(extent.rows, Number(tag === "row" ? decode(value) : row) || 0);
      column = Math.max(
        column,
        [...letters!].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0),
      );
    }
  });
  parser.parse(xml);
  return extent;
}
