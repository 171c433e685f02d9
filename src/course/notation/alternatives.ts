import { splitArticle } from "../../languages/fr/articles.ts";
import { splitOutsideBrackets, tidy, withoutBrackets } from "../../support/text.ts";
import { shareStem } from "./brackets.ts";
import { withEnding } from "./endings.ts";

/** Small words that stand in for each other across a slash, sharing the rest: "un/une dentiste". */
const SWAPPED = [
  "un|une|le|la|les|des|du|de la|el|los|las|una|der|die|das|ein|eine|il|lo",
  "il|elle|ils|elles|on|je|tu|nous|vous|he|she|it|they|él|ella|er|sie",
  "mon|ma|mes|ton|ta|tes|son|sa|ses|votre|his|her",
  "ce|cet|cette|ces",
  "quel|quelle|quels|quelles",
  "avec|sans|à|au|aux|en|de|chez",
].map((words) => ({
  closing: new RegExp(`(?<=^|[ '’-])(?:${words})$`, "i"),
  opening: new RegExp(`^(?:${words})(?=$|[ ?!.])`, "i"),
}));

const LINKING_WORD = /^(?:à|au|aux|de|du|des|en|le|la|les|un|une|of|the|a|to)$/i;
const PREPOSITION = /^(?:à|au|aux|de|du|en)$/;

/** Splits a term at slashes and the like, and completes each alternative with the words that it shares. */
export function splitAlternatives(text: string): string[] {
  const pieces = splitOutsideBrackets(text, /[;；、]/)
    .flatMap(splitAtSlashes)
    .flatMap(splitAtCommas);
  const alternatives: string[] = [];
  let sharing = 0;
  for (const piece of pieces.map(tidy).filter(Boolean)) {
    const previous = alternatives.at(-1);
    const { form, tail } = previous === undefined ? { form: piece } : complete(previous, piece);
    if (tail === undefined) sharing = alternatives.length;
    for (let index = sharing; index < alternatives.length; index++) alternatives[index] += tail ?? "";
    alternatives.push(form);
  }
  return alternatives;
}

function splitAtSlashes(text: string): string[] {
  // "1/2", "km/h" and addresses are not alternatives.
  return /\d\/\d|:\/\/|\bk?m\/[hs]\b/.test(text) ? [text] : splitOutsideBrackets(text, /\//);
}

/** A comma is most often part of a phrase. It separates only nouns that each have an article, or single words. */
function splitAtCommas(text: string): string[] {
  if (!text.includes(",") || /[.!?…]$|\d,\d/.test(text.trim())) return [text];
  const pieces = splitOutsideBrackets(text, /,/).map(tidy);
  const areWords = pieces.every((piece) => /^-?[\p{Ll}\p{Lo}][\p{L}\p{M}'’-]*$/u.test(withoutBrackets(piece)));
  const hasEnding = pieces.length === 2 && withEnding(pieces[0]!, pieces[1]!) !== undefined;
  return areWords || hasEnding || pieces.every(splitArticle) ? pieces : [text];
}

interface Completed {
  readonly form: string;
  /** Set when the two share words: the closing ones, which the alternatives before lack. */
  readonly tail?: string;
}

function complete(previous: string, piece: string): Completed {
  const swapped = swapSmallWord(previous, piece);
  if (swapped) return swapped;
  const inflected = withEnding(previous, piece);
  if (inflected)
    return { form: piece.endsWith("e") ? inflected.replace(/^un /, "une ").replace(/^le /, "la ") : inflected };
  const before = splitOutsideBrackets(previous, / /);
  const words = splitOutsideBrackets(piece, / /);
  const first = words[0]!;
  const anchor = PREPOSITION.test(first) ? before.lastIndexOf(first) : -1;
  if (anchor > 0 && before.slice(anchor).join(" ") !== piece) {
    return { form: [...before.slice(0, anchor), piece].join(" ") };
  }
  const last = before.findLastIndex((word) => !word.startsWith("("));
  if (last < 1 || LINKING_WORD.test(before[last - 1]!)) return { form: piece };
  const head = before.slice(0, last).join(" ");
  if (shareStem(before[last]!, first) && before[last] !== first && before[0] !== first) {
    return { form: `${head} ${piece}`, tail: last === before.length - 1 ? piece.slice(first.length) : "" };
  }
  return last > 1 && !/\s/.test(withoutBrackets(piece)) && areAlike(before[last]!, first)
    ? { form: `${head} ${piece}` }
    : { form: piece };
}

function swapSmallWord(previous: string, piece: string): Completed | undefined {
  for (const { closing, opening } of SWAPPED) {
    const [end, start] = [closing.exec(previous), opening.exec(piece)];
    // "penser à / à propos" repeats its small word: nothing is swapped.
    if (!end || !start || end[0].toLowerCase() === start[0].toLowerCase()) continue;
    return { form: previous.slice(0, end.index) + piece, tail: piece.slice(start[0].length) };
  }
  return undefined;
}

/** Whether one word can take the place of another, as in "un lecteur DVD / MP3". */
function areAlike(one: string, other: string): boolean {
  const shape = (word: string): string => `${/^\p{Lu}/u.test(word)} ${word.includes("(")} ${/['’]/.test(word)}`;
  return shape(one) === shape(other) && !/[.!?]$/.test(one);
}
