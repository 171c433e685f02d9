import { recordOf } from "./score.ts";
import type { Learner } from "./state.ts";

export type ItemStatus = "new" | "taught" | "struggling" | "learning" | "mastered";

/** How a learner stands with one item. Struggling is two answers or more, most of them wrong. */
export function statusOfItem(learner: Learner, slot: number): ItemStatus {
  const { lessons, answers, correct, mastered } = recordOf(learner, slot);
  if (mastered) return "mastered";
  if (answers === 0) return lessons > 0 ? "taught" : "new";
  return answers >= 2 && correct < answers / 2 ? "struggling" : "learning";
}
