import { genderOfArticle, joinArticle, splitArticle, withoutArticle } from "../../languages/articles.ts";
import type { Inflections, Language } from "../../languages/language.ts";
import { splitOutsideBrackets, tidy, withoutBrackets } from "../../support/text.ts";
import type { Reader } from "./reader.ts";
import { isDashed, looksLikeEnding, PLURAL_ENDING } from "./small-words.ts";

export interface Headed extends Inflections {
  readonly headword: string;
}

/** Words. */
const LONGEST_HEADWORD = 3;
const PLURAL = /^(?:p[li](?=\.)|pl|plur|plural|pluriel|mv|мн)[.:]{0,2} (.+)$/iu;
const CLOSING_BRACKET = /^(.+?) ?(?:\(((?:[^()]|\(e\))+)\)|<([^<>]+)>|\[([^[\]]+)\]|\{([^{}]+)\})$/;

/** Parts a dictionary's entry into its headword and the forms that follow it: "der Baum, -ä, e", "go (went, gone)". */
export function takeInflections(entry: string, reader: Reader): Headed {
  const [, outside = "", ...insides] = CLOSING_BRACKET.exec(entry) ?? [];
  const inside = insides.find(Boolean);
  const listed = inside ? readList([...piecesOf(outside), ...piecesOf(inside)], reader, "bracket") : undefined;
  // After the marks, a bracket is a remark: "das Bett, -en (ins Bett gehen)".
  const isRemark = inside !== undefined && entry.startsWith(`${outside} `);
  const marked =
    readList(piecesOf(listed?.headword ?? entry), reader, "comma") ??
    (isRemark ? readList(piecesOf(outside), reader, "comma") : undefined);
  return { headword: entry, ...listed, ...marked };
}

function piecesOf(text: string): string[] {
  // "der Hund -e" and "go - went - gone" are lists too.
  const listed = text.replace(/(?<=\p{L}) (?=[-–¨=]\S{0,4}$)/u, ", ").replace(/ [-–] (.+) [-–] /, ", $1, ");
  return splitOutsideBrackets(listed, /,/).map(tidy).filter(Boolean);
}

function readList(
  [first = "", ...after]: readonly string[],
  reader: Reader,
  place: "bracket" | "comma",
): Headed | undefined {
  const { language } = reader;
  if (after.length === 0 || isArticle(language, first)) return undefined;
  // An index puts the article last: "Tisch, der".
  const article =
    !splitArticle(language.articles, first) &&
    !language.withEnding?.(first, after[0] ?? "") &&
    after.find((piece) => isArticle(language, piece));
  const isNoun = article && withoutBrackets(first).split(" ").length <= LONGEST_HEADWORD;
  const headword = isNoun ? joinArticle(article, first) : first;
  const stated = after.map((piece) => PLURAL.exec(piece)?.[1]).find(Boolean);
  const rest = after.filter((piece) => !(isNoun && piece === article) && !PLURAL.test(piece));
  const read =
    rest.length === 0 ? {} : (language.readInflections?.(headword, rest) ?? readEndings(headword, rest, reader, place));
  return (
    read && {
      headword,
      ...(isNoun && { accepted: [first] }),
      ...read,
      ...(stated && { plural: pluralFrom(stated, headword, language) }),
    }
  );
}

function isArticle(language: Language, word: string): boolean {
  return genderOfArticle(language.articles, word) !== undefined;
}

/** Endings that the language cannot put on the word are kept as written, and are never an answer. */
function readEndings(
  headword: string,
  rest: readonly string[],
  reader: Reader,
  place: "bracket" | "comma",
): Inflections | undefined {
  const { language } = reader;
  // "un journal, -aux" is not "un journaux".
  const phrase = rest.length === 1 && PLURAL_ENDING.test(rest[0] ?? "") && splitArticle(language.articles, headword);
  const plural = phrase && !phrase.plural && language.withEnding?.(phrase.noun, rest[0] ?? "");
  if (plural) return { plural };
  if (rest.every((ending) => language.withEnding?.(headword, ending))) return undefined;
  if (rest.every((piece) => isDashed(piece) || /^(?:[-–~=¨]{1,2}|[0Øø∅O])$/.test(piece))) return { others: rest };
  const areShort = rest.every((piece) => isDashed(piece) || looksLikeEnding(language, piece));
  if (!areShort || (place === "bracket" && rest.length === 1) || withoutBrackets(headword).length < 4) return undefined;
  reader.doubt("ending", rest.join(", "));
  return { others: rest };
}

/** A plural without its article, from one written in full or as a mark. */
export function pluralFrom(written: string, headword: string, language: Language): string | undefined {
  const noun = withoutArticle(language.articles, headword);
  const marked = language.readInflections?.(headword, piecesOf(written))?.plural;
  if (marked) return marked;
  if (isDashed(written) || /^(?:s|x|es)$/.test(written)) return language.withEnding?.(noun, written);
  return /\p{L}{2}|\p{Lo}/u.test(written) && !/^[-–~¨=]/.test(written)
    ? withoutArticle(language.articles, written.replace(/ ?[/,;].*/, ""))
    : undefined;
}
