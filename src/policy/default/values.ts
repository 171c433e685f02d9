import { effectOf } from "../../knowledge/effects.ts";
import { countSince, type History, isAnswer, isRight, practiceIn, repeatsOf } from "../../knowledge/history.ts";
import { type LearnerBeliefs, type Mind, type Standing, standingOf } from "../../knowledge/learner-model.ts";
import { lossOver, type Model, masteryOf, modelOf } from "../../knowledge/model.ts";
import { valueBonus } from "../baselines/online.ts";
import type { Policy } from "../policy.ts";
import { QUIZ, type State, TEACH, type Values, valuesOf } from "./features.ts";

/** What one item has to offer a learner now. */
export interface Prospect extends Values {
  readonly item: number;
  readonly history: History;
}

/** Nobody knows when a learner will stop. Steps further on teach less, so a step is priced below the recent pace. */
const PATIENCE = 0.85;
/** Recalling a fading item makes it last, which LSPI cannot see within a visit. This is its worth per item faded. */
const REVIEW_WORTH = 2;
/** Past this many lessons and quizzes on an item with no right answer, others go first. */
const PATIENT_CONTACTS = 5;
const STUCK_PENALTY = 0.03;
const MASTERED = 0.95;
/** An item that is only presumed known still gets its quiz in the end. */
const PROOF_WORTH = 0.02;
/** The share of choices on which a fitted policy tries the other action. */
const EXPLORATION = 0.01;
/** The starting rule's chance of teaching an item that is surely unknown, at the first meeting and at later ones. */
const FIRST_TEACH_CHANCE = 0.9;
const LATER_TEACH_CHANCE = 0.45;

export function priceOf(learner: LearnerBeliefs): number {
  return PATIENCE * learner.pace;
}

function stateOf(mind: Mind, model: Model, { item, history, effects, belief }: Standing): State {
  const { curriculum, shared, learner } = mind;
  const ease = learner.ability.mean + effects.easiness.mean + model.momentum * practiceIn(history);
  let best = -Infinity;
  for (const { id } of curriculum.material.activities(item)) {
    const effect = effectOf(shared, effects, id);
    if (effect > best) best = Math.max(best, effect + model.repeat * repeatsOf(history, id));
  }
  return {
    belief,
    lessonOdds: Math.exp(model.lesson + ease + best),
    quizOdds: Math.exp(model.quiz + ease),
    price: priceOf(learner),
  };
}

export function prospectOf(mind: Mind, item: number, time: number): Prospect {
  const model = modelOf(mind.policy.rates);
  return appraise(mind, model, standingOf(mind, item, time, model), time);
}

export function appraise(mind: Mind, model: Model, standing: Standing, time: number): Prospect {
  const { policy, shared } = mind;
  const { item, history } = standing;
  const online = policy.name === "online" ? shared.values : undefined;
  const state = stateOf(mind, model, standing);
  let { known, features, teach, quiz } = valuesOf(model, state, online?.mean ?? policy.weights);
  if (online) {
    teach += valueBonus(online, features, TEACH);
    quiz += valueBonus(online, features, QUIZ);
  }
  const last = history.at(-1);
  if (last) {
    const loss = lossOver(model, 0, Math.max(0, time - last.time), last.recalls);
    const penalty = STUCK_PENALTY * Math.max(0, countSince(history, isRight) - PATIENT_CONTACTS);
    teach -= penalty;
    quiz += REVIEW_WORTH * known * loss - penalty;
  }
  if (known >= MASTERED && !last?.recalls) quiz += PROOF_WORTH;
  return { item, history, known, features, teach, quiz };
}

/** Lessons never prove an item, and nor does an answer copied from the screen. */
export function isMastered({ history, belief }: Standing): boolean {
  const last = masteryOf(belief) >= MASTERED ? history.findLast(isAnswer) : undefined;
  return last?.correct === true && !last.echo;
}

/**
 * How likely the policy is to teach the item rather than quiz it. The starting rule mixes the two, teaching more
 * where less is known, because the first fit has to see what each of them does.
 */
export function teachChance(
  policy: Policy,
  history: History,
  { known, teach, quiz }: Omit<Values, "features">,
): number {
  if (known >= MASTERED) return 0;
  if (!policy.weights) return (history.length === 0 ? FIRST_TEACH_CHANCE : LATER_TEACH_CHANCE) * (1 - known);
  return teach > quiz ? 1 - EXPLORATION : EXPLORATION;
}
