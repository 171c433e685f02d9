import { lines } from "../course/generate/subject.ts";
import type { GamePhrases } from "../locales/index.ts";
import { LOCALES } from "../locales/index.ts";
import type { Sitting, State } from "./state.ts";
import { answeredIn } from "./state.ts";

/** What a learner may see of a set test, once it has ended. */
export interface ToldResult {
  readonly test: number;
  readonly time: number;
  readonly text: string;
}

export function resultInWords(
  phrases: GamePhrases,
  correct: number,
  answered: number,
  asked: number,
  solutions: readonly string[],
): string {
  return lines(
    phrases.testOver(correct, asked),
    answered < asked && phrases.unanswered(asked - answered),
    solutions.length > 0 && phrases.toReview,
    ...solutions,
  );
}

/** Undefined while the test is open. */
export function resultOf({ classroom }: State, sitting: Sitting): ToldResult | undefined {
  const test = classroom.endedTests.findLast(({ id }) => id === sitting.id);
  if (!test) return undefined;
  const { correct, missed, position, slots } = sitting;
  const solutions = [...missed, ...slots.slice(position)].flatMap((slot) => test.solutions[slot] ?? []);
  const phrases = LOCALES[classroom.course.course.phrases].game;
  const text = resultInWords(phrases, correct, answeredIn(sitting), slots.length, solutions);
  return { test: test.id, time: test.startedAt, text };
}

/** Latest first. */
export function resultsOf(state: State): ToldResult[] {
  return sittingsOf(state)
    .flatMap((sitting) => resultOf(state, sitting) ?? [])
    .reverse();
}

export function hasUntoldResult(state: State): boolean {
  return sittingsOf(state).some((sitting) => !sitting.told && resultOf(state, sitting) !== undefined);
}

/** Earliest first, the one in progress included. */
export function sittingsOf({ learner: { test, testsTaken } }: Pick<State, "learner">): readonly Sitting[] {
  return test ? [...testsTaken, test] : testsTaken;
}
