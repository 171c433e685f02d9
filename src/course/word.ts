import { withArticle } from "../languages/articles.ts";
import type { Language, Noun } from "../languages/language.ts";

/** What is known of a term, beside its accepted forms. */
export interface Word {
  /** The term in its author's notation, such as "ancien(ne)", where that is not simply the first answer. */
  readonly written?: string;
  /** How the term is read, for scripts that do not show it. */
  readonly reading?: string;
  /** A sentence that uses the term. */
  readonly example?: string;
  readonly noun?: Noun;
  /** Principal parts, a genitive and the like. They are shown with the term, and are no answer by themselves. */
  readonly inflections?: readonly string[];
  /** Other words that differ from an answer by their accents alone, in lower case. */
  readonly accentTwins?: readonly string[];
}

/** What answers for a word: its forms, its reading, and the whole entry as a keen learner types it. */
export function acceptedForms(word: Word & { readonly answers: readonly string[] }, { articles }: Language): string[] {
  const { answers, written, reading, inflections, noun } = word;
  const plural =
    noun?.plural &&
    (withArticle(articles, noun.plural, { kind: "definite", gender: noun.gender, plural: true }) ?? noun.plural);
  const entries = [plural, noun?.plural, inflections?.join(", ")].map((rest) => rest && `${answers[0]}, ${rest}`);
  return [...answers, written, reading, ...(reading?.split(/ ?[/;、] ?/) ?? []), ...entries].filter(
    (form): form is string => Boolean(form),
  );
}
