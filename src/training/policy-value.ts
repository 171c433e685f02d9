import type { CourseVersion } from "../course/syllabus.ts";
import { syllabusOf } from "../course/syllabus.ts";
import type { Episode, FittedModel, LearnerLog } from "../knowledge/episodes.ts";
import { isAnswer } from "../knowledge/history.ts";
import { chanceKnown, chanceOfRight, learnt, modelOf, observed } from "../knowledge/model.ts";
import { gainOf, loggedStates, surplus } from "../policy/default/features.ts";
import { priceOf } from "../policy/default/pace.ts";
import type { Policies } from "../policy/policy.ts";
import type { StoredPolicy } from "../policy/stored.ts";
import { startingPolicy } from "../policy/stored.ts";
import type { Command } from "../protocol/commands.ts";
import { sum } from "../support/statistics.ts";
import { LARGEST_WEIGHT, LONGEST_ROLLOUT } from "../support/tuning.ts";
import { decide } from "../tutor/decide.ts";
import type { Act } from "../tutor/facts.ts";
import type { Given } from "../tutor/input.ts";
import type { ServingPolicy } from "../tutor/state.ts";
import { newLearner } from "../tutor/state.ts";
import { newClassroom } from "./input.ts";
import { ModelledLearner } from "./modelled-learner.ts";
import type { Visitor } from "./visit.ts";
import { playVisit } from "./visit.ts";

/** A held-out learner, with a model that was fitted without them. */
export interface Trial {
  readonly course: CourseVersion;
  readonly policies: Policies;
  readonly fitted: FittedModel;
  readonly learner: LearnerLog;
  readonly ability: number;
  readonly seed: number;
}

/** In items learnt per 100 steps. */
export interface PolicyValue {
  /** What the model alone expects. */
  readonly direct: number;
  /** What the learner's real answers add to that. */
  readonly correction: number;
  /** The share of the policy's steps that are quizzes. */
  readonly quizShare: number;
  /** The importance weight of each of those answers. */
  readonly weights: readonly number[];
}

/** The doubly robust estimate (Jiang and Li 2016) of what a version would have taught one learner. */
export function estimateValue(trial: Trial, serving: ServingPolicy): PolicyValue {
  const { learner } = trial;
  const steps = Math.min(learner.steps, LONGEST_ROLLOUT);
  const simulated = new ModelledLearner(trial);
  rollOut(trial, serving, simulated, steps);
  const residuals = [...learner.episodes.values()].flatMap((episode) =>
    residualsOf(trial, serving.policy, episode, priceOf(simulated.pace)),
  );
  return {
    direct: (100 * simulated.kept()) / steps,
    correction: (100 * sum(residuals.map(({ weight, error }) => weight * error))) / learner.steps,
    quizShare: simulated.quizzes / steps,
    weights: residuals.map(({ weight }) => weight),
  };
}

/** The tutor itself serves the learner, in a class of their own that learns nothing from them. */
function rollOut({ course, policies, seed }: Trial, serving: ServingPolicy, visitor: Visitor, steps: number): void {
  const classroom = {
    ...newClassroom(course.course, startingPolicy(serving.policy.name), seed, policies),
    course,
    live: serving,
  };
  let learner = newLearner(1);
  const send = (act: Act, given?: Given): readonly Command[] => {
    const { state, commands } = decide(
      { classroom, learner },
      { seq: learner.events + 2, time: 0, act, given },
      policies,
    );
    learner = state.learner;
    return commands;
  };
  playVisit(send, visitor, steps);
}

/**
 * For each real answer: how much better off it showed the learner to be than the model expected, and how much
 * likelier the policy was than the log's to give the lessons and quizzes that led to it.
 */
function residualsOf(
  { course, policies, fitted, ability }: Trial,
  { name, weights }: StoredPolicy,
  episode: Episode,
  price: number,
): { weight: number; error: number }[] {
  const model = modelOf(fitted.rates);
  const { teachChance } = policies.get(name)!;
  if (!teachChance) return [];
  const states = loggedStates(fitted, syllabusOf(course), ability, episode);
  const residuals: { weight: number; error: number }[] = [];
  let ratio = 1;
  for (const [index, contact] of episode.history.entries()) {
    const state = { ...states[index]!, price };
    const probability = episode.probabilities[index]!;
    // A rule of good company left no choice, and would bind any policy alike.
    if (probability < 1) {
      const chance = teachChance(weights, model, state, episode.history.slice(0, index));
      ratio *= (isAnswer(contact) ? 1 - chance : chance) / probability;
    }
    if (!isAnswer(contact)) continue;
    const odds = Math.max(state.lessonOdds, state.quizOdds);
    const worth = (correct: boolean): number => {
      const after = learnt(model, observed(model, state.belief, contact, correct), state.quizOdds);
      return chanceKnown(after) + surplus(after, gainOf(model, after, odds), price);
    };
    const surprise = Number(contact.correct) - chanceOfRight(model, chanceKnown(state.belief), contact);
    residuals.push({ weight: Math.min(ratio, LARGEST_WEIGHT), error: surprise * (worth(true) - worth(false)) });
  }
  return residuals;
}
