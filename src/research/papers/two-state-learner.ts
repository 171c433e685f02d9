import {
  successRate,
  type TeachOrQuizState,
  type TeachOrQuizStep,
  withLesson,
  withQuiz,
} from "../../policy/lspi/steps.ts";
import type { Random } from "../../support/random.ts";

/** A simulated learner of one item, by Bayesian knowledge tracing. Each field is a probability. */
export interface TwoStateLearner {
  readonly knownAtFirst: number;
  /** From one lesson. A quiz teaches nothing. */
  readonly learns: number;
  readonly guess: number;
  readonly slip: number;
}

export const GAMMA = 0.9;
const EPISODE_STEPS = 20;
/** Values count this many steps; 0.9⁵⁰ of the total, half a percent, lies beyond. */
const HORIZON = 50;
const BELIEF_INTERVALS = 200;
const START: TeachOrQuizState = { lessons: 0, quizzes: 0, correct: 0 };

/** `size` steps of a tutor that tosses a coin. The reward is the success rate so far after a quiz, else 0. */
export function logRandomTutor(learner: TwoStateLearner, size: number, random: Random): TeachOrQuizStep[] {
  const log: TeachOrQuizStep[] = [];
  while (log.length < size) {
    let state = START;
    let known = random() < learner.knownAtFirst;
    for (let step = 0; step < EPISODE_STEPS && log.length < size; step++) {
      const action = random() < 0.5 ? "teach" : "quiz";
      if (action === "teach") known ||= random() < learner.learns;
      const next =
        action === "teach" ? withLesson(state) : withQuiz(state, random() < successChance(learner, Number(known)));
      log.push({ state, action, reward: action === "quiz" ? successRate(next) : 0, next });
      state = next;
    }
  }
  return log;
}

/** The chance of being in a state, split by whether the item is known. */
interface Mass {
  readonly state: TeachOrQuizState;
  known: number;
  unknown: number;
}

/** The exact discounted return of a policy, given as its probability of teaching in each state. */
export function policyValue(learner: TwoStateLearner, teaches: (state: TeachOrQuizState) => number): number {
  let masses: Mass[] = [{ state: START, known: learner.knownAtFirst, unknown: 1 - learner.knownAtFirst }];
  let value = 0;
  for (let step = 0; step < HORIZON; step++) {
    const reached = new Map<number, Mass>();
    const reach = (state: TeachOrQuizState, share: number, known: number, unknown: number): void => {
      if (share === 0) return;
      const key = state.quizzes * (HORIZON + 1) + state.correct;
      const mass = reached.get(key) ?? { state, known: 0, unknown: 0 };
      mass.known += share * known;
      mass.unknown += share * unknown;
      reached.set(key, mass);
    };
    for (const { state, known, unknown } of masses) {
      const teach = teaches(state);
      const right = known * (1 - learner.slip) + unknown * learner.guess;
      value += (GAMMA ** step * (1 - teach) * (state.correct * (known + unknown) + right)) / (state.quizzes + 1);
      reach(withLesson(state), teach, known + unknown * learner.learns, unknown * (1 - learner.learns));
      reach(withQuiz(state, true), 1 - teach, known * (1 - learner.slip), unknown * learner.guess);
      reach(withQuiz(state, false), 1 - teach, known * learner.slip, unknown * (1 - learner.guess));
    }
    masses = [...reached.values()];
  }
  return value;
}

/**
 * The best return of any policy that sees the answers, by backward induction over (quizzes, correct, belief).
 * The value is convex in the belief, so interpolating it on a grid can only overstate the optimum.
 */
export function optimalValue(learner: TwoStateLearner): number {
  const grid = Array.from({ length: BELIEF_INTERVALS + 1 }, (_, index) => index / BELIEF_INTERVALS);
  const everyCount = (steps: number, values: (quizzes: number, correct: number) => number[]): number[][][] =>
    Array.from({ length: steps + 1 }, (_, quizzes) =>
      Array.from({ length: quizzes + 1 }, (_, correct) => values(quizzes, correct)),
    );
  let later = everyCount(HORIZON, () => grid.map(() => 0));
  for (let step = HORIZON - 1; step >= 0; step--) {
    later = everyCount(step, (quizzes, correct) =>
      grid.map((known) => {
        const right = successChance(learner, known);
        const taught = interpolate(later[quizzes]![correct]!, known + (1 - known) * learner.learns);
        const afterRight = interpolate(later[quizzes + 1]![correct + 1]!, (known * (1 - learner.slip)) / right);
        const afterWrong = interpolate(later[quizzes + 1]![correct]!, (known * learner.slip) / (1 - right));
        const quizzed = right * afterRight + (1 - right) * afterWrong;
        return Math.max(GAMMA * taught, (correct + right) / (quizzes + 1) + GAMMA * quizzed);
      }),
    );
  }
  return interpolate(later[0]![0]!, learner.knownAtFirst);
}

function successChance(learner: TwoStateLearner, known: number): number {
  return known * (1 - learner.slip) + (1 - known) * learner.guess;
}

function interpolate(values: readonly number[], known: number): number {
  const position = known * BELIEF_INTERVALS;
  const below = Math.min(Math.floor(position), BELIEF_INTERVALS - 1);
  return values[below]! + (position - below) * (values[below + 1]! - values[below]!);
}
