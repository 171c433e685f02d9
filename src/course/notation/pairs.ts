import { withoutArticle } from "../../languages/articles.ts";
import type { Language } from "../../languages/language.ts";
import { sharedOpening, splitOutsideBrackets, tidy, withoutAccents, withoutBrackets } from "../../support/text.ts";
import type { TermAlternative } from "./alternatives.ts";

/** In a meaning, words that set a woman apart from a man. */
const FEMININE =
  /\b(?:girl\p{L}*|\p{L}*wom[ae]n|female|lady|sisters?|\p{L}*daughters?|aunt|\p{L}*mother|grandma|wife|niece|queen|bride|she|her|hers|\p{L}+(?:[rt]|c)ess|f)\b/iu;

/** One word of a row that holds several. */
export interface Pair {
  readonly term: string;
  readonly meaning: string;
}

/**
 * The words of "avoir chaud / avoir froid" and "to be hot / to be cold", each with its own meaning. Empty where both
 * sides have slashes and yet stand for one word, or cannot be paired. Undefined where there is no question of it.
 */
export function pairsOf(
  written: string,
  alternatives: readonly TermAlternative[],
  meaning: string,
  language: Language,
): Pair[] | undefined {
  const pieces = /\d\/\d/.test(meaning) ? [] : splitOutsideBrackets(meaning, /\//);
  if (pieces.length < 2 || !pieces.every(tidy) || !alternatives.some(({ after }) => after.endsWith("slash")))
    return undefined;
  const isOnlySlashed = alternatives.slice(1).every(({ after }) => after.endsWith("slash"));
  if (pieces.length !== alternatives.length || !isOnlySlashed || withoutBrackets(meaning).includes(";")) return [];
  const shares = alternatives.some((each) => each.shares);
  const meanings = completeMeanings(pieces, shares);
  const terms = alternatives.map(({ text }) => text);
  if (
    isOneWord(
      terms.map((term) => withoutArticle(language.articles, withoutBrackets(term))),
      meanings,
    )
  )
    return [];
  // Where nothing is shared, each keeps its own marks and notes.
  const own = splitOutsideBrackets(written, /\//).map(tidy);
  const isWhole = !shares && own.length === terms.length;
  return meanings.map((each, index) => ({ term: (isWhole ? own : terms)[index] ?? "", meaning: each }));
}

/** "to fit well/poorly" and "DVD / MP3 player" write once what both meanings have. */
function completeMeanings(pieces: readonly string[], termShares: boolean): string[] {
  const words = pieces.map((piece) => splitOutsideBrackets(tidy(piece), / /));
  const [first = [], last = []] = [words[0], words.at(-1)];
  const isTight = pieces.slice(1).every((piece) => !piece.startsWith(" "));
  const isRepeated = first[0] === last[0] || (first.length > 1 && first.at(-1) === last.at(-1));
  const isSentences = pieces.every((piece) => /[.!?…] ?$/.test(piece));
  const isLopsided = first.length === 1 || last.length === 1;
  const isShared = isTight
    ? termShares || (isLopsided && (first[0] === "to" || FEMININE.test(last.join(" "))))
    : termShares && (isLopsided || /[.!?]$/.test(last.join("")) || pieces.length > 2);
  if (!isShared || isRepeated || isSentences) return pieces.map(tidy);
  const [head, tail] = [first.slice(0, -1), last.slice(1)];
  const stop = /[.!?…]*$/.exec(last.join(" "))?.[0] ?? "";
  return words.map((own, index) => {
    const sentence = [...(index > 0 ? head : []), ...own, ...(index < words.length - 1 ? tail : [])].join(" ");
    return sentence.endsWith(stop) ? sentence : sentence + stop;
  });
}

/** Two genders or aspects of a word, or a word and its short form, beside two ways to translate it. */
function isOneWord(terms: readonly string[], meanings: readonly string[]): boolean {
  const [term = "", ...otherTerms] = differingWords(terms.map((each) => withoutAccents(each)));
  const [meaning = "", ...otherMeanings] = differingWords(meanings.map((each) => withoutBrackets(each).toLowerCase()));
  if ([term, ...otherTerms].some((word) => !/^\S+$/.test(word))) return false;
  if (
    otherTerms.every(
      (other) =>
        term.length >= other.length + 3 &&
        other.length > 2 &&
        term.includes(other.slice(0, 4)) &&
        /^\p{Ll}/u.test(term),
    )
  )
    return true;
  const areAkin = (one: string, other: string): boolean =>
    other.endsWith(one) || sharedOpening(one, other) >= Math.max(3, Math.min(one.length, other.length) - 3);
  const meansTwo =
    otherMeanings.some((other) => areAkin(meaning, other)) || meanings.some((each) => FEMININE.test(each));
  return otherTerms.every((other) => areAkin(term, other)) && !meansTwo;
}

function differingWords(texts: readonly string[]): string[] {
  const words = texts.map((text) => text.split(" "));
  return words.map((own) => own.filter((word) => !words.every((other) => other.includes(word))).join(" "));
}
