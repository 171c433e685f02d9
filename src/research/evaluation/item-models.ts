import { type Case, fitLogistic, linearScore } from "../../support/regression.ts";
import { logistic, mean } from "../../support/statistics.ts";
import { answersOf, type LearnerSteps, type Unit } from "../logs/views.ts";

/** For each answer of a learner, the chance that it is right, judged from the steps before it alone. */
export type Predictor = (history: LearnerSteps) => number[];

const AVERAGE_PRIOR_ANSWERS = 4;
/** Of a unit's own easiness, and of its own rates for right answers, wrong answers and lessons. */
const UNIT_VARIANCES = [1, 0.05, 0.05, 0.05];
const SHARED_VARIANCE = 9;

/** Each item's share of right answers, pulled towards the overall share where it has few. */
export function fitItemAverages(training: readonly LearnerSteps[]): Predictor {
  const answers = training.flatMap(answersOf);
  const overall = mean([0, 1, ...answers.map((step) => Number(step.correct))]);
  const unseen = { right: AVERAGE_PRIOR_ANSWERS * overall, asked: AVERAGE_PRIOR_ANSWERS };
  const counts: (typeof unseen)[] = [];
  for (const { item, correct } of answers) {
    const { right, asked } = counts[item] ?? unseen;
    counts[item] = { right: right + Number(correct), asked: asked + 1 };
  }
  return (history) =>
    answersOf(history).map(({ item }) => (counts[item] ?? unseen).right / (counts[item] ?? unseen).asked);
}

/**
 * Performance Factors Analysis (Pavlik, Cen and Koedinger 2009): the log-odds is a unit's easiness plus its rates
 * times the earlier right and wrong answers. Two additions only help it: lessons are counted too, and each weight
 * is a shared one plus the unit's own.
 */
export function fitPfa(training: readonly LearnerSteps[], level: Unit, unitCount: number): Predictor {
  const size = UNIT_VARIANCES.length;
  const casesOf = (history: LearnerSteps): Case[] => {
    const tallies = new Map<number, number[]>();
    return history.flatMap(({ [level]: unit, correct }) => {
      const tally = tallies.get(unit) ?? [1, 0, 0, 0];
      const counted = correct === undefined ? 3 : correct ? 1 : 2;
      tallies.set(unit, tally.with(counted, tally[counted]! + 1));
      if (correct === undefined) return [];
      const indexes = [...tally.keys(), ...tally.map((_, factor) => (unit + 1) * size + factor)];
      return { indexes, values: [...tally, ...tally], success: correct };
    });
  };
  const priors = Array.from({ length: (unitCount + 1) * size }, (_, index) => ({
    mean: 0,
    variance: index < size ? SHARED_VARIANCE : UNIT_VARIANCES[index % size]!,
  }));
  const weights = fitLogistic(training.flatMap(casesOf), priors);
  return (history) => casesOf(history).map((each) => logistic(linearScore(weights, each)));
}
