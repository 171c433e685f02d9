import { type History, isAnswer, isRight } from "../../knowledge/history.ts";
import { historyOf, knownProbability, type Mind } from "../../knowledge/learner-model.ts";
import type { Random } from "../../support/random.ts";
import type { Action, Situation } from "../contract.ts";
import { positionAfter } from "../default/search.ts";
import { radialFeatures } from "../lspi/count-features.ts";
import { greedyAction } from "../lspi/lspi.ts";
import { ACTIONS, type TeachOrQuizState } from "../lspi/steps.ts";
import { hasStayedTooLong, type Intent, MOST_LESSONS_IN_A_ROW, rounded } from "../moves.ts";
import type { Policy } from "../policy.ts";

export const TWO_NUMBER_FEATURES = radialFeatures(countsOf([])).length;

export function countsOf(history: History): TeachOrQuizState {
  return {
    lessons: history.filter(({ kind }) => kind === "lesson").length,
    quizzes: history.filter(isAnswer).length,
    correct: history.filter(isRight).length,
  };
}

/** The two-number policy tosses a coin until it is fitted, as the paper's logs did. */
export function baselineTeachChance({ name, weights }: Policy, history: History): number {
  if (name === "alternate") return Number(history.at(-1)?.kind !== "lesson");
  return weights ? Number(ACTIONS[greedyAction(weights, radialFeatures(countsOf(history)))] === "teach") : 0.5;
}

/** Neither paper moves between items, so these take them in order and leave each after a right answer. */
export function planBaseline(mind: Mind, situation: Situation, random: Random): Intent[] {
  const { scope, station, current, time } = situation;
  const intent = (item: number, action: Action, probability: number, rule: string = mind.policy.name): Intent => {
    const state = { known: rounded(knownProbability(mind, item, time)) };
    return { item, action, probability, reasons: { rule, state, values: {}, exploring: false } };
  };
  const work = (item: number): Intent => {
    if (mind.learner.lessonsInARow >= MOST_LESSONS_IN_A_ROW) return intent(item, "quiz", 1, "lesson-limit");
    const chance = baselineTeachChance(mind.policy, historyOf(mind, item));
    return random() < chance ? intent(item, "teach", chance) : intent(item, "quiz", 1 - chance);
  };
  const next = scope[positionAfter(scope, current ?? mind.learner.cursor) % scope.length]!;
  if (current === undefined) return [work(next)];
  const last = historyOf(mind, current).at(-1);
  const isOver = last && isAnswer(last) && (last.correct || hasStayedTooLong(mind, current, situation));
  if (!isOver) return [work(current)];
  const leaving = intent(current, "move_on", 1);
  return station || next === current ? [leaving] : [leaving, work(next)];
}
