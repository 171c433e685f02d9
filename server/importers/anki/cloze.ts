import type { PartEntry } from "../../../src/course/source/schema.ts";
import { typedPart, withGaps } from "../banks/question.ts";

const ANKI_GAP = /\{\{c\d+::([^{}]*)\}\}/;

export function hasAnkiGaps(text: string): boolean {
  return ANKI_GAP.test(text);
}

/** Anki's cloze deletions: `{{c1::Paris::a city}}`. */
export function readAnkiGaps(text: string): { text: string; parts: PartEntry[] } {
  const pieces = text.split(ANKI_GAP);
  const gaps = pieces.filter((_, index) => index % 2 === 1).map((gap) => gap.split("::"));
  const hint = (gap: number): string => (gaps[gap]?.[1] ? ` (${gaps[gap][1]})` : "");
  const between = pieces.filter((_, index) => index % 2 === 0).map((piece, index) => hint(index - 1) + piece);
  return withGaps(
    between,
    gaps.map(([answer = ""]) => typedPart([{ text: answer, weight: 100 }])),
  );
}
