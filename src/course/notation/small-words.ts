import type { Language } from "../../languages/language.ts";
import { memoised } from "../../support/memo.ts";
import { anyOf, unique } from "../../support/text.ts";

export const PLURAL_ENDING = /^-?(?:s|x|es|aux)$/;

/** A language's classes of small words, its articles first, each as a pattern's alternatives. */
export const smallWordClasses = memoised(({ articles, smallWords = [] }: Language): string[] =>
  [unique(articles.map(({ text }) => text)).join("|"), ...smallWords].filter(Boolean),
);

const patternOf = memoised((language: Language): RegExp => anyOf(smallWordClasses(language).join("|") || "(?!)"));

export function isSmallWord(language: Language, word: string): boolean {
  return patternOf(language).test(word.trim().replace("’", "'"));
}

/** A lone letter or two, in a script where that is seldom a word, and not one that the language lists. */
export function looksLikeEnding(language: Language, text: string): boolean {
  return /^(?:[\p{Ll}]\p{M}?){1,2}$/u.test(text) && !isSmallWord(language, text) && !language.isReading?.(text);
}

export function isDashed(text: string): boolean {
  return /^[-–~]\p{L}[\p{L}\p{M}]*$/u.test(text);
}
