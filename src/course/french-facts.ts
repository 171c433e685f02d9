import { type NounPhrase, splitArticle, withoutArticle } from "../languages/fr/articles.ts";
import { genderOf, isFrenchWord, spellingsOf } from "../languages/fr/lexicon.ts";
import type { Adjective, Gender, Noun } from "../languages/fr/nouns.ts";
import { fold, unique } from "../support/text.ts";
import type { Item } from "./model.ts";
import type { Term } from "./notation/term.ts";

/** What the course says of a noun beside its term. It always wins over the lexicon. */
interface Stated {
  readonly gender?: Gender;
  readonly plural?: string;
  /** Masculine, then feminine. */
  readonly adjective?: readonly string[];
}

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

/** Looks a term up once, when its course is read, so that marking and replay never depend on the lexicon. */
export function frenchFacts(term: Term, stated: Stated): Pick<Item, "noun" | "accentTwins"> {
  const noun = describeNoun(term, stated);
  const accentTwins = unique(term.forms.flatMap(twinsOf));
  return { ...(noun && { noun }), ...(accentTwins.length > 0 && { accentTwins }) };
}

/** In a ready-made question the accent is often the point ("il a mangé"), so every word counts. */
export function twinsInAnswers(answers: readonly string[]): string[] {
  return unique(answers.flatMap((answer) => fold(answer).split(/[ ']/)).flatMap(twinsOf));
}

function twinsOf(form: string): string[] {
  const folded = fold(form);
  const word = withoutArticle(folded);
  if (word.includes(" ")) return [];
  // Since 1990 the circumflex on i and u is optional, except where it tells two words apart.
  const reformed = /^(?:dû|mûrs?|sûrs?|jeûnes?)$/.test(word) ? word : word.replaceAll("î", "i").replaceAll("û", "u");
  const others = spellingsOf(word).filter((other) => other !== word && other !== reformed);
  // After an article only another noun could be meant: "un fiance" is a slip, and "une tache" a stain.
  return word === folded ? others : others.filter((other) => genderOf(other) ?? genderOf(other.replace(/s$/, "")));
}

function describeNoun(term: Term, stated: Stated): Noun | undefined {
  const first = term.forms[0] ?? "";
  const phrase = splitArticle(first);
  const told = phrase?.gender ?? stated.gender ?? term.gender;
  if (!phrase) return told && { gender: told };
  if (/[.!?…,]/.test(first)) return undefined;
  const head = phrase.noun.split(" ")[0]!;
  const listed = phrase.plural || EITHER_GENDER.test(head) ? undefined : genderOf(head);
  const gender = told ?? listed;
  if (phrase.plural || !gender) return { ...(gender && { gender }) };
  const plural = stated.plural ? withoutArticle(stated.plural) : pluralOf(phrase, term.forms);
  const adjective =
    stated.adjective ?? (plural && listed === gender ? ADJECTIVES[head.length % ADJECTIVES.length] : undefined);
  const agreed = adjective && agree(adjective, gender);
  return { gender, oneGender: listed === gender, ...(plural && { plural }), ...(agreed && { adjective: agreed }) };
}

function pluralOf({ noun, kind }: NounPhrase, forms: readonly string[]): string | undefined {
  const [head = "", ...rest] = noun.split(" ");
  const plurals = forms.flatMap((form) => (splitArticle(form)?.plural ? withoutArticle(form) : []));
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
