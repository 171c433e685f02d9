import { languageFor, UNNAMED } from "../languages/index.ts";
import { lexiconOf } from "../languages/lexicons.ts";
import { createJudge, gradeOf } from "./judge.ts";
import type { Grade } from "./model.ts";
import { wordContent } from "./source/words.ts";
import { acceptedForms } from "./word.ts";

export interface GradeRequest {
  /** In a teacher's notation: "un canapé / un sofa", "ancien(ne)", "der Baum, ¨-e". */
  readonly expected: string;
  readonly given: string;
  /** A BCP 47 tag. Without one, the term's own letters and articles decide where they can. */
  readonly language?: string;
  /** Makes the verdict "accent" a wrong answer. */
  readonly strictAccents?: boolean;
}

/**
 * Marks one typed answer.
 *
 * @example grade({ expected: "le lit", given: "la lit", language: "fr" }) // { correct: false, verdict: "gender" }
 */
export function grade({ expected, given, language: tag = UNNAMED, strictAccents }: GradeRequest): Grade {
  const language = languageFor(tag, expected);
  const { content } = wordContent({ term: expected }, { language, lexicon: lexiconOf(language) });
  return gradeOf(
    createJudge({ ...content, forms: [...acceptedForms(content, language), expected], language })(given),
    strictAccents,
  );
}
