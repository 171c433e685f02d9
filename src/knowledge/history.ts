import type { Answer } from "../policy/contract.ts";

/** One meeting of a learner with an item. Every kind has every field, which keeps the loops over them fast. */
export interface Contact {
  /** An aside is a lesson on another item that covers this one; a test is a quiz with no feedback. */
  readonly kind: "lesson" | "aside" | "quiz" | "test";
  /** How many lessons and quizzes the learner had had before, on any item. */
  readonly step: number;
  readonly time: number;
  /** How many contacts came before. */
  readonly practice: number;
  /** A lesson's activity, and how often the learner had had it for this item. */
  readonly activity: string;
  readonly repeats: number;
  readonly choices: number;
  readonly echo: boolean;
  readonly correct: boolean;
  /** Answers on this item so far, this one included. */
  readonly answers: number;
  /** Unaided right answers on this item so far, this one included. */
  readonly recalls: number;
}

/** A learner's contacts with one item, oldest first. */
export type History = readonly Contact[];

export interface Moment {
  readonly step: number;
  readonly time: number;
}

const MOST_REPEATS = 3;
const MOST_PRACTICE = 5;

export function practiceIn(history: History): number {
  return Math.min(history.length, MOST_PRACTICE);
}

export function isAnswer({ kind }: Contact): boolean {
  return kind === "quiz" || kind === "test";
}

export function isRight({ correct }: Contact): boolean {
  return correct;
}

/** How many contacts have come since the last that `matches`; all of them if none does. */
export function countSince(history: History, matches: (contact: Contact) => boolean): number {
  let count = 0;
  while (count < history.length && !matches(history[history.length - 1 - count]!)) count++;
  return count;
}

export function repeatsOf(history: History, activity: string): number {
  let repeats = 0;
  for (const contact of history) if (contact.activity === activity) repeats++;
  return Math.min(repeats, MOST_REPEATS);
}

/** With no activity, an aside. */
export function lessonContact(history: History, { step, time }: Moment, activity?: string): Contact {
  return {
    kind: activity === undefined ? "aside" : "lesson",
    step,
    time,
    practice: practiceIn(history),
    activity: activity ?? "",
    repeats: activity === undefined ? 0 : repeatsOf(history, activity),
    choices: 0,
    echo: false,
    correct: false,
    answers: history.at(-1)?.answers ?? 0,
    recalls: history.at(-1)?.recalls ?? 0,
  };
}

export function answerContact(
  history: History,
  { step, time }: Moment,
  answer: Pick<Answer, "choices" | "echo" | "correct" | "explained">,
): Contact {
  const { choices, echo, correct, explained } = answer;
  const recalls = (history.at(-1)?.recalls ?? 0) + Number(correct && !echo);
  const answers = (history.at(-1)?.answers ?? 0) + 1;
  const kind = explained ? "quiz" : "test";
  return {
    kind,
    step,
    time,
    practice: practiceIn(history),
    activity: "",
    repeats: 0,
    choices,
    echo,
    correct,
    answers,
    recalls,
  };
}
