import type { Syllabus } from "../../../src/course/syllabus.ts";
import type { CommandOf } from "../../../src/protocol/commands.ts";
import { type Random, shuffled } from "../../../src/support/random.ts";

const NO_ANSWER = "?";
/** A wrong typed answer is that of one of the next few items, so that a class makes the same mistakes. */
const CONFUSED_ITEMS = 3;

/** A text that the course marks as `correct` says. The learner model decides only that; the server wants words. */
export function textFor(
  syllabus: Syllabus,
  quiz: Pick<CommandOf<"quiz">, "exercise" | "choices">,
  { item, correct }: { readonly item: number; readonly correct: boolean },
  random: Random,
): string {
  const { items } = syllabus.course;
  const exercise = syllabus.exercises(item).find(({ id }) => id === quiz.exercise);
  // The course has been edited since the run began.
  if (!exercise) return NO_ANSWER;
  const solution = (): string[] =>
    syllabus.explain(item, exercise, { correct: true, verdict: "right" }).split(/\n| → /);
  const confusions = (): string[] =>
    Array.from({ length: CONFUSED_ITEMS }, (_, step) => items[(item + step + 1) % items.length]!.answers[0]!);
  const candidates =
    correct && !quiz.choices
      ? [...items[item]!.answers, ...solution()]
      : shuffled(random, quiz.choices ?? confusions());
  return candidates.find((text) => syllabus.mark(item, exercise, text, []).correct === correct) ?? NO_ANSWER;
}
