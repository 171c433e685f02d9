import { effectOf, itemEffects, traceOf } from "../knowledge/effects.ts";
import type { Knowledge } from "../knowledge/fit.ts";
import { type History, isAnswer } from "../knowledge/history.ts";
import {
  afterAnswer,
  afterLesson,
  type ClassBeliefs,
  historyOf,
  type Mind,
  NEW_LEARNER_BELIEFS,
} from "../knowledge/learner-model.ts";
import {
  type Belief,
  chanceOfRight,
  learningOdds,
  learnt,
  type Model,
  masteryOf,
  modelOf,
  observed,
} from "../knowledge/model.ts";
import { follow } from "../knowledge/tracing.ts";
import { baselineTeachChance } from "../policy/baselines/in-order.ts";
import type { Curriculum } from "../policy/contract.ts";
import { gainOf, type State, surplus, valuesOf } from "../policy/default/features.ts";
import { chooseMoves } from "../policy/default/sequence.ts";
import { priceOf, teachChance } from "../policy/default/values.ts";
import { isBaseline, type Policy } from "../policy/policy.ts";
import { createRandom, type Random } from "../support/random.ts";
import { sum } from "../support/statistics.ts";
import { type Episode, entry, type LearnerLog } from "./log.ts";
import { statesOf } from "./replay.ts";

/** A policy with the class beliefs that it would serve from. */
export interface Contender {
  readonly policy: Policy;
  readonly shared: ClassBeliefs;
}

/** A held-out learner, with a model that was fitted without them. */
export interface Trial {
  readonly curriculum: Curriculum;
  /** The items that the class has met. */
  readonly scope: readonly number[];
  readonly knowledge: Knowledge;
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

const LONGEST_ROLLOUT = 300;
const LARGEST_WEIGHT = 5;

/** The doubly robust estimate (Jiang and Li 2016) of what a policy would have taught one learner. */
export function estimateValue(trial: Trial, contender: Contender): PolicyValue {
  const { learner } = trial;
  const steps = Math.min(learner.steps, LONGEST_ROLLOUT);
  const { taught, quizzes, price } = rollOut(trial, contender, steps);
  const residuals = [...learner.episodes.values()].flatMap((episode) =>
    residualsOf(trial, contender.policy, episode, price),
  );
  return {
    direct: (100 * taught) / steps,
    correction: (100 * sum(residuals.map(({ weight, error }) => weight * error))) / learner.steps,
    quizShare: quizzes / steps,
    weights: residuals.map(({ weight }) => weight),
  };
}

/** Runs the policy's own code on a learner whom the model simulates, and adds up what should be learnt and kept. */
function rollOut(
  trial: Trial,
  contender: Contender,
  steps: number,
): { taught: number; quizzes: number; price: number } {
  const { curriculum, scope, knowledge, ability, seed } = trial;
  const { effects } = knowledge;
  const model = modelOf(knowledge.rates);
  const random = createRandom(seed);
  // Each item has its own draws, so that two policies have the same luck.
  const luck = new Map<number, Random>();
  let mind: Mind = { curriculum, ...contender, learner: NEW_LEARNER_BELIEFS };
  let current: number | undefined;
  let taught = 0;
  let quizzes = 0;
  /** The belief in an item now, having taken what has faded since its last contact off the total. */
  const revisit = (item: number): { belief: Belief; ease: number } => {
    const history = historyOf(mind, item);
    const trace = traceOf(effects, itemEffects(effects, curriculum.slots[item]!), ability, history);
    const belief = follow(model, trace, { step: mind.learner.steps, time: 0 });
    if (history.length > 0) taught -= masteryOf(follow(model, trace, history.at(-1)!)) - masteryOf(belief);
    return { belief, ease: trace.ease };
  };
  while (mind.learner.steps < steps) {
    const step = mind.learner.steps;
    const situation = { scope, station: false, current, stepsHere: step, onScreen: current, hears: false, time: 0 };
    const choice = chooseMoves(mind, situation, random);
    const { item, action, activity, exercise = "" } = choice.moves.at(-1)!;
    if (action === "move_on") {
      current = undefined;
      continue;
    }
    const slot = curriculum.slots[item]!;
    const { belief, ease } = revisit(item);
    if (activity !== undefined) mind = afterLesson(choice.mind, { item, activity, time: 0 });
    else {
      quizzes++;
      const choices = curriculum.material.exercises(item).find(({ id }) => id === exercise)!.choices?.length ?? 0;
      const question = { choices, echo: item === current };
      const draw = entry(luck, item, () => createRandom(seed, item))();
      const correct = draw < chanceOfRight(model, masteryOf(belief), question);
      const answer = { item, slot, exercise, ...question, correct, explained: true, time: 0 };
      mind = { ...afterAnswer(choice.mind, answer), shared: contender.shared };
    }
    const contact = historyOf(mind, item).at(-1)!;
    const effect = effectOf(effects, itemEffects(effects, slot), contact.activity);
    taught += gainOf(model, belief, learningOdds(model, contact, ease, effect));
    current = item;
  }
  for (const item of scope) revisit(item);
  return { taught, quizzes, price: priceOf(mind.learner) };
}

/**
 * For each real answer: how much better off it showed the learner to be than the model expected, and how much
 * likelier the policy was than the log's to give the lessons and quizzes that led to it.
 */
function residualsOf(
  { knowledge, ability }: Trial,
  policy: Policy,
  episode: Episode,
  price: number,
): { weight: number; error: number }[] {
  const model = modelOf(knowledge.rates);
  const states = statesOf(knowledge, ability, episode);
  const residuals: { weight: number; error: number }[] = [];
  let ratio = 1;
  for (const [index, contact] of episode.history.entries()) {
    const state = { ...states[index]!, price };
    const probability = episode.probabilities[index]!;
    // A rule of good company left no choice, and would bind any policy alike.
    if (probability < 1) {
      const chance = lessonChance(policy, model, state, episode.history.slice(0, index));
      ratio *= (isAnswer(contact) ? 1 - chance : chance) / probability;
    }
    if (!isAnswer(contact)) continue;
    const odds = Math.max(state.lessonOdds, state.quizOdds);
    const worth = (correct: boolean): number => {
      const after = learnt(model, observed(model, state.belief, contact, correct), state.quizOdds);
      return masteryOf(after) + surplus(after, gainOf(model, after, odds), price);
    };
    const surprise = Number(contact.correct) - chanceOfRight(model, masteryOf(state.belief), contact);
    residuals.push({ weight: Math.min(ratio, LARGEST_WEIGHT), error: surprise * (worth(true) - worth(false)) });
  }
  return residuals;
}

function lessonChance(policy: Policy, model: Model, state: State, history: History): number {
  if (isBaseline(policy)) return baselineTeachChance(policy, history);
  return teachChance(policy, history, valuesOf(model, state, policy.weights));
}
