import { readNumber, withoutNoise } from "../../../src/course/numbers.ts";
import type { AnswerRule, Range } from "../../../src/course/question.ts";
import { excerpt } from "../../../src/course/source/draft.ts";
import type { PartEntry } from "../../../src/course/source/schema.ts";
import { hasWildcard, matchesAnything, spelledOut } from "../../../src/course/wildcards.ts";
import { unique } from "../../../src/support/text.ts";
import { type BankAnswer, bestOf, leaveOut, refuseCrowd, typedPart } from "./question.ts";

/** Moodle's short answer, in which `*` stands for any text and the first answer that fits decides. */
export function shortAnswerPart(written: readonly BankAnswer[], { matchCase = false } = {}): PartEntry {
  refuseCrowd(written);
  const answers = written.filter(({ text }) => text);
  const right = bestOf(answers);
  // A whole answer teaches more than a pattern, so it is shown first.
  const shown = right
    .filter(({ text }) => !matchesAnything(text))
    .sort((one, other) => Number(hasWildcard(one.text)) - Number(hasWildcard(other.text)))
    .map((each) => ({ ...each, text: spelledOut(each.text) }));
  const part = { ...typedPart(shown), ...(matchCase && { matchCase }) };
  if (right.length === answers.length && !answers.some(({ text }) => hasWildcard(text))) return part;
  const rules = answers.map((each) => ({ answer: each.text, ...outcomeOf(each, right) }));
  return { answer: part.answer, rules, ...(matchCase && { matchCase }) };
}

export interface Units extends Pick<PartEntry, "units" | "unitRequired"> {
  /** As in $5. */
  readonly isBefore?: boolean;
}

/** Each answer is "3", "3:0.5" (with a tolerance), "1..5", or "*" or nothing for any other. */
export function numericPart(answers: readonly BankAnswer[], { isBefore, ...units }: Units = {}): PartEntry {
  refuseCrowd(answers);
  const isAnyOther = ({ text }: BankAnswer): boolean => text === "" || matchesAnything(text);
  const right = bestOf(answers.filter((each) => !isAnyOther(each)));
  const numbers = right.map(
    ({ text }) => numberOf(text) ?? leaveOut(`${excerpt(text)} is not a number. Write 3.14, 3.14:0.01 or 3..4.`),
  );
  const unit = units.units?.find(({ multiplier }) => multiplier === 1)?.name;
  const answer = unique(numbers.map(({ shown }) => (isBefore ? [unit, shown] : [shown, unit]).join(" ").trim()));
  if (right.length === answers.length && !answers.some(({ feedback }) => feedback))
    return { answer, ranges: numbers.map(({ range }) => range), ...units };
  const rules = answers.map(
    (each): AnswerRule => ({
      ...(numberOf(each.text)?.range ?? { answer: each.text || "*" }),
      ...outcomeOf(each, right),
    }),
  );
  return { answer, rules, ...units };
}

function numberOf(text: string): { shown: string; range: Range } | undefined {
  const [low = "", high] = text.split("..");
  const [value = "", tolerance] = text.split(":");
  const spread = Math.abs(readNumber(tolerance || "0"));
  const ends =
    high === undefined ? [readNumber(value) - spread, readNumber(value) + spread] : [readNumber(low), readNumber(high)];
  if (!ends.every(Number.isFinite)) return undefined;
  const [min, max] = [withoutNoise(Math.min(...ends)), withoutNoise(Math.max(...ends))];
  return { shown: high === undefined ? value.trim() : String(withoutNoise(min / 2 + max / 2)), range: { min, max } };
}

function outcomeOf(answer: BankAnswer, right: readonly BankAnswer[]): Pick<AnswerRule, "right" | "feedback"> {
  return { right: right.includes(answer), ...(answer.feedback && { feedback: answer.feedback }) };
}
