import { readNumber } from "../../../src/course/numbers.ts";
import { fold, withoutAccents } from "../../../src/support/text.ts";

const LEVEL_WORDS = [
  /^(?:easy|facile|beginner|debutant|basic)/,
  /^(?:medium|moyen|intermedia)/,
  /^(?:hard|diffic|advanced|avance)/,
];

/** "2", "Niveau 2", "A2", "N5" or "easy". Only the order matters. */
export function levelOf(written: string): number | undefined {
  const text = withoutAccents(fold(written));
  const [, band, step] = /^([abc])([12])/.exec(text) ?? [];
  const japanese = /^(?:jlpt )?n([1-5])$/.exec(text)?.[1];
  const number = readNumber(text.replace(/^\p{L}+ ?/u, ""));
  if (band) return 2 * "abc".indexOf(band) + Number(step);
  if (japanese) return 6 - Number(japanese);
  if (Number.isInteger(number) && number >= 0) return number;
  return LEVEL_WORDS.findIndex((words) => words.test(text)) + 1 || undefined;
}
