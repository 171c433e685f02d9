import { distance } from "fastest-levenshtein";
import { fold, tidy } from "../../support/text.ts";
import type { Grade } from "../model.ts";
import { readQuantity, withoutNoise } from "../numbers.ts";
import type { AnswerRule, QuestionPart, Range } from "../question.ts";
import { fitsPattern, hasWildcard, matchesAnything, spelledOut } from "../wildcards.ts";
import { exactMarker, RIGHT, WRONG } from "./marking.ts";
import type { Subject, Task } from "./subject.ts";

type TextRule = Extract<AnswerRule, { answer: string }>;

const NEARLY: Grade = { correct: false, verdict: "nearly" };

/** Sets aside only what the keyboard decides. */
function asTyped(text: string): string {
  return tidy(text).normalize("NFC").replace(/[’‘ʼ]/g, "'");
}

function caseless(text: string): string {
  return asTyped(text).toLowerCase().replaceAll("ς", "σ");
}

function capitalsOf(text: string): string {
  return text.replace(/[^\p{Lu}\p{Ll}]/gu, "").replace(/\p{Lu}|(.)/gu, (_, small) => (small ? "a" : "A"));
}

function withRemark(grade: Grade, remark: string | undefined): Grade {
  return remark ? { ...grade, remark } : grade;
}

function gradeBy({ right, feedback }: AnswerRule): Grade {
  return withRemark(right ? RIGHT : WRONG, feedback);
}

/** Of answers that all pass for `given`, the one spelled most like it. The earlier wins a tie. */
function nearest<Listed extends { answer: string }>(candidates: readonly Listed[], given: string): Listed | undefined {
  const gapTo = ({ answer }: Listed): number => distance(asTyped(answer), asTyped(given));
  return candidates.toSorted((one, other) => gapTo(one) - gapTo(other))[0];
}

/** The entry that `given` stands for, among some that may differ by no more than a capital or a comma. */
export function meantAmong<Listed extends { answer: string }>(
  entries: readonly Listed[],
  given: string,
): Listed | undefined {
  const folded = fold(given);
  return nearest(
    entries.filter(({ answer }) => fold(answer) === folded),
    given,
  );
}

/**
 * Marks a typed answer by the part's rules, as Moodle does. Where Moodle would find no match, the language's own
 * leniency applies, unless a listed wrong answer is as near.
 */
export function typedPartMarker(subject: Subject, part: QuestionPart): Task["mark"] {
  const { answers, rules = [] } = part;
  const written = rules.filter((rule) => "answer" in rule);
  // A wrong "*" is the teacher's word on any other answer, and does not say which those are.
  const otherwise = written.find(({ answer, right }) => !right && matchesAnything(answer));
  const patterns = written.filter(({ answer, right }) => right || !matchesAnything(answer));
  const keyOf = part.matchCase ? asTyped : caseless;
  const literals = literalsOf(patterns, answers);
  const markLoosely = looseMarker(subject, literals, part);
  return (given: string, alsoAccepted: readonly string[]): Grade => {
    const typed = asTyped(given);
    if (typed === "") return WRONG;
    const fitting = patterns.find(({ answer }) => fitsPattern(keyOf(typed), keyOf(answer)));
    // An answer that is listed letter for letter is not overruled by a wider one above it.
    const rule = literals.find(({ answer }) => asTyped(answer) === typed) ?? fitting;
    const grade = markNumber(part, typed) ?? (rule ? gradeBy(rule) : markLoosely(given, alsoAccepted));
    if (grade.correct) return grade;
    if (answers.includes(given)) return RIGHT;
    return rule ? grade : withRemark(grade, grade.remark ?? otherwise?.feedback);
  };
}

/** The right and wrong answers that have no wildcard. */
function literalsOf(patterns: readonly TextRule[], answers: readonly string[]): TextRule[] {
  const ruled = new Set(patterns.map(({ answer }) => spelledOut(answer)));
  return [
    ...patterns.flatMap((rule) => (hasWildcard(rule.answer) ? [] : { ...rule, answer: spelledOut(rule.answer) })),
    ...answers.filter((answer) => !ruled.has(answer)).map((answer) => ({ answer, right: true })),
  ];
}

function looseMarker(subject: Subject, literals: readonly TextRule[], { matchCase }: QuestionPart): Task["mark"] {
  const [right, wrong] = [literals.filter((rule) => rule.right), literals.filter((rule) => !rule.right)];
  const markRight = exactMarker(
    subject,
    right.map(({ answer }) => answer),
  );
  return (given: string, alsoAccepted: readonly string[]): Grade => {
    const grade = markRight(given, alsoAccepted);
    if (!matchCase && !literals.some((rule) => !rule.right || rule.feedback)) return grade;
    const passesFor = ({ answer }: TextRule): boolean =>
      (!matchCase || capitalsOf(answer) === capitalsOf(given)) && exactMarker(subject, [answer])(given, []).correct;
    const meant = nearest([...wrong, ...right].filter(passesFor), given);
    if (meant) return meant.right ? withRemark(grade, meant.feedback) : gradeBy(meant);
    return matchCase && grade.correct ? NEARLY : grade;
  };
}

/** Undefined where no range has a word to say. */
function markNumber({ rules = [], ranges = [], units, unitRequired }: QuestionPart, given: string): Grade | undefined {
  const intervals = [...rules.filter((rule) => "min" in rule), ...ranges.map((range) => ({ ...range, right: true }))];
  if (intervals.length === 0) return undefined;
  const { values, unit } = readQuantity(given);
  if (unit && !units) return undefined;
  const known = units?.find(({ name }) => name.replace(/\s/g, "") === unit);
  const found = values.flatMap((value) => {
    const scaled = withoutNoise(value / (known?.multiplier ?? 1));
    const holding = intervals.filter(({ min, max }: Range) => scaled >= min && scaled <= max);
    return holding.find(({ min, max }) => min === max) ?? holding[0] ?? [];
  });
  const rule = found.find(({ right }) => right) ?? found[0];
  return rule?.right && unitRequired && !known ? NEARLY : rule && gradeBy(rule);
}
