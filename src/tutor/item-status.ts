import { historyAt } from "../knowledge/beliefs.ts";
import { totalsOf } from "../knowledge/history.ts";
import { hasBit } from "../support/bit-set.ts";
import type { Learner } from "./state.ts";

export type ItemStatus = "new" | "taught" | "struggling" | "learning" | "mastered";

/** How a learner stands with one item. Struggling is two answers or more, most of them wrong. */
export function statusOfItem(learner: Learner, slot: number): ItemStatus {
  if (hasBit(learner.badges, slot)) return "mastered";
  const { lessons, answers, rights } = totalsOf(historyAt(learner.beliefs, slot));
  if (answers === 0) return lessons > 0 ? "taught" : "new";
  return answers >= 2 && rights < answers / 2 ? "struggling" : "learning";
}
