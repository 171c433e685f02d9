import type { History } from "../knowledge/history.ts";
import type { Knowledge } from "../knowledge/knowledge.ts";
import { LONGEST_STAY, MOST_LESSONS_IN_A_ROW } from "../support/tuning.ts";
import type { Situation } from "./policy.ts";
/** Whether the learner has had so many steps in a row on this item that any built-in policy moves on. */
export function hasStayedTooLong({ learner }: Knowledge, history: History, { stepsHere }: Situation): boolean {
  return stepsHere >= LONGEST_STAY && history.at(-LONGEST_STAY)?.step === learner.steps - LONGEST_STAY;
}

export function isQuizDue({ learner }: Knowledge): boolean {
  return learner.lessonsInARow >= MOST_LESSONS_IN_A_ROW;
}
