import type { Gender, Noun } from "./nouns.ts";

interface Article {
  readonly kind: "definite" | "indefinite" | "partitive";
  readonly gender?: Gender;
  readonly plural?: boolean;
}

const ARTICLES: Readonly<Record<string, Article>> = {
  "de la": { kind: "partitive", gender: "f" },
  "de l'": { kind: "partitive" },
  du: { kind: "partitive", gender: "m" },
  un: { kind: "indefinite", gender: "m" },
  une: { kind: "indefinite", gender: "f" },
  des: { kind: "indefinite", plural: true },
  le: { kind: "definite", gender: "m" },
  la: { kind: "definite", gender: "f" },
  "l'": { kind: "definite" },
  les: { kind: "definite", plural: true },
};

export interface NounPhrase extends Article {
  readonly article: string;
  /** All that follows the article. */
  readonly noun: string;
}

export function isFrench(language: string): boolean {
  return /^fr(?:-|$)/i.test(language);
}

export function splitArticle(form: string): NounPhrase | undefined {
  const match = /^(?:(de la|du|une?|des|les?|la) |((?:de )?l['’]) ?)(.+)$/i.exec(form);
  if (!match) return undefined;
  const article = (match[1] ?? match[2]!).toLowerCase().replace("’", "'");
  const { kind, gender, plural } = ARTICLES[article]!;
  return { kind, gender, plural, article, noun: match[3]! };
}

export function withoutArticle(form: string): string {
  return splitArticle(form)?.noun ?? form;
}

/** Whether "le" and "la" become "l'". Before h, y and a few others only the course can tell. */
function elides({ article, kind, noun, plural }: NounPhrase): boolean | undefined {
  if (kind !== "indefinite" && !plural) return article.endsWith("'");
  if (/^(?:[hy]|onz|ou[ai]|uh|ulul|un\b|une\b|io)/i.test(noun) || /^(?:\P{L}|\p{Lu}{2})/u.test(noun)) return undefined;
  return /^[aeiouàâéèêîôûœæ]/i.test(noun);
}

/** The noun with "le", "la" or "l'", where that is certain. */
export function withDefiniteArticle(phrase: NounPhrase, gender: Gender): string | undefined {
  const elided = elides(phrase);
  if (elided === undefined) return undefined;
  return (elided ? "l'" : gender === "f" ? "la " : "le ") + phrase.noun;
}

export type ArticleFinding = "fits" | "gender" | "number" | "article";

/** What a difference in article or number comes to. Undefined when the nouns themselves differ. */
export function compareArticles(expected: string, given: string, facts: Noun | undefined): ArticleFinding | undefined {
  const [wanted, typed] = [splitArticle(expected), splitArticle(given)];
  const [wantedNoun, typedNoun] = [wanted?.noun ?? expected, typed?.noun ?? given];
  if (!wanted && !facts) return undefined;
  if (wantedNoun !== typedNoun) return singular(wantedNoun) === singular(typedNoun) ? "number" : undefined;
  if (!typed) return "article";
  if (Boolean(wanted?.plural) !== Boolean(typed.plural)) return wanted ? "number" : "article";
  const gender = wanted?.gender ?? facts?.gender;
  if (gender && typed.gender && gender !== typed.gender) return "gender";
  if (typed.gender && !gender) return "article";
  const source = wanted ?? { article: "un", kind: "indefinite", noun: expected };
  // "lamp" asks for "une lampe" or "la lampe" alike, but "du café" is not "un café".
  const sameKind = typed.kind === "definite" || (typed.kind === "partitive") === (source.kind === "partitive");
  const elisionFits = typed.kind === "indefinite" || typed.plural || elides(typed) === elides(source);
  return sameKind && elisionFits ? "fits" : "article";
}

/** Rough, and so used only to name a mistake. */
function singular(noun: string): string {
  return noun.replace(/(?:aux?|als?|ails?)(?= |$)/g, "al").replace(/[sx](?= |$)/g, "");
}
