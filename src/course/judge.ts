import { distance } from "fastest-levenshtein";
import { type ArticleFinding, compareArticles, isFrench, withoutArticle } from "../languages/fr/articles.ts";
import { fold, withoutAccents } from "../support/text.ts";
import type { Grade, Item } from "./model.ts";

/** A verdict, or "article" for a near miss that is all in the article. Best first. */
const FINDINGS = ["right", "accent", "gender", "number", "article", "nearly", "wrong"] as const;
export type Finding = (typeof FINDINGS)[number];

/** What an answer is held against. */
export interface Key extends Pick<Item, "noun" | "accentTwins"> {
  /** Folded. */
  readonly forms: readonly string[];
  readonly language: string;
  /** Set where the article is part of what is asked, so that "la lampe" will not do for "une lampe". */
  readonly exactArticle?: boolean;
}

/** Everyday words that an accent turns into others, even within a sentence. */
const TELLING_ACCENTS: Readonly<Record<string, ReadonlySet<string>>> = {
  fr: new Set(["ou", "où"]),
  es: new Set(["si", "sí", "él", "tú", "mí", "té", "sé", "año", "años", "papá"]),
  de: new Set(["schon", "schön", "zahlen", "zählen", "drucken", "drücken", "konnte", "könnte", "wurde", "würde"]),
  it: new Set(["e", "è", "sì", "là", "dà", "però"]),
  pt: new Set(["e", "é", "avô", "avó", "país", "nós"]),
};
const ALL_TELLING_ACCENTS = new Set(Object.values(TELLING_ACCENTS).flatMap((words) => [...words]));

export function judge(key: Key, given: string): Finding {
  const typed = fold(given);
  if (typed === "") return "wrong";
  if (key.forms.includes(typed)) return "right";
  const plain = withoutAccents(typed);
  const ranks = key.forms.map((form) => FINDINGS.indexOf(compare(key, form, typed, plain)));
  return FINDINGS[Math.min(FINDINGS.length - 1, ...ranks)]!;
}

export function gradeOf(finding: Finding, strictAccents: boolean | undefined): Grade {
  const correct = finding === "right" || (finding === "accent" && !strictAccents);
  return { correct, verdict: finding === "article" ? "nearly" : finding };
}

function compare(key: Key, form: string, typed: string, plainTyped: string): Finding {
  const plainForm = withoutAccents(form);
  if (plainForm === plainTyped) return accentFinding(key, form, typed);
  const articles: ArticleFinding | undefined = isFrench(key.language)
    ? compareArticles(plainForm, plainTyped, key.noun)
    : undefined;
  if (articles === "fits")
    return key.exactArticle ? "article" : accentFinding(key, withoutArticle(form), withoutArticle(typed));
  return articles ?? (isNear(plainForm, plainTyped) ? "nearly" : "wrong");
}

function accentFinding({ accentTwins, language }: Key, form: string, typed: string): Finding {
  if (form === typed) return "right";
  const telling = language === "und" ? ALL_TELLING_ACCENTS : TELLING_ACCENTS[language.split("-")[0]!];
  const typedWords = typed.split(/[ ']/);
  const becomesAnother = (word: string, index: number): boolean | undefined =>
    word !== typedWords[index] && (telling?.has(word) || accentTwins?.includes(typedWords[index]!));
  return form.split(/[ ']/).some(becomesAnother) ? "wrong" : "accent";
}

/** One slip in a word, or two in a longer answer. A number is never nearly right. */
export function isNear(one: string, other: string): boolean {
  const shortest = Math.min(one.length, other.length);
  const slips = shortest < 4 ? 0 : shortest < 8 ? 1 : 2;
  if (Math.abs(one.length - other.length) > slips || one.replace(/\D/g, "") !== other.replace(/\D/g, "")) return false;
  return distance(one, other) <= slips || [...one].some((_, at) => swapped(one, at) === other);
}

function swapped(text: string, at: number): string {
  return text.slice(0, at) + (text[at + 1] ?? "") + text[at] + text.slice(at + 2);
}
