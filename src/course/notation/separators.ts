import { splitArticle } from "../../languages/articles.ts";
import { isUnspaced, splitOutsideBrackets, tidy, withoutBrackets } from "../../support/text.ts";
import type { Reader } from "./reader.ts";
import { sensesOf } from "./senses.ts";

/** A piece of a term, and what stands before it. A tight slash has no space on either side. */
export interface Piece {
  readonly text: string;
  readonly after: "tight slash" | "slash" | "comma" | "semicolon";
}

export function splitAtSlashes(text: string, after: Piece["after"]): Piece[] {
  // "1/2", "km/h" and addresses are not alternatives.
  if (/\d\/\d|:\/\/|\bk?m\/[hs]\b/.test(text)) return [{ text, after }];
  return splitOutsideBrackets(text, /\//).map((piece, index, all) => ({
    text: piece,
    after: index === 0 ? after : /^ /.test(piece) || / $/.test(all[index - 1] ?? "") ? "slash" : "tight slash",
  }));
}

/** A comma is as often part of a phrase as it is between synonyms. */
export function splitAtCommas({ text, after }: Piece, reader: Reader): Piece[] {
  const pieces = splitOutsideBrackets(text, /[,，、،]/)
    .map(tidy)
    .filter(Boolean);
  if (pieces.length === 1) return [{ text: text.replace(/^ ?[,，、،]|[,，、،] ?$/g, ""), after }];
  if (/\d,\d/.test(text) || !areSynonyms(text, pieces, reader)) return [{ text, after }];
  return pieces.map((piece, index) => ({ text: piece, after: index === 0 ? after : "comma" }));
}

function areSynonyms(text: string, pieces: readonly string[], { language, meaning, doubt }: Reader): boolean {
  const bare = pieces.map(withoutBrackets);
  const [first = "", ...others] = bare;
  if (/[.!?…。！？؟]$/.test(text.trim())) return false;
  const isOneTranslation = meaning !== undefined && !/[,，、،]/.test(withoutBrackets(meaning));
  if (language.interjections?.test(first)) return isOneTranslation && bare.every((piece) => !piece.includes(" "));
  if (others.every((ending) => language.withEnding?.(first, ending.replace(/ .*/, "")))) return true;
  const isNoun = (piece: string): boolean => splitArticle(language.articles, piece) !== undefined;
  const isWord = (piece: string): boolean => /^-?[\p{L}\p{M}'’-]+$/u.test(piece);
  const isVerb = (piece: string): boolean =>
    /^\p{Ll}/u.test(piece) &&
    piece.split(" ").some((word) => language.infinitive?.test(word) || language.particles?.includes(word));
  const isPlain = (piece: string): boolean =>
    isWord(piece) && (!/^\p{Lu}/u.test(piece) || Boolean(language.capitalisesNouns));
  if (bare.every(isNoun) || (bare.every(isPlain) && !text.includes("，"))) return true;
  // "der Mittag, zu Mittag": a noun, then a use of it.
  if (isNoun(first) && others.every((piece) => piece.endsWith(first.slice(first.lastIndexOf(" "))))) return true;
  // "Noël, le 25 décembre": a name, then what it stands for.
  const isOneName = isOneTranslation && /^\p{Lu}\p{L}+$/u.test(withoutBrackets(meaning));
  if (isWord(first) && (isOneName || others.every((piece) => isNoun(piece) && /\d/.test(piece)))) return true;
  const isSentence = /^\p{Lu}/u.test(first) && !bare.every((piece) => /^\p{Lu}/u.test(piece));
  if (isSentence || bare.some((piece) => piece.split(" ").length > 4 || /^etc\b/.test(piece))) return false;
  // Each synonym is about as long as the meaning, and the parts of a sentence are that long together.
  const wordsOfMeaning =
    sensesOf(withoutBrackets(meaning ?? ""))
      .at(-1)
      ?.split(" ").length ?? 0;
  const isTranslatedWhole = wordsOfMeaning > 3 && bare.join(" ").split(" ").length <= wordsOfMeaning + 1;
  if (bare.every(isVerb) || (isOneTranslation && !isTranslatedWhole && !text.includes("，"))) return true;
  if (!isUnspaced(text)) doubt("comma", text);
  return false;
}
