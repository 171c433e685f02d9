import { historyOf, type Mind } from "../knowledge/learner-model.ts";
import type { Random } from "../support/random.ts";
import type { Action, Move, Reasons, Situation } from "./contract.ts";
import { chooseActivity } from "./default/activity.ts";
import { chooseExercise } from "./default/exercise.ts";

export const MOST_LESSONS_IN_A_ROW = 3;
/** Lessons and quizzes on one item before the tutor has to move on. */
const LONGEST_STAY = 4;

/** An action that has been drawn, before its activity or exercise has. */
export interface Intent {
  readonly item: number;
  readonly action: Action;
  readonly probability: number;
  readonly reasons: Reasons;
}

/** Reasons are logged with every decision, so they are kept short. Adding 0 turns −0, which JSON lacks, into 0. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000 + 0;
}

export function hasStayedTooLong(mind: Mind, item: number, { stepsHere }: Situation): boolean {
  const step = historyOf(mind, item).at(-LONGEST_STAY)?.step;
  return stepsHere >= LONGEST_STAY && step === mind.learner.steps - LONGEST_STAY;
}

export function moveOf(mind: Mind, intent: Intent, situation: Situation, random: Random): Move {
  const { item, action, probability, reasons } = intent;
  if (action === "move_on") return intent;
  if (action === "quiz") {
    const standing = { known: reasons.state.known!, recalls: historyOf(mind, item).at(-1)?.recalls ?? 0 };
    const exercise = chooseExercise(mind.curriculum.material.exercises(item), standing, situation, random);
    return { item, action, probability, exercise, reasons };
  }
  const { id: activity, probability: activityProbability, scores } = chooseActivity(mind, item, random);
  const activities = scores.map(({ id, estimate, bonus }) => ({
    id,
    estimate: rounded(estimate),
    bonus: rounded(bonus),
  }));
  return { item, action, probability, activity, activityProbability, reasons: { ...reasons, activities } };
}
