import { type Options, stringify } from "csv-stringify/sync";

export type Cell = string | number | boolean | null | undefined;
export type Pages<Row> = Iterable<readonly Row[]>;

/** Headings, each with the way to fill its column. */
export type Columns<Row> = Readonly<Record<string, (row: Row) => Cell>>;

/** Without it, Excel reads accents in its own code page. */
const BYTE_ORDER_MARK = "\uFEFF";
/** Where a spreadsheet may take a formula to start: in a cell, or after what is a separator in some regions. */
const FORMULA_START = /(^|[;\t\r\n])([\s"]*[=+\-@＝＋－＠])/g;
/** JSON leaves these as they are, and some readers end a line at them. */
const RARE_LINE_ENDS = /[\u0085\u2028\u2029]/g;

const CAST: Options["cast"] = { boolean: String };

export function withoutFormulas(text: string): string {
  return text.replace(FORMULA_START, "$1'$2");
}

export function* csv<Row>(columns: Columns<Row>, pages: Pages<Row>): Generator<string> {
  yield BYTE_ORDER_MARK;
  const options: Options = {
    record_delimiter: "\r\n",
    quoted_match: /[;\t\r\n]/,
    cast: { ...CAST, string: withoutFormulas },
  };
  for (const rows of cellsOf(columns, pages)) yield stringify(rows, options);
}

/** One line a row whatever a cell holds, since readers of tab-separated text seldom know of quoting. */
export function* tabSeparated<Row>(columns: Columns<Row>, pages: Pages<Row>): Generator<string> {
  const onOneLine = (text: string): string => text.replace(/[\t\r\n\v\f\u0085\u2028\u2029]+/g, " ");
  for (const rows of cellsOf(columns, pages)) {
    yield stringify(rows, { delimiter: "\t", cast: { ...CAST, string: onOneLine } });
  }
}

/** The headings, then the rows. */
export function* cellsOf<Row>(columns: Columns<Row>, pages: Pages<Row>): Generator<Cell[][]> {
  const fills = Object.values(columns);
  yield [Object.keys(columns)];
  for (const rows of pages) yield rows.map((row) => fills.map((fill) => fill(row)));
}

export function asLine(json: string): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${json.replace(RARE_LINE_ENDS, escaped)}\n`;
}

export function* jsonLines(pages: Pages<unknown>): Generator<string> {
  for (const values of pages) yield values.map((value) => asLine(JSON.stringify(value))).join("");
}

export function* jsonArray(pages: Pages<unknown>): Generator<string> {
  let count = 0;
  yield "[";
  for (const values of pages) yield values.map((value) => `${count++ ? "," : ""}\n${JSON.stringify(value)}`).join("");
  yield "\n]\n";
}

export function isoTime(time: number): string {
  return new Date(time).toISOString();
}

/** In UTC, as spreadsheets and DataShop read a time. */
export function plainTime(time: number): string {
  return isoTime(time).slice(0, 19).replace("T", " ");
}
