import { toCardinal } from "n2words/de-DE";
import { anyOf, fold } from "../../support/text.ts";
import { splitArticle } from "../articles.ts";
import type { Additions, Article, Inflections } from "../language.ts";
import { pluralOf } from "./plurals.ts";

const ARTICLES: readonly Article[] = [
  { text: "der", kind: "definite", gender: "m" },
  { text: "die", kind: "definite", gender: "f" },
  { text: "das", kind: "definite", gender: "n" },
  { text: "die", kind: "definite", plural: true },
  { text: "ein", kind: "indefinite", gender: "m" },
  { text: "ein", kind: "indefinite", gender: "n" },
  { text: "eine", kind: "indefinite", gender: "f", precedes: (noun: string) => !/(?:en|e[lr]n|leute)$/i.test(noun) },
];
const SHORT_ARTICLES: Readonly<Record<string, string>> = { r: "der", e: "die", s: "das" };
const SEPARABLE =
  "ab|an|auf|aus|bei|ein|fern|fest|her|hin|kennen|los|mit|nach|statt|teil|um|vor|weg|weiter|zu|zurück|zusammen";
const SEPARATED = new RegExp(
  String.raw`(?<=^|\s)(${SEPARABLE})[/.'](?=\p{Ll}{2,}e[lr]?n\b)|(?<=\p{Ll}{2})[|·•](?=\p{Ll}{4})`,
  "gu",
);
const INFINITIVE = /(?:e[lr]?n|sein|tun)$/;

export const GERMAN: Additions = {
  signs: /ß|^(?:[Dd](?:er|ie|as)|[Ee]ine?|[res]) \p{Lu}\p{Ll}|^sich |, (?:hat|ist) |\p{Ll}(?:ung|keit|heit)\b/u,
  // An umlaut can be spelled out, but is never a slip to drop: "Mütter" is not "Mutter".
  fold: (text: string) =>
    fold(text).replace(/[äöüß]/g, (letter) => ["ae", "oe", "ue", "ss"]["äöüß".indexOf(letter)] ?? letter),
  spellNumber: toCardinal,
  capitalisesNouns: true,
  articles: ARTICLES,
  hasNeuter: true,
  genderEndings: { f: /(?:ung|heit|keit|schaft|tion|tät)$/, n: /(?:chen|lein|ment|um)$/, m: /(?:ling|ismus|or)$/ },
  spellOut: (term: string) =>
    term
      .replace(
        /(?<=^|[/;,] ?)([res])\.?(?=(?:\/[res])? \p{Lu})/gu,
        (_, short: string) => SHORT_ARTICLES[short] ?? short,
      )
      .replace(SEPARATED, "$1")
      .replace(/(?<=\p{Ll})(?:[*:_]in|In)\b/gu, "(in)"),
  withEnding: (word: string, ending: string) => {
    if (/^-?in(?:nen)?$/.test(ending) && /\p{Lu}\p{Ll}+$/u.test(word))
      return word.replace(/e?$/, ending.replace("-", ""));
    return /^-?[rsnm]$/.test(ending) && word.endsWith("e") ? word + ending.replace("-", "") : undefined;
  },
  readInflections,
  smallWords: [
    "ich|du|er|sie|es|wir|ihr",
    "mein|meine|dein|deine|sein|seine|ihr|ihre",
    "an|am|auf|aus|bei|für|in|im|mit|nach|ohne|über|um|von|vor|zu|zum|zur|als",
    "sich|ja|so|da|ob|wo|ab",
  ],
  infinitive: INFINITIVE,
  lightVerbs: anyOf("machen|haben|sein|gehen|nehmen|geben|werden"),
  interjections: anyOf("ja|nein|doch|danke|bitte|hallo|ach|oh|na|entschuldigung"),
  placeholders: "etw|jdn|jdm|jds|jd|jmdn|jmdm|jmd|jn|jm",
};

function readInflections(headword: string, rest: readonly string[]): Inflections | undefined {
  const phrase = splitArticle(ARTICLES, headword.replace(/^der\/(?=d)/, ""));
  const noun = phrase?.noun ?? headword;
  if (/(?:^| )\p{Lu}[\p{L}-]*$/u.test(noun)) {
    const plural = pluralOf(noun, rest, phrase?.gender === "f" && !headword.includes("/"));
    if (plural !== undefined)
      return { plural: plural || undefined, others: rest.filter((mark) => /e\)?s$/.test(mark)) };
  }
  return !phrase && arePrincipalParts(headword.toLowerCase(), rest) ? { others: rest } : undefined;
}

function arePrincipalParts(headword: string, rest: readonly string[]): boolean {
  const [second = "", last = ""] = [rest[0], rest.at(-1)];
  if (/^am \p{Ll}+[sß]ten$/u.test(last)) return true;
  const verb = headword.split(" ").find((word) => INFINITIVE.test(word));
  if (!verb) return false;
  if (rest.some((part) => /^(?:hat|ist|er|es|du)[ /]/.test(part))) return true;
  if (INFINITIVE.test(second)) return false;
  if (rest.length > 1 && /(?:ge|^(?:be|ver|er|ent|emp|zer|über|unter))\p{Ll}+[tn]$|iert$/u.test(last)) return true;
  // "fährt" after "fahren", "fängt an" after "anfangen" and "isst" after "essen".
  const [form = "", particle = ""] = second.split(" ");
  const consonantsOf = (word: string): string => word.replace(/[aeiouäöüh]/g, "").slice(0, 2);
  return consonantsOf(verb.startsWith(particle) ? verb.slice(particle.length) : verb) === consonantsOf(form);
}
