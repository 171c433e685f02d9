import { unique } from "../../support/text.ts";
import type { Additions } from "../language.ts";

/** A point that text without points writes as a letter: qubuts and holam as vav, hiriq as yod. */
const POINTS_AS_LETTERS: readonly (readonly [RegExp, string])[] = [
  [/\u05bb|(?<!ו)\u05b9(?![\u05bc\u05c1\u05c2]*[וא])/gu, "ו"],
  [/\u05b4(?![\u05bc\u05c1\u05c2]*י)(?=[\u05bc\u05c1\u05c2]*\p{L}[\u05b1-\u05bb]?\u05bc)/gu, "י"],
];

export const HEBREW: Additions = {
  signs: /\p{sc=Hebrew}/u,
  respell: (form: string) =>
    POINTS_AS_LETTERS.reduce(
      (spellings, [point, letter]) => unique(spellings.flatMap((each) => [each, each.replace(point, letter)])),
      [form],
    ),
};
