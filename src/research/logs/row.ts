import { Refusal } from "../../support/refusal.ts";
import type { LogColumn, LogLayout } from "./columns.ts";
import type { LongTexts } from "./long-texts.ts";

const TRUTHS = new Map([
  ...["1", "1.0", "1,0", "true", "t", "yes", "y", "correct", "right", "vrai"].map((word) => [word, true] as const),
  ...["0", "0.0", "0,0", "false", "f", "no", "n", "incorrect", "wrong", "faux"].map((word) => [word, false] as const),
]);
/** How R, pandas, SQL and spreadsheets write a missing number. */
const MISSING = new Set(["", "na", "n/a", "#n/a", "nan", "null", "none", "-", "."]);
/** Unbreakable spaces, and the full-width letters and digits of East Asian keyboards. */
const ODD_FORMS = /[\u00a0\u202f\uff01-\uff5e]/g;
const BEYOND_ASCII = /[^\t -~]/;

/** One line of a log, whose refusals name the line and the value. */
export class LogFileRow {
  readonly line: number;
  readonly #cells: readonly string[];
  readonly #layout: LogLayout;
  readonly #longTexts: LongTexts;

  constructor(cells: readonly string[], layout: LogLayout, line: number, longTexts: LongTexts) {
    this.#cells = cells;
    this.#layout = layout;
    this.#longTexts = longTexts;
    this.line = line;
  }

  has(column: LogColumn): boolean {
    return this.#layout.positions[column] !== undefined;
  }

  text(column: LogColumn): string {
    const position = this.#layout.positions[column];
    const cell = position === undefined ? undefined : this.#cells[position];
    if (!cell) return "";
    const text = BEYOND_ASCII.test(cell)
      ? cell
          .replace(ODD_FORMS, (odd) => odd.normalize("NFKC"))
          .trim()
          .normalize()
      : cell.trim();
    return this.#longTexts.keep(text, cell);
  }

  required(column: LogColumn): string {
    const text = this.text(column);
    if (!text) throw new Refusal("bad_log", `line ${this.line}: the ${column} is empty.`);
    return text;
  }

  /** The cell in lower case; undefined where it is missing. */
  word(column: LogColumn): string | undefined {
    if (!this.has(column)) return undefined;
    const word = this.text(column).toLowerCase();
    return MISSING.has(word) ? undefined : word;
  }

  truth(column: LogColumn): boolean | undefined {
    const word = this.word(column);
    if (word === undefined) return undefined;
    if (!TRUTHS.has(word)) throw this.refusal(column, "1 or 0, or true or false");
    return TRUTHS.get(word);
  }

  number(column: LogColumn): number | undefined {
    const word = this.word(column);
    if (word === undefined) return undefined;
    const digits = word.replace(",", ".");
    const value = word.endsWith("%") ? Number(digits.slice(0, -1)) / 100 : Number(TRUTHS.get(word) ?? digits);
    if (!Number.isFinite(value)) throw this.refusal(column, "a number");
    return value;
  }

  /** 0 where it is missing. */
  probability(column: LogColumn): number {
    const value = this.number(column) ?? 0;
    if (value < 0 || value > 1) throw this.refusal(column, "from 0 to 1");
    return value;
  }

  refusal(column: LogColumn, expected: string): Refusal {
    return new Refusal("bad_log", `line ${this.line}: the ${column} "${this.text(column)}" should be ${expected}.`);
  }
}
