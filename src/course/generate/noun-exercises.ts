import { joinArticle, type NounPhrase, splitArticle, withArticle } from "../../languages/articles.ts";
import { fold, GAP, unique } from "../../support/text.ts";
import type { Grade } from "../model.ts";
import { exactMarker, typedMarker } from "./marking.ts";
import { languageIn, lines, pairOf, type Subject, type Task, termOf } from "./subject.ts";

/** The first of a noun's forms that has an article. */
export function nounPhraseOf(subject: Subject): (NounPhrase & { readonly form: string }) | undefined {
  const { answers, noun } = subject.item;
  const { articles } = languageIn(subject);
  const form = noun?.oneGender
    ? answers.find((answer) => splitArticle(articles, answer))
    : noun && termOf(subject.item);
  const phrase = form && splitArticle(articles, form);
  return phrase ? { ...phrase, form } : undefined;
}

export function articleTask(subject: Subject, cue: string): Task | undefined {
  const { item, glossary, index, phrases } = subject;
  const { articles } = languageIn(subject);
  const phrase = nounPhraseOf(subject);
  if (!phrase || !item.noun?.oneGender) return undefined;
  const term = phrase.form;
  // An article without its vowel is a fair mistake only where the noun's first letter does not rule it out.
  const isTempting = ({ text }: { text: string }): boolean => !text.endsWith("'") || /^[haeiou]/i.test(phrase.noun);
  const rivals = articles.filter(
    ({ text, kind, plural }) => kind === phrase.kind && plural === phrase.plural && text !== phrase.article,
  );
  const mistakes = unique(rivals.filter(isTempting).map(({ text }) => joinArticle(text, phrase.noun)));
  const uses = [index, ...glossary.spelledLike(term)].flatMap((other) => glossary.forms(other));
  if (mistakes.length === 0 || mistakes.some((mistake) => uses.includes(fold(mistake)))) return undefined;
  // A capital on the right option alone would give it away.
  const capital = /^\p{Lu}/u.test(term);
  const choices = [term, ...mistakes.map((text) => (capital ? text.charAt(0).toUpperCase() + text.slice(1) : text))];
  return {
    exercise: { id: "article", text: phrases.askArticle(phrases.quote(cue)), choices, difficulty: 0.35 },
    solution: term === termOf(item) ? pairOf(item) : lines(term, pairOf(item)),
    mark: typedMarker(subject, item.answers),
  };
}

/** The plural with the article that goes with the term's own, then its other right forms. */
export function pluralFormsOf(subject: Subject): string[] {
  const { noun: { plural, gender } = {} } = subject.item;
  if (!plural) return [];
  const { articles } = languageIn(subject);
  const phrase = nounPhraseOf(subject);
  const kinds =
    phrase?.kind === "definite" ? (["definite", "indefinite"] as const) : (["indefinite", "definite"] as const);
  const withArticles = kinds.flatMap((kind) => withArticle(articles, plural, { kind, gender, plural: true }) ?? []);
  const bare = plural === (phrase?.noun ?? termOf(subject.item)) ? [] : [plural];
  return phrase ? [...withArticles, ...bare] : [...bare, ...withArticles];
}

export function pluralTask(subject: Subject, cue: string): Task | undefined {
  const { item, phrases } = subject;
  const forms = pluralFormsOf(subject);
  const plural = item.noun?.plural;
  // A meaning such as "painting / paintings" or the same word in both languages may spell the plural out.
  if (!plural || forms.length === 0 || fold(cue).includes(fold(plural))) return undefined;
  const asked = phrases.askPlural(phrases.quote(nounPhraseOf(subject)?.noun ?? termOf(item)), cue);
  return {
    exercise: {
      id: "plural",
      text: forms.includes(plural) ? asked : `${asked} ${phrases.withArticle}`,
      difficulty: 0.8,
    },
    solution: `${termOf(item)} → ${forms[0]}`,
    mark: exactMarker(subject, forms),
  };
}

export function agreementTask(subject: Subject): Task | undefined {
  const { item, phrases } = subject;
  const opening = item.noun && languageIn(subject).beforeAdjective?.(termOf(item), item.noun);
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
