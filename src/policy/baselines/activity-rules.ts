import { findEffect, itemEffects } from "../../knowledge/effects.ts";
import type { Knowledge } from "../../knowledge/knowledge.ts";
import { sum } from "../../support/statistics.ts";
import { EPSILON_LESSONS } from "../../support/tuning.ts";
import { greedyProbabilities, paperBonus } from "../bandit/ucb.ts";
import { activityEffects, lessonsGiven } from "../default/activity.ts";
import { DEFAULT_POLICY } from "../default/policy.ts";
import type { ActivityRating, Policy } from "../policy.ts";
// Faucon and Dillenbourg's ways to choose an activity, under the default's sequencing.

export const EQUATION_3: Policy<readonly number[]> = {
  ...DEFAULT_POLICY,
  name: "eq3",
  summary: "The bandit paper’s rule",
  /** The success rate on the next quiz, plus the paper's bonus. Counts start at 1, with half a success. */
  rateActivities({ knowledge: { syllabus, shared } }, item) {
    const { activities } = itemEffects(shared, syllabus.slots[item]!);
    const total = 1 + sum(activities.map(({ uses }) => uses));
    const scores = syllabus.activities(item).map(({ id }) => {
      const { uses = 0, passes = 0 } = findEffect(activities, id) ?? {};
      return { id, estimate: (passes + 0.5) / (uses + 1), bonus: paperBonus(total, uses + 1) };
    });
    return { scores, probabilities: greedyProbabilities(scores.map((score) => score.estimate + score.bonus)) };
  },
};

export const EPSILON: Policy<readonly number[]> = {
  ...DEFAULT_POLICY,
  name: "epsilon",
  summary: "Epsilon-greedy activities",
  rateActivities: ({ knowledge }, item) =>
    rateByEstimate(knowledge, item, lessonsGiven(knowledge.shared) >= EPSILON_LESSONS),
};

/** The best estimate, or else every activity alike. */
export function rateByEstimate(knowledge: Knowledge, item: number, isGreedy: boolean): ActivityRating {
  const scores = activityEffects(knowledge, item).map(({ id, mean }) => ({ id, estimate: mean, bonus: 0 }));
  return { scores, probabilities: greedyProbabilities(scores.map(({ estimate }) => (isGreedy ? estimate : 0))) };
}
