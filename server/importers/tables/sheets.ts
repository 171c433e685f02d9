import { posix } from "node:path";
import { type Problem, refuse, refuseTooMany } from "../../../src/course/source/draft.ts";
import { COURSE_LIMITS } from "../../../src/course/source/limits.ts";
import { type Attributes, unzipWorkbook, visitXml, type XmlVisitor } from "./archive.ts";
import { type CellContext, displayed, NO_VALUE, RichText, readNumberFormats, readSharedStrings } from "./cell-text.ts";
import { SPARE_ROWS, type Table } from "./table.ts";

export interface Sheet extends Table {
  readonly name: string;
  /** A hidden sheet has no rows. */
  readonly isHidden: boolean;
  /** Where the rows may not be what the teacher sees. */
  readonly notes: readonly Problem[];
}

const NOTES = {
  regionalDate:
    "Dates such as the one in this row look different on each computer, and are taught as 2024-07-14 or 14-Jul. To choose their form, give them a custom format or type them as text.",
  uncalculated:
    "Formulas such as the one in this row were saved without their results, and count as empty. Open the workbook in a spreadsheet program and save it again.",
  hiddenRow: "Hidden rows such as this one are taught too. Delete those that should not be.",
};

/** The sheets of an .xlsx workbook, with each cell as Excel displays it. Throws if the file is none. */
export function readSheets(bytes: Uint8Array): Sheet[] {
  const parts = unzipWorkbook(bytes);
  const bookPath = linksOf(parts, "").find(({ type }) => type === "officeDocument")?.path ?? "xl/workbook.xml";
  const links = linksOf(parts, bookPath);
  const paths = new Map(links.map(({ id, path }) => [id, path]));
  const partOf = (kind: string): Uint8Array | undefined =>
    parts.get(links.find(({ type }) => type === kind)?.path ?? `xl/${kind.toLowerCase()}.xml`);
  const listed: Attributes[] = [];
  let countsFrom1904 = false;
  visitXml(parts.get(bookPath), {
    open: (tag, attributes) => {
      if (tag === "sheet") listed.push(attributes);
      if (tag === "workbookPr") countsFrom1904 ||= isOn(attributes.date1904);
    },
  });
  if (listed.length === 0) throw new RangeError("The archive lists no sheets.");
  const strings = readSharedStrings(partOf("sharedStrings"));
  const context = { strings, formats: readNumberFormats(partOf("styles")), countsFrom1904 };
  let cellsBefore = 0;
  return listed.map(({ name = "", id, state = "visible" }) => {
    const path = paths.get(id) ?? "";
    const isHidden = state !== "visible";
    const reader = new SheetReader(context, cellsBefore);
    if (!isHidden) visitXml(parts.get(path), reader);
    // Each part is read once, however many sheets name it.
    parts.delete(path);
    cellsBefore = reader.cellsSoFar;
    return { name, isHidden, format: "Excel workbook", ...reader.finish() };
  });
}

function isOn(attribute: string | undefined): boolean {
  return attribute === "1" || attribute === "true";
}

function linksOf(parts: ReadonlyMap<string, Uint8Array>, from: string): { id?: string; type: string; path: string }[] {
  const links: ReturnType<typeof linksOf> = [];
  const { dir, base } = posix.parse(from);
  visitXml(parts.get(posix.join(dir, "_rels", `${base}.rels`)), {
    open: (_tag, { Id, Type = "", Target }) => {
      if (Target)
        links.push({
          id: Id,
          type: posix.basename(Type),
          path: posix.resolve("/", dir, Target).slice(1).toLowerCase(),
        });
    },
  });
  return links;
}

/** Both count from 1, and are 0 where "B7" lacks them. */
function placeOf(reference = ""): { line: number; column: number } {
  const [, letters = "", digits = ""] = /^([A-Z]*)(\d*)/.exec(reference.toUpperCase()) ?? [];
  return {
    line: Number(digits),
    column: [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0),
  };
}

/** Keeps only the rows that hold something, and stops at the first cell past a limit. */
class SheetReader implements XmlVisitor {
  readonly #context: CellContext;
  readonly #rows = new Map<number, string[]>();
  readonly #notes = new Map<string, number>();
  readonly #inline = new RichText();
  readonly #extent = { rows: 0, columns: 0 };
  /** Those of earlier sheets, and those that merging went over. */
  #otherCells: number;
  #line = 0;
  #column = 0;
  #isHiddenRow = false;
  #cell: { type?: string; style: number; value?: string; hasFormula?: boolean } = { style: 0 };

  constructor(context: CellContext, cellsBefore: number) {
    this.#context = context;
    this.#otherCells = cellsBefore;
  }

  get cellsSoFar(): number {
    return this.#otherCells + this.#extent.rows * this.#extent.columns;
  }

  open(tag: string, attributes: Attributes, ancestors: readonly string[]): void {
    if (tag === "mergeCell") this.#merge(attributes.ref ?? "");
    else if (ancestors[1] !== "sheetData") return;
    else if (tag === "row") {
      this.#line = placeOf(attributes.r).line || this.#line + 1;
      this.#column = 0;
      this.#isHiddenRow = isOn(attributes.hidden);
    } else if (tag === "c") {
      const { line, column } = placeOf(attributes.r);
      this.#line = line || this.#line;
      this.#column = column || this.#column + 1;
      this.#cell = { type: attributes.t, style: Number(attributes.s) || 0 };
    } else if (tag === "f") this.#cell.hasFormula = true;
    else this.#inline.open(tag, attributes);
  }

  text(text: string, ancestors: readonly string[]): void {
    if (ancestors.at(-1) === "v") this.#cell.value = (this.#cell.value ?? "") + text;
    else this.#inline.text(text, ancestors);
  }

  close(tag: string): void {
    if (tag !== "c") return;
    const text = this.#cellText();
    if (text.trim() === "") return;
    this.#extent.rows = Math.max(this.#extent.rows, this.#line);
    this.#extent.columns = Math.max(this.#extent.columns, this.#column);
    this.#refuseVast();
    if (this.#column > COURSE_LIMITS.columns) return;
    if (this.#isHiddenRow) this.#note(NOTES.hiddenRow);
    const cells = this.#rows.get(this.#line) ?? [];
    cells[this.#column - 1] = text;
    refuseTooMany(this.#rows.set(this.#line, cells).size - SPARE_ROWS);
  }

  finish(): Pick<Sheet, "rows" | "notes"> {
    const length = [...this.#rows.values()].reduce((widest, cells) => Math.max(widest, cells.length), 0);
    const rows = [...this.#rows]
      .filter(([, cells]) => cells.some(Boolean))
      .sort(([one], [other]) => one - other)
      .map(([line, cells]) => ({ line, cells: Array.from({ length }, (_, column) => cells[column] ?? "") }));
    return { rows, notes: [...this.#notes].map(([message, line]) => ({ line, message })) };
  }

  #cellText(): string {
    const { type, style, value, hasFormula } = this.#cell;
    const inline = this.#inline.take();
    if (inline) return inline;
    if (value === undefined) {
      // A formula that gives "" has a type; one that was never worked out has none.
      if (!hasFormula || type === "str") return "";
      this.#note(NOTES.uncalculated);
      return NO_VALUE;
    }
    const { pattern = "General", isRegional } = this.#context.formats[style] ?? {};
    if (isRegional && /^[nd]$/.test(type ?? "n")) this.#note(NOTES.regionalDate);
    return displayed(value, type, pattern, this.#context);
  }

  /** A cell that is merged down belongs to each row beside it. One that is merged across stays one cell, as a title is. */
  #merge(range: string): void {
    const [first, last = first] = range.split(":").map(placeOf);
    if (!first?.column || !last || first.column > COURSE_LIMITS.columns) return;
    const text = this.#rows.get(first.line)?.[first.column - 1] ?? "";
    for (let line = first.line; line <= Math.min(last.line, this.#extent.rows); line++) {
      this.#otherCells++;
      const cells = this.#rows.get(line)?.fill("", first.column - 1, last.column);
      if (cells && text && (line === first.line || cells.some(Boolean))) cells[first.column - 1] = text;
    }
    this.#refuseVast();
  }

  #note(message: string): void {
    if (!this.#notes.has(message)) this.#notes.set(message, this.#line);
  }

  #refuseVast(): void {
    const { workbookRows, workbookCells } = COURSE_LIMITS;
    const { rows, columns } = this.#extent;
    if (rows <= workbookRows && this.cellsSoFar <= workbookCells) return;
    refuse(
      1,
      `The workbook spans more than ${rows > workbookRows ? `${workbookRows} rows` : `${workbookCells} cells`}: a sheet reaches row ${rows} and column ${columns}. Delete the stray cells far from the list, or save the list alone, as CSV.`,
    );
  }
}
