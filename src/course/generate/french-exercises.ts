import { type NounPhrase, splitArticle, withDefiniteArticle } from "../../languages/fr/articles.ts";
import { fold, GAP } from "../../support/text.ts";
import type { Grade, Item } from "../model.ts";
import { exactMarker, typedMarker } from "./marking.ts";
import { lines, pairOf, type Subject, type Task, termOf } from "./subject.ts";

const MISTAKEN_ARTICLES: Readonly<Record<string, readonly string[]>> = {
  un: ["une"],
  une: ["un"],
  le: ["la"],
  la: ["le"],
  du: ["de la"],
  "de la": ["du"],
  "l'": ["le", "la"],
};

/** Only for an item that has French facts. */
export function nounPhraseOf(item: Item): NounPhrase | undefined {
  return item.noun && splitArticle(termOf(item));
}

export function articleTask(subject: Subject, cue: string): Task | undefined {
  const { item, glossary, index, phrases } = subject;
  const phrase = nounPhraseOf(item);
  if (!phrase || !item.noun?.oneGender) return undefined;
  const term = termOf(item);
  const mistakes = (MISTAKEN_ARTICLES[phrase.article] ?? []).map((article) => `${article} ${phrase.noun}`);
  if (phrase.kind === "definite" && phrase.gender && /^h/.test(phrase.noun)) mistakes.push(`l'${phrase.noun}`);
  const uses = [index, ...glossary.spelledLike(fold(term))].flatMap((other) => glossary.forms(other));
  if (mistakes.length === 0 || mistakes.some((mistake) => uses.includes(fold(mistake)))) return undefined;
  // A capital on the right option alone would give it away.
  const capital = /^\p{Lu}/u.test(term);
  const choices = [term, ...mistakes.map((text) => (capital ? text[0]!.toUpperCase() + text.slice(1) : text))];
  return {
    exercise: { id: "article", text: phrases.askArticle(phrases.quote(cue)), choices, difficulty: 0.35 },
    solution: pairOf(item),
    mark: typedMarker(subject, item.answers),
  };
}

export function pluralTask(subject: Subject, cue: string): Task | undefined {
  const { item, phrases } = subject;
  const phrase = nounPhraseOf(item);
  const plural = item.noun?.plural;
  // A meaning such as "painting / paintings" or the same word in both languages may spell the plural out.
  if (!phrase || !plural || fold(cue).includes(fold(plural))) return undefined;
  return {
    exercise: { id: "plural", text: phrases.askPlural(phrases.quote(phrase.noun), cue), difficulty: 0.8 },
    solution: `${termOf(item)} → ${pluralFormOf(phrase, plural)}`,
    mark: exactMarker(subject, [`des ${plural}`, `les ${plural}`, ...(plural === phrase.noun ? [] : [plural])]),
  };
}

export function pluralFormOf({ kind }: NounPhrase, plural: string): string {
  return `${kind === "definite" ? "les" : "des"} ${plural}`;
}

export function agreementTask(subject: Subject): Task | undefined {
  const { item, phrases } = subject;
  const opening = agreementOpening(item);
  const adjective = item.noun?.adjective;
  if (!opening || !adjective) return undefined;
  const sentence = `${opening} ${adjective.agreed}`;
  const markTyped = exactMarker(subject, [adjective.agreed, sentence]);
  const unagreed: Grade = { correct: false, verdict: item.noun?.gender === "f" ? "gender" : "number" };
  return {
    exercise: {
      id: "agreement",
      text: lines(phrases.askAgreement, `${opening} ${GAP} (${adjective.base})`),
      difficulty: 0.85,
    },
    solution: sentence,
    mark: (given: string, alsoAccepted: readonly string[]): Grade =>
      fold(given) === fold(adjective.base) ? unagreed : markTyped(given, alsoAccepted),
  };
}

function agreementOpening(item: Item): string | undefined {
  const phrase = nounPhraseOf(item);
  if (!phrase) return undefined;
  if (item.noun?.gender === "m") return item.noun.plural && `ces ${item.noun.plural} sont`;
  // "cette" needs no elision, and does not show a term that is itself "la …".
  const definite = phrase.kind === "indefinite" ? withDefiniteArticle(phrase, "f") : undefined;
  return `${definite ?? `cette ${phrase.noun}`} est`;
}
