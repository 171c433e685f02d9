import { stat } from "node:fs/promises";
import { basename } from "node:path";
import type { TransformCallback } from "node:stream";
import { pipeline } from "node:stream/promises";
import { Parser } from "csv-parse";
import { CsvError, type Options, parse } from "csv-parse/sync";
import { type BanditLog, BanditLogBuilder } from "../../src/research/logs/bandit.ts";
import { EXPECTED_COLUMNS, type LogLayout, layoutOf } from "../../src/research/logs/columns.ts";
import { LongTexts } from "../../src/research/logs/long-texts.ts";
import { LogFileRow } from "../../src/research/logs/row.ts";
import { type TutoringLog, TutoringLogBuilder } from "../../src/research/logs/tutoring.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { limitHeapGrowth } from "../support/heap.ts";
import { streamText } from "../support/text-stream.ts";

/** About a million rows of a DataShop export. It bounds the time: memory does not grow with the file. */
const FILE_LIMIT_BYTES = 400 * 2 ** 20;
const ROW_LIMIT_BYTES = 2 ** 20;
const HEADER_SEARCH_LINES = 20;
const DELIMITERS = ["\t", ",", ";", "|"];
const LINE_ENDS = ["\r\n", "\n", "\r"];

interface LogHeader {
  readonly line: number;
  readonly delimiter: string;
  readonly cells: readonly string[];
  readonly layout: LogLayout;
}

type RecordReader = (record: string[], line: number) => void;

/** Another tutor's lessons and quizzes, from a DataShop transaction export or a plain table. */
export async function readLog(path: string, seed = 1): Promise<TutoringLog> {
  const log = await readAnyLog(path, seed);
  if (log.kind === "bandit") {
    throw new Refusal(
      "bad_log",
      `${path} is a bandit's log, with no learners or answers. Only evaluate --log reads it.`,
    );
  }
  return log;
}

/** A tutor's log or a bandit's: the header tells which. Of a large one, `seed` draws the sample that is kept. */
export async function readAnyLog(path: string, seed = 1): Promise<TutoringLog | BanditLog> {
  limitHeapGrowth(50);
  const pieces = streamText(path);
  try {
    await requireReadable(path);
    return await parseLog(pieces, basename(path), seed);
  } catch (error) {
    if (error instanceof Refusal || error instanceof CsvError)
      throw new Refusal("bad_log", `${path}: ${error.message}`);
    throw error;
  } finally {
    await pieces.return(undefined);
  }
}

async function requireReadable(path: string): Promise<void> {
  const file = await stat(path).catch(() => undefined);
  if (!file || file.isDirectory()) throw new Refusal("bad_log", "there is no such file.");
  if (file.size > FILE_LIMIT_BYTES)
    throw new Refusal("bad_log", "it is over 400 MiB. Export fewer learners or columns.");
}

async function parseLog(pieces: AsyncGenerator<string>, title: string, seed: number): Promise<TutoringLog | BanditLog> {
  const opening = await openingOf(pieces);
  const header = findHeader(opening);
  const builder = header.layout.kind === "tutoring" ? new TutoringLogBuilder(seed) : new BanditLogBuilder(seed);
  const longTexts = new LongTexts();
  const parser = new RecordParser(header, (record, line) => {
    const cells = cellsOf(record, header, line);
    if (cells) builder.add(new LogFileRow(cells, header.layout, line, longTexts));
  });
  await pipeline(async function* (): AsyncGenerator<string> {
    yield opening;
    yield* pieces;
  }, parser.resume());
  return builder.finish(title);
}

/** Enough of the text to hold the header. */
async function openingOf(pieces: AsyncIterator<string>): Promise<string> {
  let opening = "";
  while (opening.length < ROW_LIMIT_BYTES) {
    const piece = await pieces.next();
    if (piece.done) break;
    opening += piece.value;
  }
  return opening;
}

/** Hands over each record as it is parsed. The library's `on_record` takes longer to describe one than to parse it. */
class RecordParser extends Parser {
  readonly #read: RecordReader;
  #lastLine = 0;
  #bytesInRow = 0;

  constructor({ delimiter, line }: LogHeader, read: RecordReader) {
    super({ ...dialect(delimiter), from_line: line + 1 });
    this.#read = read;
  }

  override push(record: string[] | null): boolean {
    if (record === null) return super.push(null);
    this.#lastLine = this.info.lines;
    this.#bytesInRow = 0;
    // For each record whose length differs from the first's, the library builds an error and discards it, which is slow.
    Object.assign(this.info, { records: 0 });
    this.#read(record, this.#lastLine);
    return true;
  }

  override _transform(bytes: Buffer, encoding: BufferEncoding, done: TransformCallback): void {
    this.#reporting(done, () => {
      if (this.#bytesInRow > ROW_LIMIT_BYTES) {
        const line = Math.max(this.#lastLine + 1, this.options.from_line);
        throw new Refusal("bad_log", `line ${line}: the row is over 1 MiB. Look for a quotation mark left open.`);
      }
      this.#bytesInRow += bytes.length;
      super._transform(bytes, encoding, done);
    });
  }

  override _flush(done: TransformCallback): void {
    this.#reporting(done, () => super._flush(done));
  }

  #reporting(done: TransformCallback, work: () => void): void {
    try {
      work();
    } catch (error) {
      done(error as Error);
    }
  }
}

/** Undefined for an empty row, and for the header, which joined exports repeat. */
function cellsOf(record: string[], header: LogHeader, line: number): string[] | undefined {
  const cells = unquoted(record, header.delimiter);
  if (cells.every((cell) => !cell.trim()) || cells.every((cell, column) => cell === header.cells[column]))
    return undefined;
  if (cells.length > header.cells.length && cells.slice(header.cells.length).some((cell) => cell.trim()))
    throw new Refusal("bad_log", `line ${line}: more cells than the header has. Quote text that holds the separator.`);
  if (cells.length < header.cells.length && cells.at(-1)!.startsWith('"'))
    throw new Refusal("bad_log", `line ${line}: a cell holds a line break. Remove it, or save the file as CSV.`);
  return cells;
}

/** The first line that names the needed columns under any separator. A title may stand above it. */
function findHeader(text: string): LogHeader {
  for (const [index, line] of text.split(/\r\n|\n|\r/, HEADER_SEARCH_LINES).entries()) {
    for (const delimiter of DELIMITERS.filter((each) => line.includes(each))) {
      const [record = []] = parse(line, { ...dialect(delimiter), skip_records_with_error: true });
      const cells = unquoted(record, delimiter);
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
function unquoted(record: string[], delimiter: string): string[] {
  if (delimiter !== "\t") return record;
  return record.map((cell) => (/^".*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell));
}
