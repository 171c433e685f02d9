import { z } from "zod";
import { Refusal } from "../../support/refusal.ts";
import { validated } from "../../support/validated.ts";
import type { Transition } from "./lspi.ts";

/** In this order, ties go to the quiz. */
export const ACTIONS = ["quiz", "teach"] as const;
export type TeachOrQuizAction = (typeof ACTIONS)[number];

/** What a learner has had of one item so far. */
export interface TeachOrQuizState {
  readonly lessons: number;
  readonly quizzes: number;
  readonly correct: number;
}

export interface TeachOrQuizStep {
  readonly state: TeachOrQuizState;
  readonly action: TeachOrQuizAction;
  readonly reward: number;
  /** Give it even on a learner's last logged step. Without it, nothing more can be earned after this step. */
  readonly next?: TeachOrQuizState | null | undefined;
}

/** Steps that differ in their reward at most. LSTD is linear in the reward, so their mean serves for all. */
export interface MergedStep extends TeachOrQuizStep {
  readonly repeats: number;
}

export type Features = (state: TeachOrQuizState) => number[];

/** Far above any real reward, and low enough that sums of them stay finite. */
const REWARD_LIMIT = 1e12;
const count = z.int().min(0);

export const stateSchema = z
  .object({ lessons: count, quizzes: count, correct: count })
  .refine((state) => state.correct <= state.quizzes, { path: ["correct"], error: "cannot exceed quizzes" });

const stepSchema = z.object({
  state: stateSchema,
  action: z.enum(ACTIONS),
  reward: z.number().min(-REWARD_LIMIT).max(REWARD_LIMIT),
  next: stateSchema.nullish(),
});

export function withLesson({ lessons, quizzes, correct }: TeachOrQuizState): TeachOrQuizState {
  return { lessons: lessons + 1, quizzes, correct };
}

export function withQuiz({ lessons, quizzes, correct }: TeachOrQuizState, right: boolean): TeachOrQuizState {
  return { lessons, quizzes: quizzes + 1, correct: correct + Number(right) };
}

/** 0 before the first quiz. */
export function successRate({ quizzes, correct }: TeachOrQuizState): number {
  return quizzes === 0 ? 0 : correct / quizzes;
}

/** Checks a log and merges its like steps. Counts take few values, so a million steps become a few thousand. */
export function mergeSteps(log: readonly TeachOrQuizStep[]): MergedStep[] {
  if (!Array.isArray(log)) throw new Refusal("bad_log", "log: give an array of { state, action, reward, next }.");
  const buckets = new Map<number, { step: TeachOrQuizStep; total: number; repeats: number }[]>();
  for (let index = 0; index < log.length; index++) {
    const step = log[index];
    const hash = step?.state && (Math.imul(hashOf(step.state), 0x9e3779b1) + (step.next ? hashOf(step.next) : 0)) >> 2;
    const bucket = buckets.get(hash) ?? [];
    const like = bucket.find((each) => isLike(each.step, step));
    // A step like one that passed the schema needs only its reward checked.
    if (like && typeof step.reward === "number" && Math.abs(step.reward) <= REWARD_LIMIT) {
      like.total += step.reward;
      like.repeats++;
    } else {
      buckets.set(hash, [
        ...bucket,
        { step: validated(stepSchema, step, "bad_log", ["log", index]), total: step.reward, repeats: 1 },
      ]);
    }
  }
  return [...buckets.values()]
    .flat()
    .map(({ step, total, repeats }) => ({ ...step, reward: total / repeats, repeats }));
}

/** LSTD's sums are of products of two terms, so each term takes the root of the step's weight. */
export function toTransition(step: MergedStep, features: Features): Transition {
  const root = Math.sqrt(step.repeats);
  const scaled = (state: TeachOrQuizState): number[] => features(state).map((value) => root * value);
  return {
    features: scaled(step.state),
    action: ACTIONS.indexOf(step.action),
    reward: root * step.reward,
    next: step.next ? scaled(step.next) : undefined,
  };
}

export function isSameState(first: TeachOrQuizState, second: TeachOrQuizState): boolean {
  return first.lessons === second.lessons && first.quizzes === second.quizzes && first.correct === second.correct;
}

function isLike(first: TeachOrQuizStep, second: TeachOrQuizStep): boolean {
  const sameNext = first.next && second.next ? isSameState(first.next, second.next) : first.next === second.next;
  return first.action === second.action && isSameState(first.state, second.state) && sameNext;
}

function hashOf({ lessons, quizzes, correct }: TeachOrQuizState): number {
  return Math.imul(Math.imul(lessons, 0x85ebca6b) + quizzes, 0xc2b2ae35) + 4 * correct;
}
