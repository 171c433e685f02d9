import type { History } from "../../knowledge/history.ts";
import type { Random } from "../../support/random.ts";
import { randomIndex } from "../../support/random.ts";
import { rounded } from "../../support/statistics.ts";
import { MOST_ANSWERS_BEFORE_CHECK, VISITS_BEFORE_CHECK } from "../../support/tuning.ts";
import { hasStayedTooLong, isQuizDue } from "../limits.ts";
import type { Action, Choice, Decision, Reasons, Situation } from "../policy.ts";
import { isInScope } from "../scope.ts";
import { PRICE, QUIZ, TEACH } from "./features.ts";
import { paceAfter } from "./pace.ts";
import type { Found } from "./search.ts";
import { findBest, worthOf } from "./search.ts";
import type { ItemValues, Planner, Valuation } from "./values.ts";
import { appraise, noteOf, teachChance } from "./values.ts";

interface Plan {
  readonly decisions: readonly Decision[];
  /** The item that gets a lesson or a quiz, unless the visit ends. */
  readonly chosen?: Found;
}

export function chooseNext(planner: Planner, situation: Situation, random: Random): Choice {
  const { decisions, chosen } = plan(planner, situation, random);
  const { item, action } = decisions.at(-1)!;
  const pace = paceAfter(planner.pace, chosen?.best.features[action === "teach" ? TEACH : QUIZ] ?? planner.pace.gain);
  const cursor = situation.station ? item : (chosen?.cursor ?? item);
  const shortlist = situation.station ? [] : (chosen?.shortlist ?? planner.shortlist);
  return { decisions, note: noteOf(planner.knowledge.syllabus, pace, cursor, shortlist) };
}

/**
 * The item most worth a visit, unless all are resting. A station's quiz follows its lesson at once and proves
 * little, so the learner is sent back to it after a few others.
 */
export function mostUseful(planner: Planner, scope: readonly number[], except: number | undefined): number | undefined {
  const { knowledge } = planner;
  const waiting = knowledge
    .itemsOf(knowledge.learner.unchecked)
    .filter((item) => awaitsCheck(knowledge.history(item)) && isInScope(scope, item));
  if (waiting.length > VISITS_BEFORE_CHECK && waiting[0] !== except) return waiting[0];
  return findBest(planner, { scope, except, mustQuiz: false })?.best.item;
}

function awaitsCheck(history: History): boolean {
  const last = history.at(-1);
  return last?.echo === true && last.answers <= MOST_ANSWERS_BEFORE_CHECK;
}

function plan(planner: Planner, situation: Situation, random: Random): Plan {
  const { scope, station, current, onScreen } = situation;
  const { knowledge, cursor, shortlist } = planner;
  const searches = current === undefined || !station;
  const next = searches
    ? findBest(planner, { scope, except: current ?? onScreen, mustQuiz: isQuizDue(knowledge) })
    : undefined;
  if (current === undefined) {
    const chosen = next ?? anyItem(planner, scope, random);
    const isCheck = chosen.best.history.at(-1)?.echo;
    return {
      decisions: [isCheck ? ruled(chosen.best, "quiz", "check-back") : teachOrQuiz(planner, chosen.best, random)],
      chosen,
    };
  }
  const here = appraise(planner, knowledge.of(current));
  const stay = stayOrMoveOn(planner, situation, here, next?.best, random);
  if (stay.action !== "move_on") return { decisions: [stay], chosen: { best: here, cursor, shortlist } };
  return next ? { decisions: [stay, teachOrQuiz(planner, next.best, random)], chosen: next } : { decisions: [stay] };
}

/** A touch is never turned away, even when every item is resting. */
function anyItem(planner: Planner, scope: readonly number[], random: Random): Found {
  const item = scope[randomIndex(random, scope.length)]!;
  return { best: appraise(planner, planner.knowledge.of(item)), cursor: item, shortlist: [] };
}

function teachOrQuiz({ knowledge, valuation }: Planner, item: ItemValues, random: Random): Decision {
  if (knowledge.learner.steps === 0) return ruled(item, "teach", "welcome");
  if (isQuizDue(knowledge)) return ruled(item, "quiz", "lesson-limit");
  const values = { teach: rounded(item.teach), quiz: rounded(item.quiz) };
  const chance = teachChance(valuation, item.history, item);
  return drawn(valuation, item, { chance, otherwise: "quiz", values }, random);
}

/**
 * A quiz straight after the solution was shown would be an echo, so an item is left and come back to wherever there
 * is another to turn to. What remains to decide is whether a wrong answer gets a lesson at once.
 */
function stayOrMoveOn(
  { knowledge, valuation }: Planner,
  situation: Situation,
  here: ItemValues,
  next: ItemValues | undefined,
  random: Random,
): Decision {
  const last = here.history.at(-1);
  // A learner with two objects open may have answered at the other since this lesson.
  const isLesson = knowledge.learner.lessonsInARow > 0 || last?.kind === "lesson";
  if (isLesson) return next ? ruled(here, "move_on", "spacing") : ruled(here, "quiz", "check-lesson");
  if (last?.correct) return ruled(here, "move_on", "answered-right");
  if (hasStayedTooLong(knowledge, here.history, situation)) return ruled(here, "move_on", "stay-limit");
  const wasTaught = here.history.some(({ kind }) => kind === "lesson");
  if (situation.station && !wasTaught && !valuation.weights) return ruled(here, "teach", "first-lesson");
  // Moving on leaves this item's quiz for later, and is worth at least what the next item offers.
  const moveOn = Math.max(here.quiz, next ? worthOf(next) : 0);
  const chance = teachChance(valuation, here.history, { known: here.known, teach: here.teach, quiz: moveOn });
  const values = { teach: rounded(here.teach), move_on: rounded(moveOn) };
  return drawn(valuation, here, { chance, otherwise: "move_on", values }, random);
}

interface Odds {
  /** Of a lesson. */
  readonly chance: number;
  readonly otherwise: Action;
  readonly values: Reasons["values"];
}

function drawn(
  { rule, weights }: Valuation,
  item: ItemValues,
  { chance, otherwise, values }: Odds,
  random: Random,
): Decision {
  const action = random() < chance ? "teach" : otherwise;
  const probability = action === "teach" ? chance : 1 - chance;
  // The starting rule goes by `known` alone, so values would mislead.
  if (!weights) return ruled(item, action, "starting-rule", probability);
  const state = { known: rounded(item.known), price: rounded(item.features[PRICE]!) };
  const reasons = { rule, state, values, exploring: probability < 0.5, reward: rewardOf(item, action) };
  return { item: item.item, action, probability, reasons };
}

function ruled(item: ItemValues, action: Action, rule: string, probability = 1): Decision {
  const reasons = {
    rule,
    state: { known: rounded(item.known) },
    values: {},
    exploring: false,
    reward: rewardOf(item, action),
  };
  return { item: item.item, action, probability, reasons };
}

/** LSPI's reward: what the step is expected to teach, less its price. */
function rewardOf({ features }: ItemValues, action: Action): number {
  return action === "move_on" ? 0 : rounded(features[action === "teach" ? TEACH : QUIZ]! - features[PRICE]!);
}
