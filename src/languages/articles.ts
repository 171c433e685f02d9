import { memoised } from "../support/memo.ts";
import { unique } from "../support/text.ts";
import type { Article, Gender, Language, Noun } from "./language.ts";

type Articles = Language["articles"];

export interface NounPhrase extends Pick<Article, "kind" | "gender" | "plural"> {
  /** As the language lists it. */
  readonly article: string;
  /** All that follows the article. */
  readonly noun: string;
  /** The uses of the article that suit this noun. None, if it is the wrong one. */
  readonly uses: Articles;
}

const patternOf = memoised((articles: Articles): RegExp => {
  const texts = unique(articles.map(({ text }) => text)).sort((one, other) => other.length - one.length);
  const opening = texts.map((text) => (text.endsWith("'") ? `${text.slice(0, -1)}['’] ?` : `${text} `));
  return new RegExp(`^(${opening.join("|") || "(?!)"})(.+)$`, "iu");
});

export function splitArticle(articles: Articles, form: string): NounPhrase | undefined {
  const [, written = "", noun = ""] = patternOf(articles).exec(form) ?? [];
  const article = written.trim().toLowerCase().replace("’", "'");
  const all = articles.filter(({ text }) => text === article);
  const uses = all.filter(({ precedes }) => precedes?.(noun) ?? true);
  const [first, ...others] = uses.length > 0 ? uses : all;
  if (!first) return undefined;
  const gender = others.every((other) => other.gender === first.gender || other.plural) ? first.gender : undefined;
  return { kind: first.kind, gender, plural: first.plural, article, noun, uses };
}

export function withoutArticle(articles: Articles, form: string): string {
  return patternOf(articles).exec(form)?.[2] ?? form;
}

export function joinArticle(article: string, noun: string): string {
  return article + (/['’]$/.test(article) ? "" : " ") + noun;
}

/** The noun with the article of that kind, gender and number, if the language has one for it. */
export function withArticle(
  articles: Articles,
  noun: string,
  { kind, gender, plural = false }: Pick<Article, "kind" | "gender" | "plural">,
): string | undefined {
  const article = articles.find(
    (each) =>
      each.kind === kind &&
      (each.plural ?? false) === plural &&
      (gender ? agrees(each, gender) : !each.gender) &&
      (each.precedes?.(noun) ?? true),
  );
  return article && joinArticle(article.text, noun);
}

export type ArticleFinding = "fits" | "gender" | "number" | "article";

/** What a difference in article or number comes to, between folded texts. Undefined when the nouns themselves differ. */
export function compareArticles(
  { articles, plain, fold, infinitive }: Language,
  expected: string,
  given: string,
  facts: Noun | undefined,
): ArticleFinding | undefined {
  const [wanted, typed] = [splitArticle(articles, expected), splitArticle(articles, given)];
  const [wantedNoun, typedNoun] = [plain(wanted?.noun ?? expected), plain(typed?.noun ?? given)];
  if (wantedNoun !== typedNoun) {
    const isPlural = facts?.plural !== undefined && typedNoun === plain(fold(facts.plural));
    return isPlural || ((wanted ?? facts) && singular(wantedNoun) === singular(typedNoun)) ? "number" : undefined;
  }
  if (!typed) return wanted && "article";
  // A list without articles does not ask for one, but does not forbid it either.
  if (!wanted && !facts && (expected.includes(" ") || infinitive?.test(expected))) return undefined;
  // Judged by the noun as it should be spelled.
  const offered = splitArticle(articles, joinArticle(typed.article, wanted?.noun ?? expected)) ?? typed;
  const hasNumber = ({ plural }: Pick<Article, "plural">): boolean =>
    Boolean(wanted?.plural) === Boolean(plural) || (!wanted && (!facts || /[sx]$/.test(expected)));
  if (!hasNumber(offered)) return wanted ? "number" : "article";
  const uses = offered.uses.filter(hasNumber);
  const gender = wanted?.gender ?? facts?.gender;
  if (gender && !(uses.length > 0 ? uses : [offered]).some((use) => agrees(use, gender))) return "gender";
  // "lamp" asks for "une lampe" or "la lampe" alike, but "du café" is not "un café".
  const isFree = !wanted || (typed.kind !== wanted.kind && [typed.kind, wanted.kind].includes("definite"));
  return isFree && uses.length > 0 ? "fits" : "article";
}

function agrees(article: Pick<Article, "gender">, gender: Gender): boolean {
  return (article.gender ?? gender) === gender || (article.gender === "c" && gender !== "n");
}

/** Rough, and so used only to name a mistake. */
function singular(noun: string): string {
  return noun.replace(/(?:aux?|als?|ails?)(?= |$)/g, "al").replace(/[sx](?= |$)/g, "");
}

/** The gender that an article stands for by itself, as in a column of genders. */
export function genderOfArticle(articles: Articles, word: string): Gender | undefined {
  const uses = articles.filter(({ text, plural }) => text === word.toLowerCase() && !plural);
  return uses[0]?.text.endsWith("'") && uses.length > 1 ? undefined : uses[0]?.gender;
}

/** "un directeur/trice" gives "une directrice". */
export function withFeminineArticle(articles: Articles, form: string, ending: string): string {
  const phrase = splitArticle(articles, form);
  if (phrase?.gender !== "m" || !/(?:[ae]|in|triz)$/.test(ending)) return form;
  const from = articles.findIndex(({ text }) => text === phrase.article);
  const feminine = articles
    .slice(from)
    .find(
      ({ kind, gender, plural, precedes }) =>
        kind === phrase.kind && gender === "f" && plural === phrase.plural && (precedes?.(phrase.noun) ?? true),
    );
  return feminine ? form.replace(/^\S+ /, feminine.text.replace(/(?<!')$/, " ")) : form;
}
