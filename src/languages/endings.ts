import { withoutAccents } from "../support/text.ts";

const VOWEL = "[aeiouyаеёиоуыэюяіїαεηιουω]";
const OPENS_WITH_VOWEL = new RegExp(`^${VOWEL}`, "u");
const OLD_ENDING = new RegExp(`${VOWEL}[sςй]?$`, "u");

/** Puts an abbreviated ending on a word, where they overlap or in place of its last vowel: "actor" and "-triz". */
export function joinEnding(word: string, written: string): string {
  const ending = written.replace(/^-/, "");
  const [letters, opening] = [withoutAccents(word), withoutAccents(ending)];
  const isVowel = OPENS_WITH_VOWEL.test(opening);
  const overlap = ending.length > 2 ? letters.lastIndexOf(opening.slice(0, isVowel ? 2 : 1)) : -1;
  if (overlap > 0 && overlap >= word.length - 4) return word.slice(0, overlap) + ending;
  const old = isVowel ? OLD_ENDING.exec(letters) : null;
  return word.slice(0, old?.index) + ending;
}
