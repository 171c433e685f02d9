import type { Language } from "../../languages/language.ts";
import { tidy } from "../../support/text.ts";
import { isSmallWord } from "./small-words.ts";

const KANA = String.raw`[\p{scx=Hiragana}\p{scx=Katakana} ]`;
const ALL_KANA = new RegExp(`^${KANA}+$`, "u");
/** Anki's furigana: a reading in square brackets, over the characters since the last space. */
const FURIGANA = /(?:(?<=[^\p{sc=Latin}]) )?([^ [\]\p{sc=Han}々]{0,10})([\p{sc=Han}々][^ [\]]{0,30})\[([^[\]]+)\]/gu;
const BESIDE = /^(.*\p{sc=Han}[^\p{sc=Latin}([]*?) ?(?:[([]([^()[\]]+)[)\]]| (\p{sc=Latin}.*))$/u;

export interface WithReading {
  readonly text: string;
  readonly reading?: string;
}

/** Parts a term in Chinese characters from how it is read: "食[た]べる", "猫 (ねこ)", "猫 māo". */
export function takeReading(written: string, language: Language): WithReading {
  if (!/\p{sc=Han}/u.test(written)) return { text: written };
  const isReading = (text: string): boolean => isReadingIn(language, text);
  const ruby = [...written.matchAll(FURIGANA)];
  if (ruby.length > 0 && ruby.every(([, , , reading = ""]) => isReading(reading)))
    return { text: withoutFurigana(written), reading: readingOf(written) };
  const [, text = "", bracketed, spaced] = BESIDE.exec(written) ?? [];
  const reading = tidy(bracketed ?? spaced ?? "");
  return reading && isReading(reading) && !isSmallWord(language, reading) ? { text, reading } : { text: written };
}

export function withoutFurigana(text: string): string {
  return tidy(text.replace(FURIGANA, "$1$2"));
}

/** A text with each furigana in the place of its characters. */
export function readingOf(text: string): string {
  // Kana before the characters are covered by the reading, if it opens with them.
  const read = (_: string, lead: string, _base: string, reading: string): string =>
    (reading.startsWith(lead) ? "" : lead) + reading;
  return tidy(text.replace(FURIGANA, read));
}

const BEFORE_MEANING = /^[([【]?([^()[\]【】;:=–—]+?)(?:[)\]】] ?[;:=–—-]?| ?[;:=–—]| -) ?(\S.*)$/u;
const AFTER_MEANING = /^(.+?) ?[([【]([^()[\]【】]+)[)\]】]$/u;

/** A card's back often holds the reading too, which would give the answer away: "māo - cat", "cat (ねこ)". */
export function takeReadingFromMeaning(term: string, meaning: string, language: Language): WithReading {
  if (!/\p{sc=Han}/u.test(term)) return { text: meaning };
  const [before, after] = [BEFORE_MEANING.exec(meaning), AFTER_MEANING.exec(meaning)];
  const [, word, rest] = /^(\S+) (\P{sc=Han}.*)$/u.exec(meaning) ?? [];
  const [reading, text] =
    [
      [before?.[1], before?.[2]],
      [after?.[2], after?.[1]],
      [word, rest],
    ].find(
      ([candidate, left]) =>
        candidate && isReadingIn(language, candidate) && !isReadingIn(language, left?.split(" ")[0] ?? ""),
    ) ?? [];
  return reading && text ? { text, reading } : { text: meaning };
}

export function isReadingIn(language: Language, text: string): boolean {
  return ALL_KANA.test(text) || Boolean(language.isReading?.(text));
}
