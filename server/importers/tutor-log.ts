import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { CsvError, type Options, parse } from "csv-parse/sync";
import { type BanditLog, BanditLogBuilder } from "../../src/research/logs/bandit.ts";
import { EXPECTED_COLUMNS, type LogLayout, layoutOf } from "../../src/research/logs/columns.ts";
import { LogFileRow } from "../../src/research/logs/row.ts";
import { turnsOf } from "../../src/research/logs/turns.ts";
import { type TutoringLog, TutoringLogBuilder } from "../../src/research/logs/tutoring.ts";
import { Refusal } from "../../src/support/refusal.ts";
import type { Turn } from "../../src/training/log.ts";
import { decodeText } from "../support/text-file.ts";

/** About a million rows of a DataShop export. The whole file is held as one string. */
const FILE_LIMIT_BYTES = 400 * 2 ** 20;
const HEADER_SEARCH_LINES = 20;
const DELIMITERS = ["\t", ",", ";", "|"];
const LINE_ENDS = ["\r\n", "\n", "\r"];

interface LogHeader {
  readonly line: number;
  readonly delimiter: string;
  readonly cells: readonly string[];
  readonly layout: LogLayout;
}

/** Another tutor's lessons and quizzes, from a DataShop transaction export or a plain table, ready for training. */
export async function readLog(path: string): Promise<TutoringLog & { readonly turns: Turn[] }> {
  const log = await readAnyLog(path);
  if (log.kind === "bandit") {
    throw new Refusal(
      "bad_log",
      `${path} is a bandit's log, with no learners or answers. Only evaluate --log reads it.`,
    );
  }
  return { ...log, turns: turnsOf(log.steps) };
}

/** A tutor's log or a bandit's: the header tells which. */
export async function readAnyLog(path: string): Promise<TutoringLog | BanditLog> {
  try {
    return parseLog(await readText(path), basename(path));
  } catch (error) {
    if (error instanceof Refusal || error instanceof CsvError)
      throw new Refusal("bad_log", `${path}: ${error.message}`);
    throw error;
  }
}

async function readText(path: string): Promise<string> {
  const file = await stat(path).catch(() => undefined);
  if (!file || file.isDirectory()) throw new Refusal("bad_log", "there is no such file.");
  if (file.size > FILE_LIMIT_BYTES)
    throw new Refusal("bad_log", "it is over 400 MiB. Export fewer learners or columns.");
  return decodeText(await readFile(path));
}

function parseLog(text: string, title: string): TutoringLog | BanditLog {
  const header = findHeader(text);
  const builder = header.layout.kind === "tutoring" ? new TutoringLogBuilder() : new BanditLogBuilder();
  parse(text, {
    ...dialect(header.delimiter),
    from_line: header.line + 1,
    on_record(record: string[], { lines }): undefined {
      const cells = record.map(unquoted(header.delimiter));
      // Joined exports repeat their header.
      if (cells.every((cell) => !cell.trim()) || cells.every((cell, column) => cell === header.cells[column])) return;
      if (cells.slice(header.cells.length).some((cell) => cell.trim())) {
        throw new Refusal(
          "bad_log",
          `line ${lines}: more cells than the header has. Quote text that holds the separator.`,
        );
      }
      if (cells.length < header.cells.length && cells.at(-1)!.startsWith('"')) {
        throw new Refusal("bad_log", `line ${lines}: a cell holds a line break. Remove it, or save the file as CSV.`);
      }
      builder.add(new LogFileRow(cells, header.layout, lines));
    },
  });
  return builder.finish(title);
}

/** The first line that names the needed columns under any separator. A title may stand above it. */
function findHeader(text: string): LogHeader {
  for (const [index, line] of text.split(/\r\n|\n|\r/, HEADER_SEARCH_LINES).entries()) {
    for (const delimiter of DELIMITERS.filter((each) => line.includes(each))) {
      const [record = []] = parse(line, { ...dialect(delimiter), skip_records_with_error: true });
      const cells = record.map(unquoted(delimiter));
      const layout = layoutOf(cells);
      if (layout) return { line: index + 1, delimiter, cells, layout };
    }
  }
  throw new Refusal("bad_log", `no header was found. ${EXPECTED_COLUMNS}`);
}

/** DataShop never quotes, so in tab-separated text a stray quotation mark must not swallow the rows after it. */
function dialect(delimiter: string): Options {
  return {
    delimiter,
    quote: delimiter !== "\t",
    record_delimiter: LINE_ENDS,
    relax_quotes: true,
    relax_column_count: true,
  };
}

/** Spreadsheets and R do quote tab-separated text. */
function unquoted(delimiter: string): (cell: string) => string {
  return (cell) => (delimiter === "\t" && /^".*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell);
}
