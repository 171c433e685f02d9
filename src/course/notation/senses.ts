import { withoutArticle } from "../../languages/articles.ts";
import { MIXED } from "../../languages/index.ts";
import { fold, splitOutsideBrackets, unique, withoutBrackets } from "../../support/text.ts";

/** The separate meanings in "garden, yard", folded. Brackets stay, since "(formal)" sets a meaning apart. */
export function sensesOf(meaning: string): string[] {
  if (!/[,;/，、；]| or /.test(meaning)) return [bareName(meaning)];
  const isSentence = /[.!?…]$/.test(withoutBrackets(meaning));
  // In a sentence a comma is no list, and in "He/She is" a slash joins two words, not two meanings.
  const sentences = meaning.split(/(?<=[.!?]) \/ /);
  const listed = splitOutsideBrackets(meaning, /[,;，、；]/).flatMap((piece) =>
    piece.includes("(") ? piece : piece.split(/^\s*\S+$/.test(piece) ? "/" : / \/ | or /),
  );
  // An index puts these last: "kitchen, the".
  const whole = listed.filter((piece, index) => index === 0 || !/^ (?:the|an?|to) ?$/.test(piece));
  return unique([meaning, ...(isSentence ? sentences : whole)].map(bareName).filter(Boolean));
}

/** Meanings without their brackets or a verb's "to": wider than `sensesOf`, for when a near match matters. */
export function looseSensesOf(meaning: string): string[] {
  const senses = sensesOf(
    meaning.includes("(") || meaning.includes("[") ? withoutBrackets(meaning) || meaning : meaning,
  );
  return senses.map((sense) => sense.replace(/^to /, ""));
}

/** "the bed" asks for another article than "a bed" does. "bed" asks for either. */
export function statedArticle(meaning: string): "definite" | "indefinite" | undefined {
  return /^the /i.test(meaning) ? "definite" : /^(?:an?|some) /i.test(meaning) ? "indefinite" : undefined;
}

/** Folded, and without a leading article. */
export function bareName(name: string): string {
  return withoutArticle(MIXED.articles, fold(name).replace(/^(?:an?|the) /, ""));
}
