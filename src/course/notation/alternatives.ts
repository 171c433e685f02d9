import { splitArticle, withFeminineArticle } from "../../languages/articles.ts";
import { joinEnding } from "../../languages/endings.ts";
import type { Language } from "../../languages/language.ts";
import { memoised } from "../../support/memo.ts";
import { sharedOpening, splitOutsideBrackets, tidy, withoutBrackets } from "../../support/text.ts";
import { shareStem } from "./brackets.ts";
import type { Reader } from "./reader.ts";
import type { Piece } from "./separators.ts";
import { isDashed, isSmallWord, looksLikeEnding, smallWordClasses } from "./small-words.ts";

export interface TermAlternative extends Piece {
  /** Whether it has words that were written once for it and its neighbour. */
  readonly shares: boolean;
}

/** Completes each piece with the words that it shares with its neighbours. */
export function completeAlternatives(pieces: readonly Piece[], reader: Reader): TermAlternative[] {
  const alternatives: TermAlternative[] = [];
  let sharing = 0;
  for (const piece of pieces.map((each) => ({ ...each, text: tidy(each.text) })).filter(({ text }) => text)) {
    const previous = alternatives.at(-1);
    const { form, tail, isInflected }: Completed =
      previous && piece.after !== "semicolon" ? complete(previous, piece, reader) : { form: piece.text };
    // In "el/la profesor/a" the ending goes with the second article alone.
    if (isInflected && previous?.shares && splitArticle(reader.language.articles, previous.text)?.gender === "f")
      alternatives.pop();
    if (tail === undefined) sharing = alternatives.length;
    const shared = alternatives.splice(sharing).map((each) => ({ ...each, text: each.text + tail, shares: true }));
    alternatives.push(...shared, { ...piece, text: form, shares: form !== piece.text || Boolean(tail) });
  }
  return alternatives;
}

interface Completed {
  readonly form: string;
  /** Set when the two share words: the closing ones, which the alternatives before lack. */
  readonly tail?: string;
  readonly isInflected?: boolean;
}

function complete({ text: previous, shares }: TermAlternative, piece: Piece, reader: Reader): Completed {
  if (piece.after === "comma") return inflect(previous, piece, reader) ?? { form: piece.text };
  return (
    swapSmallWord(previous, piece.text, reader.language) ??
    inflect(previous, piece, reader) ??
    (shares ? feminineInFull(previous, piece.text, reader.language) : undefined) ??
    swapWord(previous, piece, reader) ?? { form: piece.text }
  );
}

const classPatterns = memoised((language: Language) =>
  smallWordClasses(language).map((words) => ({
    closing: new RegExp(`(?<=^|[ '’-])(?:${words})$`, "i"),
    opening: new RegExp(`^(?:${words})(?:(?<=')|(?=$|[ ?!.]))`, "i"),
  })),
);

/** "un/une dentiste", "Que mange-t-il/elle ?" */
function swapSmallWord(previous: string, piece: string, language: Language): Completed | undefined {
  for (const { closing, opening } of classPatterns(language)) {
    const [end, start] = [closing.exec(previous), opening.exec(piece)];
    // "penser à / à propos" repeats its small word, and "près de / à côté de" has one at each end.
    if (!end || !start || end[0].toLowerCase() === start[0].toLowerCase()) continue;
    if (end.index > 0 && closing.test(piece.slice(start[0].length))) continue;
    return { form: previous.slice(0, end.index) + piece, tail: piece.slice(start[0].length) };
  }
  return undefined;
}

/** "cansado/a (de)", "heureux, -euse", "dobry/a" */
function inflect(
  previous: string,
  { text, after }: Piece,
  { language, meaning, doubt }: Reader,
): Completed | undefined {
  const [, ending = "", tail = ""] = /^([^ .!?]*)(.*)$/.exec(text) ?? [];
  const isClose = after === "tight slash" || isDashed(ending);
  if (!isClose && tail && !tail.startsWith(" (")) return undefined;
  // Beside "cold/hot", two letters are a second word.
  const isWord = ending.length > 1 && meaning?.includes("/");
  const isGuessed = isDashed(ending) ? after !== "comma" : isClose && !isWord && looksLikeEnding(language, ending);
  const known = language.withEnding?.(previous, ending);
  const form = known ?? (isGuessed && /\p{L}{3}\p{M}?$/u.test(previous) ? joinEnding(previous, ending) : undefined);
  if (!form) return undefined;
  if (!known && ending.length === 2 && !isDashed(ending)) doubt("ending", ending);
  return { form: withFeminineArticle(language.articles, form, ending) + tail, tail, isInflected: true };
}

/** "o/a cidadão/cidadã" */
function feminineInFull(previous: string, piece: string, { articles }: Language): Completed | undefined {
  const { gender, noun = "" } = splitArticle(articles, previous) ?? {};
  if (gender !== "f" || piece.includes(" ") || !shareStem(noun, piece)) return undefined;
  return { form: previous.slice(0, -noun.length) + piece, isInflected: true };
}

/** One word in the place of another: "lavar/fregar platos", "un jus de pomme / de raisin", "un lecteur DVD / MP3". */
function swapWord(
  previous: string,
  { text: piece, after }: Piece,
  { language, meaning = "", doubt }: Reader,
): Completed | undefined {
  const [before, words] = [splitOutsideBrackets(previous, / /), splitOutsideBrackets(piece, / /)];
  const [first = ""] = words;
  const last = before.findLastIndex((word) => !word.startsWith("("));
  const [head, replaced = ""] = [before.slice(0, last).join(" "), before[last]];
  const [isTight, isOneWord] = [after === "tight slash", !/\s/.test(withoutBrackets(piece))];
  const tail = last === before.length - 1 ? piece.slice(first.length) : "";
  const isSmall = (word: string = ""): boolean => isSmallWord(language, word);
  const isLight = (word: string = ""): boolean => Boolean(language.lightVerbs?.test(word));
  const isVerb = (word: string = ""): boolean => isLight(word) || Boolean(language.infinitive?.test(word));

  // "Quiero la reserva / reservación." has one sentence's capital and one's full stop.
  if (isOneWord && last > 1 && /^\P{L}?\p{Lu}[^.!?]*$/u.test(previous) && /^\p{Ll}.*[.!?]$/u.test(piece))
    return { form: `${head} ${piece}`, tail: piece.slice(-1) };
  const anchor = isSmall(first) && !isOneWord ? before.lastIndexOf(first) : -1;
  const isRepeated = before.slice(anchor).join(" ") === piece || isSmall(words.at(-1));
  if (anchor > 0 && !isRepeated && !(isSmall(before[anchor - 1]) && anchor === 1))
    return { form: [...before.slice(0, anchor), piece].join(" ") };
  const isBare = head === "" || language.particles?.includes(head) || (isTight && isSmall(head) && isVerb(replaced));
  // In "surfer / aller (sur internet)" the bracket goes with both, but an ending goes with its own word.
  const isEnding = language.withEnding?.(first, tail.replace(/[ ()]/g, ""));
  if (isBare && isOneWord) return tail && !isEnding ? { form: piece, tail } : undefined;
  if (isBare) {
    if (!isTight || (isSmall(first) && !isLight(first)) || replaced === first || language.particles?.includes(first))
      return undefined;
    // "esquiar/hacer esquí" says one thing twice.
    const mayRepeat = isLight(first) && !isLight(replaced);
    if (mayRepeat && words.slice(1).some((word) => !isSmall(word) && sharedOpening(word, replaced) > 1))
      return undefined;
    const areAlike = (isVerb(replaced) && isVerb(first)) || isLight(replaced) || replaced.slice(-2) === first.slice(-2);
    if (!areAlike || mayRepeat) doubt("slash", `${replaced}/${piece}`);
    return areAlike ? { form: tidy(`${head} ${piece}`), tail } : undefined;
  }
  const follows = before[last - 1];
  if (shareStem(replaced, first) && replaced !== first && before[0] !== first && !isSmall(follows))
    return { form: `${head} ${piece}`, tail };
  if (isTight && !isOneWord && !isSmall(first) && before[0] !== first && !/[.!?]$/.test(replaced))
    doubt("slash", `${previous}/${piece}`);
  if (!isOneWord || !haveOneShape(replaced, first) || (last === 1 && splitArticle(language.articles, previous)))
    return undefined;
  const takesEither =
    (isVerb(before[0]) && last > 1) ||
    isLight(before[0]) ||
    (isSmall(before[0]) && !splitArticle(language.articles, previous));
  const isSure =
    (last > 1 && !isSmall(follows)) ||
    (isTight && (takesEither || /\S\/\S/.test(meaning) || (isVerb(replaced) && isVerb(first))));
  if (isSure) return { form: `${head} ${piece}` };
  if (isTight) doubt("slash", `${previous}/${piece}`);
  return undefined;
}

function haveOneShape(one: string, other: string): boolean {
  const shape = (word: string): string => `${/^\p{Lu}/u.test(word)} ${word.includes("(")} ${/['’]/.test(word)}`;
  return shape(one) === shape(other) && !/[.!?]$/.test(one);
}
