import { toCardinal } from "n2words/zh-Hans-CN";
import { fold, withoutAccents } from "../../support/text.ts";
import type { Additions, Misspelling } from "../language.ts";

const TONE_MARKS = ["", "\u0304", "\u0301", "\u030c", "\u0300", ""];
const NUMBERED_SYLLABLE = /([aeiouüv]{1,3})((?:ng?|r)?)([0-5])(?!\d)/g;
const PINYIN =
  /^(?:(?:[zcs]h|[bpmfdtnlgkhjqxrzcswy])?[aeiouv]{1,3}(?![aeiouv])(?:(?:ng?r?|r)(?![aeiouv]))?[0-5]?[ ',.!?’-]*)+$/;
/** "café" could be pinyin, but is not. */
const TONED = /[āáǎàēěèīíǐìōóǒòūúǔùǖǘǚǜ]|(?<![cft])é|[a-z][1-5]/i;

export const CHINESE: Additions = {
  signs:
    /^[\p{sc=Han}\P{L}]+$(?<=\p{sc=Han}\P{L}*)|[ǎǐǒǔǖǘǚǜ]|[āīō]\p{L}* ?\p{L}*[áàéèíìóò]|[àèìòù]\p{L}* ?\p{L}*[āīōàèìòù]|^(?:[a-zü]{1,6}[1-5] ?){2,}$/iu,
  // Pinyin is typed with tone marks or numbers, and spaced by word or by syllable.
  fold: (text: string) =>
    fold(text.replace(/u:/gi, "ü"))
      .replace(/(?<=[ln])v/g, "ü")
      .replace(NUMBERED_SYLLABLE, withToneMark)
      .replace(/[ ']/g, "")
      .normalize("NFD")
      .replaceAll("\u0306", "\u030c")
      .normalize("NFC"),
  makesAnotherWord,
  spellNumber: (number: number) => toCardinal(number, { formal: false }),
  isReading: (text: string) => TONED.test(text) && PINYIN.test(withoutAccents(text.toLowerCase())),
};

function withToneMark(_: string, vowels: string, closing: string, tone: string): string {
  const carrier = /[ae]|o(?=u)|.$/.exec(vowels)?.index ?? 0;
  return vowels.slice(0, carrier + 1) + TONE_MARKS[Number(tone)] + vowels.slice(carrier + 1) + closing;
}

/** Another tone is another word. A tone left out is a slip, and "bu" and "yi" change theirs in speech. */
function makesAnotherWord({ word, typed }: Misspelling): boolean {
  const tonesOf = (text: string): string[] =>
    [...text.normalize("NFD").matchAll(/(bu|yi(?=\p{M}*(?:[^n\p{M}]|n[aeiou]|$)))\p{M}*|(?:[aeiou]\p{M}*)+/gu)].map(
      ([vowels, changing]) => (changing ? "" : vowels.replace(/[a-z]|\u0308/g, "")),
    );
  const typedTones = tonesOf(typed);
  return tonesOf(word).some((tone, syllable) => tone && typedTones[syllable] && tone !== typedTones[syllable]);
}
