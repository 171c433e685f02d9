import { COURSE_LIMITS } from "../../../src/course/source/limits.ts";
import type { PartEntry } from "../../../src/course/source/schema.ts";
import { tidy, unique } from "../../../src/support/text.ts";
import { leaveOut, withGaps } from "../banks/question.ts";

// Anki's cloze deletions, `{{c1::Paris::a city}}`, as rslib/src/cloze.rs in ankitects/anki reads them.

const OPENING = /\{\{c,*\d[\d,]*::/;
const MARKS = new RegExp(`(${OPENING.source}|\\}\\})`);
const OCCLUSION = "image-occlusion:";
/** As in Anki. */
const DEEPEST = 10;

interface Gap {
  /** The cards that hide it. */
  readonly numbers: readonly number[];
  readonly content: ClozePiece[];
  hint?: string;
}
type ClozePiece = string | Gap;

export function hasAnkiGaps(text: string): boolean {
  return OPENING.test(text);
}

/**
 * A note's text once for each card that Anki makes of it. A card hides all the gaps of one number, and shows the others,
 * without which "___ is the capital of ___" could not be answered. A faulty one is returned as it is.
 */
export function clozeCards(text: string): string[] {
  const pieces = text.includes(OCCLUSION) ? undefined : parse(text);
  const numbers = unique(numbersIn(pieces ?? [])).sort((low, high) => low - high);
  if (!pieces || numbers.length > COURSE_LIMITS.answers) return [text];
  return unique(numbers.map((number) => cardOf(pieces, number)));
}

/** One question that hides every gap. A gap inside another is part of its answer. */
export function readAnkiGaps(text: string): { text: string; parts: PartEntry[] } {
  if (text.includes(`::${OCCLUSION}`))
    leaveOut("It is an image occlusion, which hides parts of a picture and has no words to ask for.");
  const pieces =
    parse(text) ?? leaveOut("One of its gaps is never closed, or is too deep in others. End each with }}.");
  const [between, parts]: [string[], PartEntry[]] = [[""], []];
  for (const piece of pieces) {
    if (typeof piece === "string") between[between.length - 1] += piece;
    else {
      const answer = tidy(revealed(piece)) || leaveOut("One of its gaps holds no words. Fill it in.");
      parts.push({ answer: [answer] });
      between.push(piece.hint?.trim() ? ` (${tidy(piece.hint)})` : "");
    }
  }
  if (!between.join("").trim()) leaveOut("It is all gap, so nothing is left to ask. Add words around the gap.");
  return withGaps(between, parts);
}

/** What every card of a note shows. */
export function outsideGaps(text: string): string {
  return (parse(text) ?? []).filter((piece) => typeof piece === "string").join(" ");
}

/** Undefined if a gap is left open. */
function parse(text: string): ClozePiece[] | undefined {
  const pieces: ClozePiece[] = [];
  const open: Gap[] = [];
  for (const token of text.split(MARKS)) {
    const gap = open.at(-1);
    if (OPENING.test(token)) {
      const inner: Gap = { numbers: token.match(/\d+/g)?.map(Number) ?? [], content: [] };
      (gap?.content ?? pieces).push(inner);
      if (open.push(inner) > DEEPEST) return undefined;
    } else if (!gap) pieces.push(token);
    else if (token === "}}") open.pop();
    else {
      const [answer = "", ...hint] = token.split("::");
      gap.content.push(answer);
      if (hint.length > 0) gap.hint = hint.join("::");
    }
  }
  return open.length === 0 ? pieces : undefined;
}

function numbersIn(pieces: readonly ClozePiece[]): number[] {
  return pieces.flatMap((piece) => (typeof piece === "string" ? [] : [...piece.numbers, ...numbersIn(piece.content)]));
}

function revealed(piece: ClozePiece): string {
  return typeof piece === "string" ? piece : piece.content.map(revealed).join("");
}

function cardOf(pieces: readonly ClozePiece[], number: number): string {
  const written = pieces.map((piece) => {
    if (typeof piece === "string") return piece;
    if (!piece.numbers.includes(number)) return cardOf(piece.content, number);
    return `{{c1::${revealed(piece)}${piece.hint === undefined ? "" : `::${piece.hint}`}}}`;
  });
  return written.join("");
}
