import { fold } from "../../support/text.ts";
import { type NounPhrase, splitArticle, withoutArticle } from "../articles.ts";
import type { Adjective, Gender, Lexicon, Noun, Stated } from "../language.ts";
import { ARTICLES } from "./articles.ts";
import { genderOf, isFrenchWord, spellingsOf } from "./words.ts";

/** The lexicon has these as masculine, but they are said of women too. */
const EITHER_GENDER =
  /(?:iste|logue|graphe|aire|naute|iatre|peute|crate)$|^(?:agent|auteur|cadre|chef|docteur|écrivain|ingénieur|juge|mannequin|médecin|membre|ministre|pilote|pompier|prof|professeur|reporter|témoin)$/;
/** Nouns that only look countable, and those whose plural a list of words cannot settle. */
const NO_PLAIN_PLURAL =
  /^(?:peu|oeil|œil|ciel|ail|aïeul|monsieur|madame|mademoiselle|bonhomme|gentilhomme|bétail|musical|scénario)$/;
/** After "le" or "la", most often a language, a school subject, a quality or a set phrase: one does not count them. */
const UNCOUNTED = /(?:[sx]|ie|isme|ique|té)$| (?:du|de l)/;
const COMPLEMENT = /^(?:(?:de|à|en|au|aux|du) |d['’])/;

/** They can be said of almost anything, and their agreement shows in writing. */
const ADJECTIVES = [
  ["parfait", "parfaite"],
  ["important", "importante"],
  ["intéressant", "intéressante"],
  ["différent", "différente"],
  ["original", "originale"],
  ["exceptionnel", "exceptionnelle"],
] as const;

const DETERMINER = /^(?:une?|les?|la|l|des?|du|d|aux?|en|[mts](?:on|a|es)|ce(?:t|tte|s)?|[nv]o(?:tre|s)|leurs?)$/;

export const FRENCH_LEXICON: Lexicon = { has: isFrenchWord, describeNoun, accentTwins };

function accentTwins(form: string, everyWord: boolean): string[] {
  const folded = fold(form);
  const bare = withoutArticle(ARTICLES, folded);
  const words = folded.split(/[ ']/);
  if (everyWord || words.length === 1) return words.flatMap(otherSpellings);
  // After an article only another noun could be meant: "un fiance" is a slip, and "une tache" a stain.
  if (!/[ ']/.test(bare))
    return otherSpellings(bare).filter((other) => genderOf(other) ?? genderOf(other.replace(/s$/, "")));
  return words.flatMap((word, index) => {
    // No keyboard adds an accent, so "il à" is meant.
    if (/^[a-z]+$/.test(word)) return otherSpellings(word);
    const stem = /^(.+)ée?s?$/.exec(word)?.[1];
    const isParticiple = stem && isFrenchWord(`${stem}er`) && !DETERMINER.test(words[index - 1] ?? "");
    return isParticiple ? otherSpellings(word).filter((other) => /es?$/.test(other) && !/ées?$/.test(other)) : [];
  });
}

function otherSpellings(word: string): string[] {
  // Since 1990 the circumflex on i and u is optional, except where it tells two words apart.
  const reformed = /^(?:dû|mûrs?|sûrs?|jeûnes?)$/.test(word) ? word : word.replaceAll("î", "i").replaceAll("û", "u");
  return spellingsOf(word).filter((other) => other !== word && other !== reformed);
}

function describeNoun(forms: readonly string[], stated: Stated): Noun | undefined {
  const [first = ""] = forms;
  const phrase = splitArticle(ARTICLES, first);
  const told = phrase?.gender ?? stated.gender;
  if (!phrase) {
    const gender = told ?? (EITHER_GENDER.test(first) ? undefined : genderOf(first));
    return gender || stated.plural
      ? { ...(gender && { gender }), ...(stated.plural && { plural: stated.plural }) }
      : undefined;
  }
  if (/[.!?…,]/.test(first)) return undefined;
  const head = phrase.noun.split(" ")[0]!;
  const listed = phrase.plural || EITHER_GENDER.test(head) ? undefined : genderOf(head);
  const gender = told ?? listed;
  if (phrase.plural || !gender) return { ...(gender && { gender }), ...(stated.plural && { plural: stated.plural }) };
  const plural = stated.plural ?? pluralOf(phrase, forms);
  const adjective =
    stated.adjective ?? (plural && listed === gender ? ADJECTIVES[head.length % ADJECTIVES.length] : undefined);
  const agreed = adjective && agree(adjective, gender);
  return { gender, oneGender: listed === gender, ...(plural && { plural }), ...(agreed && { adjective: agreed }) };
}

function pluralOf({ noun, kind }: NounPhrase, forms: readonly string[]): string | undefined {
  const [head = "", ...rest] = noun.split(" ");
  const plurals = forms.flatMap((form) => (splitArticle(ARTICLES, form)?.plural ? withoutArticle(ARTICLES, form) : []));
  const given = plurals.find((plural) => pluralCandidates(head).includes(plural.split(" ")[0]!));
  if (given) return given;
  // In "une salle de bains" only the first word changes. Other compounds have no safe rule.
  const isSimple = /^\p{Ll}+$/u.test(head) && (rest.length === 0 || COMPLEMENT.test(rest.join(" ")));
  const isCounted = kind === "indefinite" || (kind === "definite" && !UNCOUNTED.test(noun));
  if (!isCounted || !isSimple || NO_PLAIN_PLURAL.test(head) || !genderOf(head)) return undefined;
  const plural = attestedPlural(head);
  return plural && [plural, ...rest].join(" ");
}

function pluralCandidates(word: string): string[] {
  if (/[sxz]$/.test(word)) return [word];
  // Borrowed words may keep their own plural too: "matches", "barmen", "maxima", "hobbies".
  const borrowed = word
    .replace(/(?<=[cs]h)$/, "es")
    .replace(/man$/, "men")
    .replace(/um$/, "a")
    .replace(/y$/, "ies");
  if (borrowed !== word) return [`${word}s`, borrowed];
  if (/u$/.test(word)) return [`${word}s`, `${word}x`];
  return /ai?l$/.test(word) ? [`${word}s`, word.replace(/ai?l$/, "aux")] : [`${word}s`];
}

/** The one plural that the lexicon holds. Where it holds two ("travails", "travaux"), neither is certain. */
function attestedPlural(word: string): string | undefined {
  const attested = pluralCandidates(word).filter(isFrenchWord);
  return attested.length === 1 ? attested[0] : undefined;
}

/** A masculine noun is asked in the plural: in the singular the cue would be the answer. */
function agree([base, feminine = base]: readonly (string | undefined)[], gender: Gender): Adjective | undefined {
  const agreed = base && (gender === "f" ? feminine : attestedPlural(base));
  return base && agreed && agreed !== base ? { base, agreed } : undefined;
}
