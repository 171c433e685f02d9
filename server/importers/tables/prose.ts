import { refuse } from "../../../src/course/source/draft.ts";
import { identify } from "../identify.ts";
import { filledCells, type Row, shareOf, type Table } from "./table.ts";

const SAMPLE_ROWS = 300;
/** Text that is wrapped at a margin has no shorter lines, but for the last of a paragraph. */
const WRAPPED_CHARACTERS = 45;
const FEWEST_WORDS = 12;
/** A letter's place, date, address and signature, which look like entries. */
const STRAY_PAIRS = 4;

const ENDS_SENTENCE = /[.!?…]["'”’»)\s]{0,4}$/;
const SENTENCE_BREAK = /\p{L}{3}\s?[.!?…]\s+\p{Lu}/u;

const wordsIn = (text: string): number => text.match(/\p{L}[\p{L}'’-]*/gu)?.length ?? 0;
const wordsOf = (rows: readonly Row[]): number => rows.reduce((sum, { cells }) => sum + wordsIn(cells.join(" ")), 0);
const isSplit = (row: Row): boolean => filledCells(row).length > 1;

/** A letter has commas too. But its sentences run on across them, where a list's stop at the separator. */
export async function refuseProse({ rows: allRows, separator, ankiColumns }: Table): Promise<void> {
  if (separator === undefined || ankiColumns) return;
  const rows = allRows.slice(0, SAMPLE_ROWS);
  const running = runningRows(rows, separator);
  const pairs = rows.filter((row) => isSplit(row) && !running.includes(row));
  const sentences = running.flatMap(({ cells }) => cells.join(separator).split(SENTENCE_BREAK));
  const isMostlyRunning =
    wordsOf(running) >= Math.max(FEWEST_WORDS, 0.6 * wordsOf(rows)) &&
    pairs.length <= Math.max(Math.min(STRAY_PAIRS, sentences.length), running.length / 2);
  if (!isMostlyRunning || (await hasTwoSides(rows))) return;
  refuse(
    running[0]!.line,
    "This is ordinary prose, not a word list: its lines are running sentences, and none of it is taught. Write a term and its meaning on each line, as in: une lampe;lamp. If it is a list already, choose its separator.",
    "Name it with --separator.",
  );
}

/** The rows that are sentences, or lines of a wrapped paragraph. */
function runningRows(rows: readonly Row[], separator: string): Row[] {
  const wraps = (row: Row | undefined, next: Row | undefined): boolean => {
    if (!row || !next || next.line > row.line + 1) return false;
    const text = row.cells.join(separator);
    return next.line === row.line || (text.length >= WRAPPED_CHARACTERS && !ENDS_SENTENCE.test(text));
  };
  const running: Row[] = [];
  // From the end, since a wrapped line is known by the sentence that ends below it.
  for (const [index, row] of [...rows.entries()].reverse()) {
    if (isEntry(row, separator)) continue;
    const text = row.cells.join(separator).trim();
    const opens = /^\P{L}*[^\P{L}\p{Ll}]/u.test(text) || wraps(rows[index - 1], row);
    const closes = ENDS_SENTENCE.test(text) || /[,:]$/.test(text) || SENTENCE_BREAK.test(text);
    const goesOn = running[0] === rows[index + 1] && wraps(row, running[0]);
    if (opens && (closes || goesOn)) running.unshift(row);
  }
  return running;
}

/** Whether the separator parts two texts, in a way that punctuation within one text does not. */
function isEntry(row: Row, separator: string): boolean {
  const [left, right, ...others] = filledCells(row);
  if (left === undefined || right === undefined) return false;
  const hasSeveralSentences = [left, right, ...others].some((cell) => SENTENCE_BREAK.test(cell));
  // Typists put two spaces after a full stop.
  if (separator.trim() === "") return separator === "\t" || !(ENDS_SENTENCE.test(left) && wordsIn(left) > 8);
  if (separator !== "," && separator !== ";") return true;
  if (!/^[\s\d]/.test(right) || ENDS_SENTENCE.test(left)) return true;
  if (others.length > 0) return ENDS_SENTENCE.test(right);
  return !hasSeveralSentences && (separator === ";" || /^\s*\p{Lu}/u.test(right));
}

/** "Osmosis, the flow of water." and "Il pleut, it is raining." read as sentences, but not when every line is so. */
async function hasTwoSides(rows: readonly Row[]): Promise<boolean> {
  const split = rows.filter(isSplit).map(filledCells);
  if (split.length < Math.max(2, 0.9 * (rows.length - 1))) return false;
  const [left, right] = [split.map(([first]) => first!), split.map((cells) => cells.slice(1).join(" "))];
  const isGlossary = split.length > 2 && shareOf(left, (term) => wordsIn(term) <= 2) >= 0.9;
  if (isGlossary && split.length === rows.length && !right.some((text) => SENTENCE_BREAK.test(text))) return true;
  const [one, other] = [await identify(left), await identify(right)];
  return one.likeliest !== other.likeliest && Boolean(one.language ?? other.language);
}
