import { genderOfArticle } from "../../languages/articles.ts";
import type { Gender, Language } from "../../languages/language.ts";
import { anyOf, withoutAccents } from "../../support/text.ts";

/** Without accents, as dictionaries in several languages write them. */
const GENDER_NAMES: Readonly<Record<Gender, RegExp>> = {
  m: anyOf(String.raw`[ns]?m(?:pl)?|mas[ck]\p{L}*|mannl\p{L}*|mannelijk|meski|muzsky|м|муж\p{L}*|αρσ\p{L}*|مذكر|ז|זכר`),
  f: anyOf(String.raw`[ns]?f(?:pl)?|fem\p{L}*|w|weibl\p{L}*|vrouwelijk|zensk[iy]|ж|жен\p{L}*|θηλ\p{L}*|مؤنث|נ|נקבה`),
  n: anyOf(String.raw`n|nt|neutr?\p{L}*|sachl\p{L}*|onzijdig|nijaki|stredni|с|ср|сред\p{L}*|ουδ\p{L}*`),
  c: anyOf("c|u|common|utrum"),
};

const LABEL = [
  "[ns]?[mf]{1,2}(?:pl)?|n|nt|masc|mask|f[eé]m|masculine?|f[eé]minine?|neut|neuter|м|ж|ср",
  "(?:nur |only |no |ohne |o\\. ?|kein |meist |usu\\. )?(?:pl|plur|plural|pluriel|sg|sing|singular)|мн|ед|mv",
  "adj|adv|v|vi|vt|vb|pr[eé]p|conj|konj|pron|nom|noun|subst|verbe?|adjective|adverb|phr|refl|intr?|tr|trans",
  "akk|acc|dat|gen|abl|instr",
  "i?pf|impf|perf|imperf|св|нсв|сов|несов|inv|invar|invariable|irr|irreg|unr",
  "fam|familier|formal|informal|slang|argot|ugs|coll|am|br|ame|bre|ae|be|us|uk",
].join("|");
const LABELS = `(?:${LABEL})(?:[ ./,]{1,3}(?:${LABEL})){0,3}\\.?`;
const ONLY_LABELS = anyOf(LABELS);
/** With no brackets round them, only those that are no words. */
const BARE =
  "(?:n\\.? ?|s\\.? ?)?[mf](?:\\.? ?pl)?|[mf]\\.? ?/ ?[mf]|nt|n(?=\\.)|(?:(?:nur|ohne|kein|only|no|o\\.) )?(?:[Pp]l|[Ss]g)|(?:nur|ohne|kein) (?:Sing|Singular|Plural)|adj|adv|vt|vi(?=\\.)|v(?=\\.)|м|ж|ср|мн";
/** "(f pl)", "{m}" and "[adj.]". Attached to a word, "(n)" is an ending. */
const BRACKETED = new RegExp(` ?(?:(?<![\\p{L}\\p{M}])|(?=\\([mf]|[{<[]))[({<[] ?${LABELS} ?[)}>\\]]`, "giu");
/** "armoire n.f.", "rex, regis m." and "Tisch, m, -e". */
const TRAILING = new RegExp(
  `(?<=(?:\\p{L}{2}|[,;] -?\\p{L})\\p{M}?|[)-]),? (?:${BARE}|(?<=\\p{L} )n)\\.?(?=$|[,;]| [/(<[])`,
  "gu",
);

/** The gender that a mark or a column's cell names: "f", "n.m.", "féminin", "das". Undefined for two, or none. */
export function readGender(mark: string, articles: Language["articles"]): Gender | undefined {
  const words = mark.match(/[\p{L}\p{M}'’]+/gu) ?? [];
  const named = words.flatMap((word) => {
    const name = Object.entries(GENDER_NAMES).find(([, names]) => names.test(withoutAccents(word)))?.[0] as Gender;
    return genderOfArticle(articles, word) ?? name ?? [];
  });
  // Before another letter, "n" is for "noun".
  const genders = new Set(named[0] === "n" && named.length > 1 ? named.slice(1) : named);
  return genders.size === 1 ? [...genders][0] : undefined;
}

export interface Labelled {
  readonly text: string;
  readonly gender?: Gender;
  readonly isPlural: boolean;
}

/** Takes out what says which kind of word a term is. */
export function takeLabels(written: string, language: Language): Labelled {
  const marks: string[] = [];
  const take = (mark: string): string => {
    marks.push(mark);
    return "";
  };
  // "Be" and "us" are labels only in capitals.
  const text = written
    .replace(BRACKETED, (mark) => (/\((?:be|am|us|no)\)/.test(mark) ? mark : take(mark)))
    .replace(TRAILING, take);
  const [first = ""] = marks;
  const gender = readGender(first, language.articles);
  return {
    text,
    gender: gender === "n" && !language.hasNeuter && !/nt|neut/i.test(first) ? undefined : gender,
    isPlural: /pl|мн|mv/i.test(first) && !/no |ohne|o\.|kein/i.test(first),
  };
}

/** Such as "adj." or "pl". */
export function isLabel(text: string): boolean {
  return ONLY_LABELS.test(text);
}
