import { COURSE_LIMITS } from "../../../src/course/source/limits.ts";
import type { PartEntry, QuestionEntry } from "../../../src/course/source/schema.ts";
import { GAP, unique } from "../../../src/support/text.ts";

/** An answer as Moodle has it, in plain text. */
export interface BankAnswer {
  readonly text: string;
  /** The share of the mark, in percent. */
  readonly weight: number;
  readonly feedback?: string;
}

/** Thrown for one question that cannot be asked. The rest of its file is still read. */
export class Unaskable extends Error {}

export function leaveOut(reason: string): never {
  throw new Unaskable(reason);
}

export const ESSAY = "It is an essay, which nothing can mark in-world. Give it an answer, or remove it.";

export function questionEntry(
  question: string,
  parts: readonly PartEntry[],
  extra: { topic?: string; explanation?: string },
): QuestionEntry {
  const plain = parts.map((part) => ({ ...part, answer: part.answer.length === 1 ? part.answer[0]! : part.answer }));
  const body = plain.length === 1 && !plain[0]!.label ? plain[0]! : { parts: plain };
  return {
    question,
    ...body,
    ...(extra.explanation && { explanation: extra.explanation }),
    ...(extra.topic && { topic: extra.topic }),
  };
}

/** The last step of a category's path, unless it is one that Moodle made up. */
export function topicOfCategory(path: string): string | undefined {
  const name = path
    .split(/(?<!\/)\/(?!\/)/)
    .at(-1)!
    .replaceAll("//", "/")
    .trim();
  return /^(?:\$\w+\$|top|default for .*|(?:par )?défaut pour .*|)$/i.test(name) ? undefined : name;
}

/** Options such as "all of the above" or "A and B" depend on the order. */
const POSITIONAL = /\b(?:[Aa]bove|ci-dessus|précédentes?|[A-D] (?:and|et|&) [B-E])\b/;

/** Where no option earns the full mark, or `several` is set, every option that earns some is right. */
export function choicePart(answers: readonly BankAnswer[], { several = false, keepOrder = false } = {}): PartEntry {
  refuseCrowd(answers);
  if (answers.some(({ text }) => !text))
    leaveOut("One of its options is empty, or a picture alone. Give each option words.");
  const best = Math.max(0, ...answers.map(({ weight }) => weight));
  const right = answers.filter(({ weight }) => weight > 0 && (several || best < 100 || weight === best));
  if (right.length === 0) leaveOut("No option is marked as right. Mark one.");
  const [answer, choices] = [unique(right.map(({ text }) => text)), unique(answers.map(({ text }) => text))];
  if (choices.length === answer.length) leaveOut("It has no wrong option. Add one.");
  const ordered = keepOrder || choices.some((choice) => POSITIONAL.test(choice));
  return { answer, choices, ...(ordered && { keepOrder: true }), ...feedbackOf(answers) };
}

/** Answers that are taken as they stand. Part marks do not pass: a half-right answer is wrong, and gets its feedback. */
export function typedPart(answers: readonly BankAnswer[]): PartEntry {
  refuseCrowd(answers);
  const filled = answers.map((each) => ({ ...each, text: each.text.trim() })).filter(({ text }) => text);
  return { answer: unique(bestOf(filled).map(({ text }) => text)), ...feedbackOf(filled) };
}

/**
 * A dialog cannot drag, so the order is picked among four. Each of two swaps is made in half of them, and so the right
 * one is not the one that the others most resemble.
 */
export function orderingPart(items: readonly string[]): PartEntry {
  refuseCrowd(items);
  if (items.includes("")) leaveOut("One of its items is empty, or a picture alone. Give each item words.");
  if (unique(items).length < 2) leaveOut("It has nothing to put in order. Give it at least two items.");
  const swapped = (order: readonly string[], at: number): string[] =>
    order.toSpliced(at, 2, ...order.slice(at, at + 2).reverse());
  const orders = [items, swapped(items, 0)].flatMap((order) => [order, swapped(order, items.length - 2)]);
  return choicePart(orders.map((order) => ({ text: order.join(" | "), weight: order === items ? 100 : 0 })));
}

export function trueFalsePart(
  isTrue: boolean,
  words: { true: string; false: string },
  feedback: { right?: string; wrong?: string },
): PartEntry {
  const option = (value: boolean): BankAnswer => ({
    text: value ? words.true : words.false,
    weight: value === isTrue ? 100 : 0,
    feedback: value === isTrue ? feedback.right : feedback.wrong,
  });
  return choicePart([option(true), option(false)], { keepOrder: true });
}

/** A pair with no left side only adds a wrong option. */
export function matchingParts(pairs: readonly (readonly [string, string])[]): PartEntry[] {
  refuseCrowd(pairs);
  const labels = unique(pairs.map(([left]) => left).filter(Boolean));
  if (labels.length === 0) leaveOut("Its pairs have no words on the left. Give each pair words on both sides.");
  return labels.map((label) => {
    const part = choicePart(pairs.map(([left, text]) => ({ text, weight: left === label ? 100 : 0 })));
    return { label, ...part };
  });
}

/** Joins the text around gaps. Several gaps are numbered, so that each can be asked by itself. */
export function withGaps(
  between: readonly string[],
  parts: readonly PartEntry[],
): { text: string; parts: PartEntry[] } {
  refuseCrowd(parts);
  if (parts.length === 1) return { text: between.join(GAP), parts: [...parts] };
  const text = between.reduce((before, piece, gap) => `${before}(${gap}) ${GAP}${piece}`);
  return { text, parts: parts.map((part, index) => ({ label: `(${index + 1})`, ...part })) };
}

export function bestOf(answers: readonly BankAnswer[]): BankAnswer[] {
  const best = Math.max(0, ...answers.map(({ weight }) => weight));
  if (best === 0) leaveOut("It has no right answer in words. Give it one.");
  return answers.filter(({ weight }) => weight === best);
}

function feedbackOf(answers: readonly BankAnswer[]): Pick<PartEntry, "feedback"> {
  const feedback = answers.flatMap(({ text, feedback }) => (text && feedback ? { answer: text, text: feedback } : []));
  return feedback.length > 0 ? { feedback } : {};
}

export function refuseCrowd(values: readonly unknown[]): void {
  if (values.length > COURSE_LIMITS.answers)
    leaveOut(`It has more than ${COURSE_LIMITS.answers} answers or gaps. Split it.`);
}
