import { MOST_PRACTICE, MOST_REPEATS } from "../support/tuning.ts";

/** One meeting of a learner with an item. Every kind has every field, which keeps the loops over them fast. */
export interface Contact extends ItemTotals {
  /** An aside is a lesson on another item that covers this one; a test is a quiz with no feedback. */
  readonly kind: "lesson" | "aside" | "quiz" | "test";
  /** How many lessons and quizzes the learner had had before, on any item. */
  readonly step: number;
  readonly time: number;
  /** How many contacts came before, up to `MOST_PRACTICE`. */
  readonly practice: number;
  /** A lesson's activity, and how often the learner had had it for this item. */
  readonly activity: string;
  readonly repeats: number;
  readonly choices: number;
  readonly echo: boolean;
  readonly correct: boolean;
}

/** Counts for one learner and item. A contact's include itself. */
export interface ItemTotals {
  readonly lessons: number;
  readonly answers: number;
  readonly rights: number;
  /** Right answers that were no echo. */
  readonly recalls: number;
}

export const NO_TOTALS: ItemTotals = { lessons: 0, answers: 0, rights: 0, recalls: 0 };

/** A lesson was shown. Items are named by slot. */
export interface Lesson {
  readonly slot: number;
  readonly activity: string;
  /** The other items that the activity teaches. */
  readonly alsoTeaches?: readonly number[];
}

/** An answer was marked. */
export interface Answer {
  readonly slot: number;
  /** How many choices were offered; 0 when the answer was typed. */
  readonly choices: number;
  readonly correct: boolean;
  /** The solution had only just been shown, by a lesson or by feedback, so a right answer proves little. */
  readonly echo: boolean;
  /** False in a test, where the solution is not shown afterwards and so teaches nothing. */
  readonly explained: boolean;
}

/** A learner's contacts with one item, oldest first. */
export type History = readonly Contact[];

export interface Moment {
  readonly step: number;
  readonly time: number;
}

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

export function totalsOf(history: History): ItemTotals {
  return history[history.length - 1] ?? NO_TOTALS;
}

/** With no activity, an aside. */
export function lessonContact(history: History, { step, time }: Moment, activity?: string): Contact {
  const { lessons, answers, rights, recalls } = totalsOf(history);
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
    lessons: lessons + Number(activity !== undefined),
    answers,
    rights,
    recalls,
  };
}

export function answerContact(history: History, { step, time }: Moment, answer: Omit<Answer, "slot">): Contact {
  const { choices, echo, correct, explained } = answer;
  const { lessons, answers, rights, recalls } = totalsOf(history);
  return {
    kind: explained ? "quiz" : "test",
    step,
    time,
    practice: practiceIn(history),
    activity: "",
    repeats: 0,
    choices,
    echo,
    correct,
    lessons,
    answers: answers + 1,
    rights: rights + Number(correct),
    recalls: recalls + Number(correct && !echo),
  };
}
