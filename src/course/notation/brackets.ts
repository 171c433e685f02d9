import { splitArticle } from "../../languages/fr/articles.ts";
import { tidy, withoutBrackets } from "../../support/text.ts";
import { isPluralEnding, withEnding } from "./endings.ts";

/** A bracket that can be read two ways. Brackets of one `group` go together, as in "un(e) ami(e)". */
interface Option {
  readonly group: string;
  /** Adds the bracket to the text before it. */
  readonly apply: (before: string) => string;
}

/** Each group doubles the forms. */
const MOST_GROUPS = 4;

/** The forms of one alternative, the shortest first: "ancien(ne)", "un tableau (noir)", "du vin blanc (du blanc)". */
export function expandBrackets(text: string): string[] {
  if (!text.includes("(")) return [text];
  const whole = /^\(([^()]*)\)$/.exec(text);
  if (whole) return [tidy(whole[1]!)];
  const pieces = text.split(/\(([^()]*)\)/);
  const last = pieces.length > 2 && pieces.at(-1) === "" ? tidy(pieces.at(-2)!) : "";
  const base = withoutBrackets(text);
  if (isWholeAlternative(base, last)) return [base, last];
  const options = pieces.map((piece, index) => (index % 2 ? optionOf(piece, pieces[index - 1]!, index) : undefined));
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

function optionOf(inside: string, before: string, index: number): Option | undefined {
  const isAttached = /\p{L}$/u.test(before);
  // After a space, "(le)" and "(se)" are endings only of a word that can take them, and "(in)" and "(a)" are words.
  const mayBeEnding = isAttached || !/^(?:in|a|as|que|ce)$/.test(inside);
  if (mayBeEnding && (withEnding(before.trimEnd(), inside) || (before === "" && index > 1 && isPluralEnding(inside)))) {
    return {
      group: isPluralEnding(inside) ? "plural" : "feminine",
      apply: (text: string): string => withEnding(text.trimEnd(), inside) ?? text,
    };
  }
  // A number, a name or a second article opens a remark, not more of the term.
  if (isList(inside) || /^(?:[-\d\p{Lu}]|une? .* |pl\.? )/u.test(inside)) return undefined;
  return { group: String(index), apply: (text: string): string => text + inside };
}

function isList(text: string): boolean {
  return /[,;/=+…]|\.\.\.|\betc\b/.test(text);
}

function isWholeAlternative(base: string, inside: string): boolean {
  if (!inside || !base || isList(inside) || withEnding(base, inside)) return false;
  if (/[?!]$/.test(base)) return base.at(-1) === inside.at(-1);
  const [outer, inner] = [splitArticle(base), splitArticle(inside)];
  // In "une carte (du monde)" the bracket goes on with the term.
  if (outer && inner)
    return outer.kind === inner.kind && (inner.article !== "des" || shareStem(outer.noun, inner.noun));
  return (
    !/\s/.test(base + inside) && (shareStem(base, inside) || /^(?:b|f|m|v)\p{L}*(?:elle|olle|ille)$/u.test(inside))
  );
}

export function shareStem(one: string, other: string): boolean {
  return one.length >= 3 && one.slice(0, 3) === other.slice(0, 3);
}
