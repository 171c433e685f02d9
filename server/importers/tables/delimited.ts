import { CsvError, parse } from "csv-parse/sync";
import { refuse, refuseTooMany } from "../../../src/course/source/draft.ts";
import { COURSE_LIMITS } from "../../../src/course/source/limits.ts";
import { scriptOf } from "../../../src/support/text.ts";
import type { Role } from "../column-roles.ts";
import { findHeader } from "./header.ts";
import { filledCells, type Row, SPARE_ROWS, shareOf, type Table } from "./table.ts";

/** The least likely to be part of the text come first. */
const SEPARATORS = [
  "\t",
  "|",
  ";",
  ..."- – — = ~ → -> => <-> ::".split(" ").map((sign) => ` ${sign} `),
  ",",
  " : ",
  ": ",
  "=",
  ":",
  "  ",
];
const NAMED: Readonly<Record<string, string>> = {
  tab: "\t",
  "\\t": "\t",
  comma: ",",
  semicolon: ";",
  pipe: "|",
  colon: ":",
  space: " ",
};
/** With these, as in CSV, quotes protect a cell. */
const QUOTING = /^[\t|;,]$/;
const SAMPLE_LINES = 200;

const ANKI_HEADER = /^"?#(separator|html|tags|columns|notetype|deck|if matches|[\w ]{1,30} column):(.*)$/i;

/** CSV, TSV, Anki's text export, and lists as people type them or Quizlet exports them. */
export function readDelimited(written: string, chosen: string | undefined): Table {
  const { text, settings } = takeSettings(written);
  const declared = settings.get("separator")?.replace(/^(\w{3,})\W+$/, "$1");
  // A spreadsheet saves an export with its own separator, and leaves the line that names the old one.
  const stated = chosen ?? (declared && text.includes(separatorNamed(declared)) ? declared : undefined);
  if (stated === "newline" || (stated === undefined && hasPairedLines(text))) {
    return { format: "word list, each meaning below its term", rows: pairLines(text) };
  }
  const cards = stated === undefined && cardsOnOneLine(text);
  if (cards) return { format: "word list on one line", ...cards };
  const separator = stated ? separatorNamed(stated) : findSeparator(text);
  const isTyped = !QUOTING.test(separator) && !stated;
  const rows = isTyped ? splitTyped(text, separator) : splitQuoted(text, separator);
  const html = settings.get("html")?.trim().toLowerCase() !== "false";
  if (![...settings.keys()].some((key) => key !== "separator") && !/^#separator:/i.test(written)) {
    return { format: `word list, separated by ${separator === "\t" ? "tabs" : `"${separator}"`}`, rows, separator };
  }
  const ankiColumns = new Map<number, Role | undefined>();
  for (const [key, value] of settings) {
    if (/^(?:guid|notetype|deck|tags) column$/.test(key))
      ankiColumns.set(Number.parseInt(value, 10) - 1, key === "deck column" ? "topic" : undefined);
  }
  const names = { line: 1, cells: settings.get("columns")?.split(separator) ?? [] };
  const hasHeader = names.cells.length > 0;
  // Anki takes a line that opens with # for a comment, and quotes a field that does.
  const lines = text.split("\n");
  const notes = rows.filter(({ line }) => !lines[line - 1]?.startsWith("#"));
  return {
    format: "Anki text export",
    rows: hasHeader ? [names, ...notes] : notes,
    // Its exporter writes no row of names, though a person who writes for its importer may.
    hasHeader: hasHeader || (ankiColumns.size === 0 && findHeader(notes)?.position === 0),
    separator,
    html,
    ankiColumns,
  };
}

function separatorNamed(name: string): string {
  return NAMED[name.trim().toLowerCase()] ?? name;
}

/** Blanks Anki's "#key:value" lines and Excel's "sep=;", so that the other lines keep their numbers. */
function takeSettings(written: string): { text: string; settings: Map<string, string> } {
  const settings = new Map<string, string>();
  const opening = written.split("\n", 30);
  let length = 0;
  const blanked = opening.map((line) => {
    length += line.length + 1;
    const [, key, value] = ANKI_HEADER.exec(line) ?? /^"?(sep)=(.)"?[;,\s]*$/i.exec(line) ?? [];
    if (key) settings.set(key.toLowerCase().replace(/^sep$/, "separator"), value!);
    return key ? "" : line;
  });
  return { text: `${blanked.join("\n")}\n${written.slice(length)}`, settings };
}

/** As copied from a page of flash cards: a term, its meaning, then a blank line. */
function hasPairedLines(text: string): boolean {
  const cards = text
    .slice(0, 20_000)
    .trim()
    .split(/\n\s*\n/)
    .map((card) => card.split("\n"));
  const isPair = (lines: readonly string[]): boolean =>
    lines.length === 2 && !lines.every((line) => /[\t|;,:=]| [-–—] /.test(line));
  return (
    cards.length > 2 &&
    shareOf(cards, isPair) >= 0.8 &&
    shareOf(cards, ([, meaning]) => /[\t|;,:=]| [-–—] /.test(meaning ?? "")) < 0.6
  );
}

/** A blank line starts a new pair, so one missing line spoils no other block. */
function pairLines(text: string): Row[] {
  const rows: { line: number; cells: string[] }[] = [];
  const lines = text.split("\n").map((line) => line.trim());
  for (const [index, line] of lines.entries()) {
    if (line && lines[index - 1] && rows.at(-1)?.cells.length === 1) rows.at(-1)!.cells.push(line);
    else if (line) rows.push({ line: index + 1, cells: [line] });
    refuseTooMany(rows.length - SPARE_ROWS);
  }
  return rows;
}

/** Quizlet can put every card on one line, with a semicolon after each. */
function cardsOnOneLine(text: string): Pick<Table, "rows" | "separator"> | undefined {
  const cards = text.trim().includes("\n") ? [] : text.split(";").filter((card) => card.trim());
  const separator = ["\t", " - ", ","].find((each) => cards.length > 1 && cards.every((card) => card.includes(each)));
  return separator === undefined
    ? undefined
    : { separator, rows: splitTyped(cards.join("\n"), separator).map((row) => ({ ...row, line: 1 })) };
}

function findSeparator(text: string): string {
  const unquoted = text
    .slice(0, 100_000)
    .replace(/(?<=^|[\t|;,] ?)"(?:[^"]|"")*"(?= ?(?:$|[\t|;,]))/gm, (cell) =>
      cell.length < 40 ? cell.replace(/[^\p{L} ]/gu, "") : "x",
    );
  const lines = unquoted
    .split("\n")
    .map((line) => line.trimStart())
    .filter((line) => /[\p{L}\p{N}]/u.test(line) && !/^(?:#+|\/\/) [^\t|;]*$/.test(line))
    .slice(0, SAMPLE_LINES);
  const splits = (line: string, separator: string): boolean =>
    line.split(separator).filter((cell) => cell.trim()).length > 1;
  const shares = SEPARATORS.map((separator) => {
    const share = shareOf(lines, (line) => splits(line, separator));
    // Any prose has a colon or a dash here and there.
    return QUOTING.test(separator) || share >= 0.55 ? share : 0;
  });
  const best = Math.max(...shares);
  if (best < 0.6 && shareOf(lines, (line) => changeOfScript(line) > 0) >= 0.8) return " ";
  if (best === 0) {
    refuse(
      1,
      "No line has both a term and a meaning, so this reads as ordinary text and not as a word list. Put a comma, a semicolon, a tab or a bar between them, or choose the separator that is there.",
      "Name it with --separator (--separator newline, if each meaning is below its term).",
    );
  }
  const likely = SEPARATORS.filter((_, index) => shares[index]! >= 0.6 * best);
  const hasHeader = (separator: string): unknown =>
    findHeader(lines.slice(0, 10).map((line) => ({ line: 0, cells: line.split(separator) })));
  return likely.find(hasHeader) ?? SEPARATORS.find((_, index) => shares[index]! >= (index < 2 ? 0.6 : 0.85) * best)!;
}

/** The space at which a line goes from Latin letters to others, or back, for good: "apple яблоко". Else -1. */
function changeOfScript(line: string): number {
  const words = [...line.matchAll(/\S+/g)].filter(([word]) => scriptOf(word) !== "");
  const isLatin = words.map(([word]) => scriptOf(word) === "Latin");
  const change = isLatin.indexOf(!isLatin[0]);
  return change > 0 && isLatin.lastIndexOf(Boolean(isLatin[0])) < change ? (words[change]?.index ?? 0) - 1 : -1;
}

/** In "3. un jardin - garden - yard" only the first dash separates, and a number or a bullet is not part of the term. */
function splitTyped(text: string, separator: string): Row[] {
  const dashes = / [-–—] /;
  const lines = text
    .split("\n")
    .map((line, index) => ({ line: index + 1, text: line.trim() }))
    .filter((row) => row.text);
  refuseTooMany(lines.length - SPARE_ROWS);
  return lines.map(({ line, text: written }) => {
    const bare = written.replace(/^(?:[-*•]|\d+[.)])\s+/, "").replaceAll("\u00a0", " ");
    const at =
      separator === " " ? changeOfScript(bare) : dashes.test(separator) ? bare.search(dashes) : bare.indexOf(separator);
    return { line, cells: at < 0 ? [bare] : [bare.slice(0, at), bare.slice(at + separator.length)] };
  });
}

function splitQuoted(text: string, separator: string): Row[] {
  const input = text
    .replace(/^[ \t|;,:=-]+$/gm, "")
    // The parser takes a quote beside a space as text, but people do type: a, "b, c".
    .replace(/(?<=^|[,;|\t]) {0,3}("(?:[^"\n]|"")*") {0,3}(?=$|[,;|\t])/gm, "$1");
  const lines = input.split("\n");
  const rows: Row[] = [];
  let linesRead = 0;
  const nextLine = (): number => {
    while (lines[linesRead] === "") linesRead++;
    return linesRead + 1;
  };
  const keep = (cells: string[], info: { lines: number }): null => {
    rows.push({ line: nextLine(), cells: cells.slice(0, COURSE_LIMITS.columns) });
    linesRead = info.lines;
    refuseTooMany(rows.length - SPARE_ROWS);
    return null;
  };
  try {
    const leniency = { relax_quotes: true, relax_column_count: true, skip_empty_lines: true };
    parse(input, { ...leniency, delimiter: separator, record_delimiter: "\n", on_record: keep });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    refuse(nextLine(), 'A quotation mark opens here and is never closed. Close it, remove it, or double it ("").');
  }
  return rows.filter((row) => filledCells(row).length > 0);
}
