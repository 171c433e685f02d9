import { anyOf, fold, sharedOpening, withoutAccents } from "../../support/text.ts";
import type { Additions, Inflections } from "../language.ts";

const ENDING =
  /^(?:-\p{L}+|a|um|ae|i|is|e|us|ei|o|[aei]re|[aei]ri|[aei]vi|ui|[ai]tu[ms]|[ao]rum|ium|[oi]nis|oris|[aiu]tis|[ae]?ntis|[ei][nr]is|[aiou]?[cdg]is|(?:[bcegt]|ch)?r(?:i|a|um|is|e))$/u;
/** Small words with two spellings, or often listed together. */
const INDECLINABLE = anyOf("a|ab|e|ex|et|ac|atque|nec|neque|aut|vel|nam|enim|sed|at|tum|tunc|nihil|nil");

export const LATIN: Additions = {
  signs:
    /^\p{L}+(?:us|um|ae|[āēī]re)(?:$|,)|^\p{L}{3,}[oō], |, -?(?:ae|[iī]|um|\p{L}+is)(?:$|[ ,])|[^aoumrs]is, -?e$|^qu\p{L}+$/u,
  // Length marks are a learner's aid, and no part of the spelling.
  fold: (text: string) => withoutAccents(fold(text)),
  plain: (folded: string) => folded.replaceAll("j", "i").replaceAll("v", "u"),
  hasNeuter: true,
  // The number of a verb's conjugation.
  spellOut: (term: string) => term.replace(/(?<=[oōr]),? \(?[1-4]\.?\)?$/, ""),
  readInflections,
  smallWords: ["a|ab|ad|cum|de|e|ex|in|per|pro|sub", "et|ac|at|ne|se|si|ut"],
};

function readInflections(headword: string, rest: readonly string[]): Inflections | undefined {
  const bare = (text: string): string => withoutAccents(text.toLowerCase());
  const head = bare(headword);
  const isForm = (part: string): boolean => ENDING.test(bare(part)) || sharedOpening(head, bare(part)) > 0;
  if (INDECLINABLE.test(head) || !(rest.some(isForm) || /^(?:esse|ire)$/.test(bare(rest[0] ?? "")))) return undefined;
  const others = rest.map((part) => {
    if (!ENDING.test(bare(part))) return part;
    const ending = part.replace(/^-/, "");
    const old = /^(?:[aei]r[ei]|[aei]vi|[ai]tum)$/.test(bare(ending))
      ? /[ei]?or?$/
      : /^(?:ae?|um|[ie])$/.test(bare(ending)) && /(?:u[ms]|a|is)$/;
    const start = old ? head.search(old) : -1;
    return start > 0 ? headword.slice(0, start) + ending : /^ire$/.test(bare(ending)) ? ending : `-${ending}`;
  });
  // "to love" is "amare" as much as "amo", whichever the list puts first.
  const isVerb = /(?:or?|sum|r[ei])$/.test(head);
  const accepted = others.slice(0, 1).filter((part) => isVerb && /^[^-].*(?:re|ri|sse|lle|or?)$/.test(bare(part)));
  return { others, accepted };
}
