import { splitArticle, withFeminineArticle } from "../../languages/articles.ts";
import { joinEnding } from "../../languages/endings.ts";
import { tidy, withoutBrackets } from "../../support/text.ts";
import type { Reader } from "./reader.ts";
import { isDashed, isSmallWord, looksLikeEnding, PLURAL_ENDING } from "./small-words.ts";

/** A bracket that can be read two ways. Brackets of one `group` go together, as in "un(e) ami(e)". */
interface Option {
  readonly group: string;
  /** Adds the bracket to the text before it. */
  readonly apply: (before: string) => string;
}

/** Each group doubles the forms. */
const MOST_GROUPS = 4;
/** Letters. A longer bracket that touches a word is more often a remark than its end. */
const LONGEST_SUFFIX = 3;

/** The forms of one alternative, the shortest first: "ancien(ne)", "un tableau (noir)", "du vin blanc (du blanc)". */
export function expandBrackets(text: string, reader: Reader): string[] {
  if (!text.includes("(")) return [text];
  const whole = /^\(([^()]*)\)$/.exec(text)?.[1];
  if (whole !== undefined) return [tidy(whole)];
  const pieces = text.split(/\(([^()]*)\)/);
  const last = pieces.length > 2 && pieces.at(-1) === "" ? tidy(pieces.at(-2) ?? "") : "";
  const base = withoutBrackets(text);
  if (isWholeAlternative(base, last, reader)) return [base, last];
  const options = pieces.map((_, index) => (index % 2 ? optionOf(pieces, index, reader) : undefined));
  const groups = [...new Set(options.flatMap((option) => option?.group ?? []))].slice(0, MOST_GROUPS);
  return Array.from({ length: 2 ** groups.length }, (_, chosen) => {
    const taken = groups.filter((_group, bit) => chosen & (1 << bit));
    const form = pieces.reduce((before, piece, index) => {
      if (index % 2 === 0) return (/^[.,?!]/.test(piece) ? before.trimEnd() : before) + piece;
      const option = options[index];
      return option && taken.includes(option.group) ? option.apply(before) : before;
    }, "");
    return tidy(form);
  });
}

function optionOf(pieces: readonly string[], index: number, { language, lexicon, doubt }: Reader): Option | undefined {
  const [before = "", inside = "", after = ""] = pieces.slice(index - 1);
  const added = { group: String(index), apply: (text: string): string => text + inside };
  const word = /[\p{L}\p{M}'’]*$/u.exec(before.trimEnd())?.[0] ?? "";
  const isAttached = /[\p{L}\p{M}]$/u.test(before) || (before === "" && index > 1);
  const isInside = /^\p{L}/u.test(after);
  const withEnding = (text: string): string | undefined =>
    language.withEnding?.(text.trimEnd(), inside) ??
    (isDashed(inside) ? joinEnding(text.trimEnd(), inside) : undefined);
  // After a space, "(le)" and "(se)" are endings only of a word that can take them, and "(in)" and "(a)" are words.
  const mayBeEnding =
    !isInside &&
    (isAttached || !/^(?:in|que|ce)$/.test(inside)) &&
    !(!isAttached && inside === "a" && language.infinitive?.test(word));
  const isPlural = PLURAL_ENDING.test(inside);
  if (mayBeEnding && (withEnding(before) || (before === "" && index > 1 && isPlural))) {
    const agreed = (text: string): string => withFeminineArticle(language.articles, withEnding(text) ?? text, inside);
    return { group: isPlural ? "plural" : "feminine", apply: agreed };
  }
  const isExample = !isAttached && word.length > 2 && inside.split(" ").includes(word);
  if (isExample || isList(inside) || isInAnotherScript(inside, pieces.filter((_, at) => at % 2 === 0).join("")))
    return undefined;
  if (isInside || isSmallWord(language, inside))
    return isAttached && isSmallWord(language, word) ? { ...added, group: "feminine" } : added;
  if (isAttached) {
    if (
      /^\p{Lo}+$/u.test(inside) ? inside.length === 1 : inside.length <= LONGEST_SUFFIX || lexicon?.has(word + inside)
    )
      return { ...added, group: "feminine" };
    if (!inside.includes(" ")) doubt("bracket", `${word}(${inside})`);
    return undefined;
  }
  // "Bon (Joyeux) anniversaire": both open the phrase, so one stands for the other.
  if (
    /^\p{Lu}\p{Ll}+ $/u.test(before) &&
    /^\p{Lu}\p{Ll}+$/u.test(inside) &&
    /^ \p{L}/u.test(after) &&
    !isSmallWord(language, word)
  )
    return { ...added, apply: (): string => inside };
  // A number, a name, a second article or a change of stem is a remark, not more of the term.
  const isRemark =
    /^[-\d\p{Lu}]/u.test(inside) ||
    looksLikeEnding(language, inside) ||
    (splitArticle(language.articles, inside)?.kind === "indefinite" && inside.split(" ").length > 2);
  return isRemark ? undefined : added;
}

function isList(text: string): boolean {
  return /[,;/=+…>→:]|\.\.\.|\betc\b/.test(text);
}

function isInAnotherScript(inside: string, outside: string): boolean {
  return /\p{sc=Latin}/u.test(inside) !== /\p{sc=Latin}/u.test(outside);
}

function isWholeAlternative(base: string, inside: string, { language }: Reader): boolean {
  if (!inside || !base || isList(inside) || isSmallWord(language, inside) || language.withEnding?.(base, inside))
    return false;
  if (/[?!]$/.test(base)) return base.at(-1) === inside.at(-1);
  const [outer, inner] = [base, inside].map((text) => splitArticle(language.articles, text));
  // In "une carte (du monde)" the bracket goes on with the term.
  if (outer && inner)
    return (
      outer.kind === inner.kind && (!inner.plural || inner.kind === "definite" || shareStem(outer.noun, inner.noun))
    );
  return !/\s/.test(base + inside) && (shareStem(base, inside) || (base[0] === inside[0] && /lle$/.test(inside)));
}

export function shareStem(one: string, other: string): boolean {
  return one.length >= 3 && one.slice(0, 3) === other.slice(0, 3);
}
