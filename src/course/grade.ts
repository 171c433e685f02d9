import { isFrench } from "../languages/fr/articles.ts";
import { fold } from "../support/text.ts";
import { frenchFacts } from "./french-facts.ts";
import { gradeOf, judge } from "./judge.ts";
import type { Grade } from "./model.ts";
import { readTerm } from "./notation/term.ts";

export interface GradeRequest {
  /** In a teacher's notation: "un canapé / un sofa", "ancien(ne)", "l'œil (m)". */
  readonly expected: string;
  readonly given: string;
  /** A BCP 47 tag. French brings the verdicts "gender" and "number", and a lexicon for accents. */
  readonly language?: string;
  /** Makes the verdict "accent" a wrong answer. */
  readonly strictAccents?: boolean;
}

/**
 * Marks one typed answer.
 *
 * @example grade({ expected: "le lit", given: "la lit", language: "fr" }) // { correct: false, verdict: "gender" }
 */
export function grade({ expected, given, language = "und", strictAccents }: GradeRequest): Grade {
  const term = readTerm(expected);
  const facts = isFrench(language) ? frenchFacts(term, {}) : {};
  const key = { ...facts, forms: [...term.forms, expected].map(fold), language: language.toLowerCase() };
  return gradeOf(judge(key, given), strictAccents);
}
