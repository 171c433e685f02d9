import { fitLogistic, linearScore, type SparseFeatures } from "../../support/regression.ts";
import { logistic } from "../../support/statistics.ts";
import { ANSWER_PRIORS } from "../../support/tuning.ts";
import { quadraticFeatures, saturated } from "./count-features.ts";
import { actionValue, lspi, type Transition } from "./lspi.ts";
import {
  ACTIONS,
  type Features,
  isSameState,
  type MergedStep,
  successRate,
  type TeachOrQuizAction,
  type TeachOrQuizState,
  toTransition,
  withLesson,
  withQuiz,
} from "./steps.ts";

/** What LSPI is given. */
export interface Samples {
  readonly features: Features;
  readonly transitions: readonly Transition[];
  readonly ridge: number;
}

/** A step in which the count of its action went up by one and the other stayed. */
type CountedStep = MergedStep & { readonly next: TeachOrQuizState };

type StepOutcome = Pick<CountedStep, "state" | "action" | "next">;

const RIDGE = 0.001;

/**
 * Replaces the steps from each logged state by every outcome of both actions, weighted by its fitted probability.
 * A short log shows one action and one lucky or unlucky answer in each state, and LSPI would learn the luck.
 * Steps that end an episode, or change the counts in some other way, stay as logged.
 */
export function completeLog(log: readonly MergedStep[]): Samples {
  const counted = log.filter(isCounted);
  const rightChance = fitAnswers(counted);
  const features: Features = (state) => quadraticFeatures(state, rightChance(state));
  const rewardOf = fitRewards(counted);
  const transitions = log.filter((step) => !isCounted(step)).map((step) => toTransition(step, features));
  for (const { state, visits } of countVisits(counted)) {
    const add = (action: TeachOrQuizAction, next: TeachOrQuizState, chance: number): void => {
      const reward = rewardOf({ state, action, next });
      transitions.push(toTransition({ state, action, reward, next, repeats: visits * chance }, features));
    };
    add("teach", withLesson(state), 1);
    add("quiz", withQuiz(state, true), rightChance(state));
    add("quiz", withQuiz(state, false), 1 - rightChance(state));
  }
  return { features, transitions, ridge: RIDGE };
}

function isCounted(step: MergedStep): step is CountedStep {
  const { state, action, next } = step;
  if (!next) return false;
  const expected = action === "teach" ? withLesson(state) : withQuiz(state, next.correct > state.correct);
  return isSameState(next, expected);
}

function fitAnswers(steps: readonly CountedStep[]): (state: TeachOrQuizState) => number {
  const indexes = [...ANSWER_PRIORS.keys()];
  const featuresOf = ({ lessons, quizzes, correct }: TeachOrQuizState): SparseFeatures => ({
    indexes,
    values: [1, saturated(lessons) - 0.5, (correct - quizzes / 2) / (quizzes + 1)],
  });
  const cases = steps
    .filter((step) => step.action === "quiz")
    .map(({ state, next, repeats }) => ({ ...featuresOf(state), repeats, success: next.correct > state.correct }));
  const weights = fitLogistic(cases, ANSWER_PRIORS);
  return (state) => logistic(linearScore(weights, featuresOf(state)));
}

/** The log defines the reward, so it is learnt too. LSPI with no discount is least squares, one fit per action. */
function fitRewards(steps: readonly CountedStep[]): (outcome: StepOutcome) => number {
  const featuresOf = ({ state, next }: StepOutcome): number[] => [
    ...quadraticFeatures(state, next.correct - state.correct),
    successRate(next),
  ];
  const cases = steps.map((step) => toTransition({ ...step, next: undefined }, () => featuresOf(step)));
  const start = { lessons: 0, quizzes: 0, correct: 0 };
  const featureCount = featuresOf({ state: start, action: "teach", next: start }).length;
  const { weights } = lspi(cases, {
    features: featureCount,
    actions: ACTIONS.length,
    gamma: 0,
    ridge: RIDGE,
    iterationLimit: 1,
  });
  return (outcome) => actionValue(weights, featuresOf(outcome), ACTIONS.indexOf(outcome.action));
}

function countVisits(steps: readonly CountedStep[]): Iterable<{ state: TeachOrQuizState; visits: number }> {
  const counts = new Map<string, { state: TeachOrQuizState; visits: number }>();
  for (const { state, repeats } of steps) {
    const key = `${state.lessons} ${state.quizzes} ${state.correct}`;
    counts.set(key, { state, visits: (counts.get(key)?.visits ?? 0) + repeats });
  }
  return counts.values();
}
