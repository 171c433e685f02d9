import { valueAt } from "../support/maps.ts";
import { fold, withoutAccents } from "../support/text.ts";
import type { Language, Misspelling } from "./language.ts";

/** Vowel points, the tatweel and Cyrillic stress, which are written for learners alone. */
const OPTIONAL_MARKS =
  /[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u0652\u0670]|(?<=\p{sc=Cyrillic})[\u0300\u0301]/gu;
/** Lists put a Latin vowel in a Cyrillic word, since only that comes with its stress mark ready made. */
const STRESSED_LOOKALIKES = /(?<=\p{sc=Cyrillic})[áéóý]|[áéóý](?=\p{sc=Cyrillic})/gu;
/** Letters that one keyboard or region writes for another's. */
const SLIPS: Readonly<Record<string, string>> = {
  ı: "i",
  ё: "е",
  ѐ: "е",
  ѝ: "и",
  أ: "ا",
  إ: "ا",
  آ: "ا",
  ٱ: "ا",
  ة: "ه",
  ى: "ي",
  ی: "ي",
  ک: "ك",
  "\u0901": "\u0902",
  "\u093c": "",
};

const sameLetter = new Intl.Collator("en", { sensitivity: "base" });
const LATIN_BASES = [..."abcdefghijklmnopqrstuvwxyz", "ss"];
const bases = new Map<string, string>();

/** Unicode has no decomposition for "ł", "ø" or "đ", but sorts each with its base. */
function baseOf(letter: string): string {
  if (!/\p{sc=Latin}/u.test(letter)) return SLIPS[letter] ?? letter;
  return valueAt(
    bases,
    letter,
    () => SLIPS[letter] ?? LATIN_BASES.find((base) => sameLetter.compare(base, letter) === 0) ?? letter,
  );
}

export function withoutOptionalMarks(text: string): string {
  if (/^[\x20-\xff]*$/.test(text)) return text;
  return text
    .replace(OPTIONAL_MARKS, "")
    .replace(STRESSED_LOOKALIKES, (vowel) => "аеоу".charAt("áéóý".indexOf(vowel)))
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16));
}

/** Whether both texts have optional marks, and neither's are simply among the other's. */
export function optionalMarksDiffer(one: string, other: string): boolean {
  const [mine, theirs] = [optionalMarksOf(one), optionalMarksOf(other)];
  return mine.some((mark) => !theirs.includes(mark)) && theirs.some((mark) => !mine.includes(mark));
}

function optionalMarksOf(text: string): string[] {
  const folded = fold(text);
  return [...folded.matchAll(OPTIONAL_MARKS)].map(
    ({ 0: mark, index }) => mark + withoutOptionalMarks(folded.slice(0, index)).length,
  );
}

export function withoutSlips(folded: string): string {
  return withoutAccents(folded).replace(/[^ -~]/gu, baseOf);
}

/** For languages whose accent shows the stress: it was typed, and on another syllable. */
export function movesStress({ word, typed }: Misspelling): boolean {
  const stressOf = (text: string): number =>
    text
      .normalize("NFD")
      .replace(/[\u0300\u0342]/g, "\u0301")
      .replace(/(?!\u0301)\p{M}/gu, "")
      .indexOf("\u0301");
  return stressOf(word) >= 0 && stressOf(typed) >= 0 && stressOf(word) !== stressOf(typed);
}

export function defaultLanguage(tag: string): Language {
  return {
    tag,
    fold: (text: string): string => withoutOptionalMarks(fold(text.toLocaleLowerCase(tag))),
    plain: withoutSlips,
    makesAnotherWord: (): boolean => false,
    articles: [],
  };
}
