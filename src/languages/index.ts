import { valueAt } from "../support/maps.ts";
import { anyOf } from "../support/text.ts";
import { ARABIC } from "./ar/index.ts";
import { DANISH } from "./da/index.ts";
import { GERMAN } from "./de/index.ts";
import { defaultLanguage } from "./default.ts";
import { GREEK } from "./el/index.ts";
import { ENGLISH } from "./en/index.ts";
import { SPANISH } from "./es/index.ts";
import { FRENCH } from "./fr/index.ts";
import { HEBREW } from "./he/index.ts";
import { ITALIAN } from "./it/index.ts";
import { JAPANESE } from "./ja/index.ts";
import { LATIN } from "./la/index.ts";
import type { Additions, Language, Misspelling } from "./language.ts";
import { DUTCH } from "./nl/index.ts";
import { NORWEGIAN } from "./no/index.ts";
import { PORTUGUESE } from "./pt/index.ts";
import { RUSSIAN } from "./ru/index.ts";
import { SWEDISH } from "./sv/index.ts";
import { TURKISH } from "./tr/index.ts";
import { VIETNAMESE } from "./vi/index.ts";
import { CHINESE } from "./zh/index.ts";

/** Where a term shows the signs of several, the first is taken. */
const ADDITIONS: ReadonlyMap<string, Additions> = new Map([
  ["ja", JAPANESE],
  ["zh", CHINESE],
  ["el", GREEK],
  ["he", HEBREW],
  ["ar", ARABIC],
  ["ru", RUSSIAN],
  ["vi", VIETNAMESE],
  ["tr", TURKISH],
  ["de", GERMAN],
  ["es", SPANISH],
  ["pt", PORTUGUESE],
  ["it", ITALIAN],
  ["fr", FRENCH],
  ["nl", DUTCH],
  ["sv", SWEDISH],
  ["da", DANISH],
  ["no", NORWEGIAN],
  ["en", ENGLISH],
  ["la", LATIN],
]);
const ALIASES: Readonly<Record<string, string>> = { nb: "no", nn: "no", grc: "el", cmn: "zh" };

export const UNNAMED = "und";

/** With no language to go by, everyday words that an accent turns into others in one language or another. */
const TELLING = anyOf(
  "ou|où|si|sí|él|tú|mí|té|sé|papá|e|è|é|sì|là|dà|però|avô|avó|país|nós|schon|schön|zahlen|zählen|drucken|drücken|konnte|könnte|wurde|würde",
);
const CAUTIOUS: Additions = { makesAnotherWord: ({ word }: Misspelling) => TELLING.test(word) };

const made = new Map<string, Language>();

/** The language of a BCP 47 tag. One without a folder gets the default. */
export function languageOf(tag: string): Language {
  const written = /^[a-z]{2,3}(?![a-z])/.exec(tag.toLowerCase())?.[0] ?? UNNAMED;
  const primary = ALIASES[written] ?? written;
  const additions = primary === UNNAMED ? CAUTIOUS : ADDITIONS.get(primary);
  return valueAt(made, primary, () => ({ ...defaultLanguage(primary), ...additions }));
}

export function knownLanguages(): Language[] {
  return [...ADDITIONS.keys()].map(languageOf);
}

/** French, German and Spanish at once, for text whose language is not known: a meaning, an object's name, a lone term. */
export const MIXED: Language = {
  ...defaultLanguage(UNNAMED),
  articles: [FRENCH, GERMAN, SPANISH].flatMap(({ articles = [] }) => articles),
  smallWords: [FRENCH, GERMAN, SPANISH, ENGLISH].flatMap(({ smallWords = [] }) => smallWords),
  infinitive: /(?:[aei]r|re)$/,
  withEnding: (word: string, ending: string) =>
    FRENCH.withEnding?.(word, ending) ?? SPANISH.withEnding?.(word, ending) ?? GERMAN.withEnding?.(word, ending),
};

/** In a course that names no language, each term is taken to be in the one whose signs it shows. */
export function languageFor(tag: string, term: string): Language {
  const language = languageOf(tag);
  return language.tag === UNNAMED ? (knownLanguages().find(({ signs }) => signs?.test(term)) ?? language) : language;
}
