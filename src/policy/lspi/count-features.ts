import { LESSON_CENTRES, LESSON_SPREAD, RATE_CENTRES, RATE_SPREAD } from "../../support/tuning.ts";
import { successRate, type TeachOrQuizState } from "./steps.ts";

/** The paper's state as it is: the success rate and the count of lessons. */
export function linearFeatures(state: TeachOrQuizState): number[] {
  return [1, successRate(state), state.lessons];
}

/** A constant and a 3 × 3 grid of Gaussians over the paper's state. */
export function radialFeatures(state: TeachOrQuizState): number[] {
  const lessons = Math.min(state.lessons, LESSON_CENTRES.at(-1)!);
  const byRate = RATE_CENTRES.map((centre) => bell((successRate(state) - centre) / RATE_SPREAD));
  const byLessons = LESSON_CENTRES.map((centre) => bell((lessons - centre) / LESSON_SPREAD));
  return [1].concat(...byRate.map((first) => byLessons.map((second) => first * second)));
}

/** The paper's state is not Markov: how far one answer moves the rate depends on the count of quizzes. */
export function countFeatures({ lessons, quizzes, correct }: TeachOrQuizState): number[] {
  const taught = saturated(lessons);
  const asked = saturated(quizzes);
  const belief = (correct + taught) / (quizzes + 1);
  return [1, taught, asked, belief, asked * belief, asked * taught];
}

/** Every product of two among 1, the three counts squeezed into [0, 1], and the chance of a right answer. */
export function quadraticFeatures({ lessons, quizzes, correct }: TeachOrQuizState, rightChance: number): number[] {
  const asked = saturated(quizzes);
  const right = asked * successRate({ lessons, quizzes, correct });
  const terms = [1, saturated(lessons), right, asked - right, rightChance];
  const products: number[] = [];
  for (let first = 0; first < terms.length; first++) {
    for (let second = first; second < terms.length; second++) products.push(terms[first]! * terms[second]!);
  }
  return products;
}

/** From 0 towards 1, and halfway at 3, so that a state beyond the log's range still has features within it. */
export function saturated(count: number): number {
  return count / (count + 3);
}

function bell(deviations: number): number {
  return Math.exp(-(deviations ** 2) / 2);
}
