import { historyOf, type Mind } from "../../knowledge/learner-model.ts";
import { type Random, randomIndex } from "../../support/random.ts";
import { planBaseline } from "../baselines/in-order.ts";
import { revisedValues, startingValues } from "../baselines/online.ts";
import type { Action, Move, Reasons, Situation } from "../contract.ts";
import { hasStayedTooLong, type Intent, MOST_LESSONS_IN_A_ROW, moveOf, rounded } from "../moves.ts";
import { isBaseline } from "../policy.ts";
import { PRICE, QUIZ, TEACH } from "./features.ts";
import { type Found, findBest, isInScope, worthOf } from "./search.ts";
import { type Prospect, prospectOf, teachChance } from "./values.ts";

interface Plan {
  readonly intents: readonly Intent[];
  /** The item that gets a lesson or a quiz, unless the visit ends. */
  readonly chosen?: Found;
}

/** The weight of the latest step in a learner's pace. */
const PACE_RATE = 0.02;
const VISITS_BEFORE_CHECK = 2;
/** So that a learner is not sent round the same few objects for ever. */
const MOST_ANSWERS_BEFORE_CHECK = 3;

/** One lesson or quiz, perhaps after moving on from the current item; or moving on alone, which ends the visit. */
export function chooseMoves(mind: Mind, situation: Situation, random: Random): { mind: Mind; moves: Move[] } {
  const { intents, chosen }: Plan = isBaseline(mind.policy)
    ? { intents: planBaseline(mind, situation, random) }
    : plan(mind, situation, random);
  const moves = intents.map((intent) => moveOf(mind, intent, situation, random));
  const { item, action } = moves.at(-1)!;
  const { learner } = mind;
  const gain = chosen?.best.features[action === "teach" ? TEACH : QUIZ] ?? learner.pace;
  const pace = learner.pace + Math.max(PACE_RATE, 1 / (learner.steps + 3)) * (gain - learner.pace);
  const cursor = situation.station ? item : (chosen?.cursor ?? item);
  const shortlist = situation.station ? [] : (chosen?.shortlist ?? learner.shortlist);
  const after = { ...mind, learner: { ...learner, cursor, shortlist, pace } };
  return { mind: mind.policy.name === "online" ? learnValues(after, situation, chosen?.best, action) : after, moves };
}

/** Revises the online values by the step that has just ended, and notes the one that begins. */
function learnValues(mind: Mind, { current, time }: Situation, chosen: Prospect | undefined, action: Action): Mind {
  const { policy, shared } = mind;
  const { begun, ...learner } = mind.learner;
  if (!policy.weights) return mind;
  let values = shared.values ?? startingValues(policy.weights);
  if (begun && begun.item === current) {
    const next = prospectOf(mind, current, time).features;
    values = revisedValues(values, { ...begun, reward: begun.features[begun.action]! - begun.features[PRICE]!, next });
  }
  const step = chosen && { item: chosen.item, features: chosen.features, action: action === "teach" ? TEACH : QUIZ };
  return { ...mind, shared: { ...shared, values }, learner: step ? { ...learner, begun: step } : learner };
}

/**
 * The item most worth a visit, if any is left to master. A station's quiz follows its lesson at once and proves
 * little, so the learner is sent back to it after a few others.
 */
export function mostUseful(
  mind: Mind,
  scope: readonly number[],
  time: number,
  except: number | undefined,
): number | undefined {
  const waiting = mind.learner.unchecked.filter((item) => awaitsCheck(mind, item) && isInScope(scope, item));
  if (waiting.length > VISITS_BEFORE_CHECK && waiting[0] !== except) return waiting[0];
  return findBest(mind, { scope, time, except, mustQuiz: false })?.best.item;
}

function awaitsCheck(mind: Mind, item: number): boolean {
  const last = historyOf(mind, item).at(-1);
  return last?.echo === true && last.answers <= MOST_ANSWERS_BEFORE_CHECK;
}

function plan(mind: Mind, situation: Situation, random: Random): Plan {
  const { scope, station, current, onScreen, time } = situation;
  const { learner } = mind;
  const mustQuiz = learner.lessonsInARow >= MOST_LESSONS_IN_A_ROW;
  const searches = current === undefined || !station;
  const next = searches ? findBest(mind, { scope, time, except: current ?? onScreen, mustQuiz }) : undefined;
  if (current === undefined) {
    const chosen = next ?? anyItem(mind, situation, random);
    const isCheck = chosen.best.history.at(-1)?.echo;
    return {
      intents: [isCheck ? ruled(chosen.best, "quiz", "check-back") : teachOrQuiz(mind, chosen.best, random)],
      chosen,
    };
  }
  const here = prospectOf(mind, current, time);
  const stay = stayOrMoveOn(mind, situation, here, next?.best, random);
  const { cursor, shortlist } = learner;
  if (stay.action !== "move_on") return { intents: [stay], chosen: { best: here, cursor, shortlist } };
  return next ? { intents: [stay, teachOrQuiz(mind, next.best, random)], chosen: next } : { intents: [stay] };
}

/** A touch is never turned away, even when there is nothing left to master. */
function anyItem(mind: Mind, { scope, time }: Situation, random: Random): Found {
  const item = scope[randomIndex(random, scope.length)]!;
  return { best: prospectOf(mind, item, time), cursor: item, shortlist: [] };
}

function teachOrQuiz(mind: Mind, prospect: Prospect, random: Random): Intent {
  const { learner, policy } = mind;
  if (learner.steps === 0) return ruled(prospect, "teach", "welcome");
  if (learner.lessonsInARow >= MOST_LESSONS_IN_A_ROW) return ruled(prospect, "quiz", "lesson-limit");
  const values = { teach: rounded(prospect.teach), quiz: rounded(prospect.quiz) };
  const chance = teachChance(policy, prospect.history, prospect);
  return drawn(mind, prospect, { chance, otherwise: "quiz", values }, random);
}

/**
 * A quiz straight after the solution was shown would be an echo, so an item is left and come back to wherever there
 * is another to turn to. What remains to decide is whether a wrong answer gets a lesson at once.
 */
function stayOrMoveOn(
  mind: Mind,
  situation: Situation,
  here: Prospect,
  next: Prospect | undefined,
  random: Random,
): Intent {
  const { policy, learner } = mind;
  const last = here.history.at(-1);
  // A learner with two objects open may have answered at the other since this lesson.
  const isLesson = learner.lessonsInARow > 0 || last?.kind === "lesson";
  if (isLesson) return next ? ruled(here, "move_on", "spacing") : ruled(here, "quiz", "check-lesson");
  if (last?.correct) return ruled(here, "move_on", "answered-right");
  if (hasStayedTooLong(mind, here.item, situation)) return ruled(here, "move_on", "stay-limit");
  const wasTaught = here.history.some(({ kind }) => kind === "lesson");
  if (situation.station && !wasTaught && !policy.weights) return ruled(here, "teach", "first-lesson");
  // Moving on leaves this item's quiz for later, and is worth at least what the next item offers.
  const moveOn = Math.max(here.quiz, next ? worthOf(next) : 0);
  const chance = teachChance(policy, here.history, { known: here.known, teach: here.teach, quiz: moveOn });
  const values = { teach: rounded(here.teach), move_on: rounded(moveOn) };
  return drawn(mind, here, { chance, otherwise: "move_on", values }, random);
}

interface Odds {
  /** Of a lesson. */
  readonly chance: number;
  readonly otherwise: Action;
  readonly values: Reasons["values"];
}

function drawn({ policy }: Mind, prospect: Prospect, { chance, otherwise, values }: Odds, random: Random): Intent {
  const action = random() < chance ? "teach" : otherwise;
  const probability = action === "teach" ? chance : 1 - chance;
  const { item, features } = prospect;
  const known = rounded(prospect.known);
  // The starting rule goes by `known` alone, so values would mislead.
  const reasons: Reasons = policy.weights
    ? {
        rule: policy.name === "one-step" ? "one-step" : "lspi",
        state: { known, price: rounded(features[PRICE]!) },
        values,
        exploring: probability < 0.5,
      }
    : { rule: "starting-rule", state: { known }, values: {}, exploring: false };
  return { item, action, probability, reasons };
}

function ruled({ item, known }: Prospect, action: Action, rule: string): Intent {
  const reasons = { rule, state: { known: rounded(known) }, values: {}, exploring: false };
  return { item, action, probability: 1, reasons };
}
