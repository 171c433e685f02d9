import type { Gender } from "../../languages/fr/nouns.ts";
import { fold, tidy, uniqueBy } from "../../support/text.ts";
import { splitAlternatives } from "./alternatives.ts";
import { expandBrackets } from "./brackets.ts";

/** What a term in a teacher's notation stands for. */
export interface Term {
  /** Every accepted form, the one to show first. Empty only for a blank term. */
  readonly forms: readonly string[];
  /** From a mark such as "(f)". */
  readonly gender?: Gender;
}

/** Longer text is a sentence or a definition, and is taken as it stands. */
const LONGEST_NOTATION = 300;
const MOST_FORMS = 48;

const LABEL =
  "n?[mf]{1,2}(?:pl)?|n|pl|sg|sing|masc|f[eé]m|masculine?|f[eé]minine?|plural|pluriel|inv|invar|invariable|adj|adv|v|vi|vt|vb|pr[eé]p|conj|nom|noun|verbe?|fam|familier|formal|informal|slang|argot|irr|irreg";
const LABELS = `(?:${LABEL})(?:[ ./,]{1,3}(?:${LABEL})){0,3}\\.?`;
/** "(f pl)", "{m}", and "n.f." at the end. Attached to a word, "(n)" is an ending. */
const GRAMMAR_MARK = new RegExp(
  ` ?(?:(?<!\\p{L})|(?=\\([mf]))[({] ?${LABELS} ?[)}]|,? n\\.? ?[mf]\\.?(?: ?pl\\.?)?$`,
  "giu",
);
const NOTE = /\[[^[\]]*\]|(?<=\p{L}|\s)\*{1,3}$| \+ ?(?:inf|subj|ind|nom|noun|verb)\p{L}*\.?/giu;

/** Reads "un canapé / un sofa", "ancien(ne)", "des toilettes (f pl)" and the like. */
export function readTerm(written: string): Term {
  const text = tidy(written.normalize("NFC"));
  if (text.length > LONGEST_NOTATION || !/[/([{,;；、*+·]|\bn\.? ?[mf]\b/.test(text))
    return { forms: text ? [text] : [] };
  const mark = text.match(GRAMMAR_MARK)?.[0] ?? /\[[mf]\.?\]/.exec(text)?.[0] ?? "";
  const bare = tidy(
    text
      .replace(GRAMMAR_MARK, "")
      .replace(NOTE, " ")
      .replace(/·(\p{L}{1,5})/gu, "($1)"),
  );
  const expanded = splitAlternatives(bare).flatMap(expandBrackets).map(tidy);
  const forms = uniqueBy(expanded.filter(Boolean), fold).slice(0, MOST_FORMS);
  const gender = readGender(mark);
  return { forms: forms.length > 0 ? forms : [text], ...(gender && { gender }) };
}

/** Reads "f", "n.m.", "féminin" or "la". Undefined when it names both genders or neither. */
export function readGender(mark: string): Gender | undefined {
  const masculine = /(?<!\p{L})(?:n?m(?:pl)?|masc\p{L}*|le|un)(?!\p{L})/iu.test(mark);
  const feminine = /(?<!\p{L})(?:n?f(?:pl)?|f[eé]m\p{L}*|la|une)(?!\p{L})/iu.test(mark);
  return masculine === feminine ? undefined : masculine ? "m" : "f";
}
