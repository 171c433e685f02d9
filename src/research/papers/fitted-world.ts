import { Refusal } from "../../support/refusal.ts";
import { type Case, fitLogistic } from "../../support/regression.ts";
import { mean } from "../../support/statistics.ts";
import { Numbering } from "../logs/numbering.ts";
import type { LoggedStep } from "../logs/step.ts";
import type { TutoringLog } from "../logs/tutoring.ts";
import { answersOf, historiesOf } from "../logs/views.ts";
import type { ActivityWorld } from "./activity-world.ts";

export interface FittedWorld extends ActivityWorld {
  /** Whether an activity is one of the log's named ways to teach or, where it names none, one practice of a skill. */
  readonly activitiesAre: "lessons" | "skills";
  readonly names: readonly string[];
}

/** Only the most used are kept, since the rest have too few steps to be estimated. */
const ACTIVITY_LIMIT = 50;
const PRIOR = { mean: 0, variance: 1 };

/**
 * Fits Learning Factors Analysis (Cen, Koedinger and Junker 2006) to a log: the log-odds of a right answer is the
 * learner's ability, plus the skill's easiness, plus the effect λ of each earlier step on that skill.
 */
export function fitWorld(log: TutoringLog): FittedWorld {
  const lessonKinds = new Set(log.steps.filter((step) => step.correct === undefined).map((step) => step.kind));
  const byLesson = lessonKinds.size > 1;
  const activityOf = ({ skill, kind, correct }: LoggedStep): string | undefined =>
    byLesson ? (correct === undefined ? kind : undefined) : log.skills[skill];

  const weightNames = new Numbering();
  const effectIndex = (activity: string | undefined): number =>
    weightNames.of(activity === undefined ? "quiz" : `effect ${activity}`);
  const cases = historiesOf(log).flatMap((history, learner) => {
    const tallies = new Map<number, Map<number, number>>();
    return history.flatMap((step): Case[] => {
      const { skill } = step;
      const tally = tallies.get(skill) ?? new Map<number, number>();
      const constants = ["intercept", `learner ${learner}`, `skill ${skill}`].map((name) => weightNames.of(name));
      const before = { indexes: [...constants, ...tally.keys()], values: [1, 1, 1, ...tally.values()] };
      const effect = effectIndex(activityOf(step));
      tallies.set(skill, tally.set(effect, (tally.get(effect) ?? 0) + 1));
      return step.correct === undefined ? [] : [{ ...before, success: step.correct }];
    });
  });
  const weights = fitLogistic(cases, Array(weightNames.size).fill(PRIOR));
  const weightOf = (name: string): number => weights[weightNames.of(name)]!;

  const names = mostUsed(log.steps.flatMap((step) => activityOf(step) ?? []));
  if (names.length < 2 || answersOf(log.steps).length === 0) {
    throw new Refusal(
      "bad_log",
      "A bandit needs a log with answers, and with at least two activities or skills to choose from.",
    );
  }
  return {
    activitiesAre: byLesson ? "lessons" : "skills",
    names,
    intercept: weightOf("intercept") + mean(log.skills.map((_, skill) => weightOf(`skill ${skill}`))),
    effects: names.map((name) => weights[effectIndex(name)]!),
    abilities: Array.from({ length: log.learners }, (_, learner) => weightOf(`learner ${learner}`)),
  };
}

function mostUsed(uses: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const name of uses) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts.keys()].sort((first, second) => counts.get(second)! - counts.get(first)!).slice(0, ACTIVITY_LIMIT);
}
