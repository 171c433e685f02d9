import type { Syllabus } from "../../course/syllabus.ts";
import type { History } from "../../knowledge/history.ts";
import { countSince, isAnswer, isRight } from "../../knowledge/history.ts";
import type { ItemKnowledge, Knowledge } from "../../knowledge/knowledge.ts";
import { chanceKnown, lossOver } from "../../knowledge/model.ts";
import {
  EXPLORATION,
  FIRST_TEACH_CHANCE,
  LATER_TEACH_CHANCE,
  PATIENT_CONTACTS,
  PROOF_WORTH,
  RESTING_CHANCE,
  REVIEW_WORTH,
  STARTING_SHARE,
  STUCK_PENALTY,
} from "../../support/tuning.ts";
import type { PolicyContext } from "../policy.ts";
import type { SequencingState, Values } from "./features.ts";
import { QUIZ, sequencingState, TEACH, valuesOf } from "./features.ts";
import type { Pace } from "./pace.ts";
import { NEW_PACE, priceOf } from "./pace.ts";
/** How actions are valued: the one thing in which the policies that share this sequencing differ. */
export interface Valuation {
  /** Names the method in a decision's reasons. */
  readonly rule: string;
  /** Without them the starting rule decides. */
  readonly weights: readonly number[] | undefined;
  /** Whether the weights are a guess that no fit has replaced. The starting rule then shares the choice. */
  readonly isUnfitted?: boolean;
  /** What doubt about an action's value adds to it. */
  readonly bonus?: (features: readonly number[], action: number) => number;
}

/** All that the sequencing goes by at one step. */
export interface Planner {
  readonly knowledge: Knowledge;
  readonly valuation: Valuation;
  readonly pace: Pace;
  /** The item after which the search for the next one starts. */
  readonly cursor: number;
  /** The last search's runners-up. */
  readonly shortlist: readonly number[];
}

/** What one item has to offer a learner now. */
export interface ItemValues extends Values {
  readonly item: number;
  readonly history: History;
}

/** A note is logged at every step, and a whole number takes a third of the room. */
const MILLIONTHS = 1e6;

export function plannerOf({ knowledge, note }: PolicyContext, valuation: Valuation): Planner {
  const [, , cursor = -1, ...shortlist] = note;
  return {
    knowledge,
    valuation,
    pace: paceIn(note),
    cursor: knowledge.syllabus.itemOf(cursor) ?? -1,
    shortlist: knowledge.itemsOf(shortlist),
  };
}

export function paceIn([gain = MILLIONTHS * NEW_PACE.gain, steps = NEW_PACE.steps]: readonly number[]): Pace {
  return { gain: gain / MILLIONTHS, steps };
}

/** The inverse of `plannerOf`. Items go by slot, so that reordering the course cannot point them at other words. */
export function noteOf({ slots }: Syllabus, pace: Pace, cursor: number, shortlist: readonly number[]): number[] {
  const note = [Math.round(MILLIONTHS * pace.gain), pace.steps, slots[cursor] ?? -1];
  for (const item of shortlist) note.push(slots[item]!);
  return note;
}

export function stateOf(
  { model, shared, learner, syllabus }: Knowledge,
  known: ItemKnowledge,
  pace: Pace,
): SequencingState {
  return sequencingState(model, shared, learner.ability.mean, known, syllabus.activities(known.item), priceOf(pace));
}

export function appraise({ knowledge, valuation, pace }: Planner, itemKnowledge: ItemKnowledge): ItemValues {
  const { model, time } = knowledge;
  const { item, history } = itemKnowledge;
  let { known, features, teach, quiz } = valuesOf(model, stateOf(knowledge, itemKnowledge, pace), valuation.weights);
  if (valuation.bonus) {
    teach += valuation.bonus(features, TEACH);
    quiz += valuation.bonus(features, QUIZ);
  }
  const last = history.at(-1);
  if (last) {
    const loss = lossOver(model, 0, Math.max(0, time - last.time), last.recalls);
    const penalty = STUCK_PENALTY * Math.max(0, countSince(history, isRight) - PATIENT_CONTACTS);
    teach -= penalty;
    quiz += REVIEW_WORTH * known * loss - penalty;
  }
  if (known >= RESTING_CHANCE && !last?.recalls) quiz += PROOF_WORTH;
  return { item, history, known, features, teach, quiz };
}

/** Lessons never prove an item, and nor does an answer copied from the screen. */
export function isResting({ history, belief }: ItemKnowledge): boolean {
  const last = chanceKnown(belief) >= RESTING_CHANCE ? history.findLast(isAnswer) : undefined;
  return last?.correct === true && !last.echo;
}

/**
 * How likely the policy is to teach the item rather than quiz it. The starting rule mixes the two, teaching more
 * where less is known, because the first fit has to see what each of them does.
 */
export function teachChance(
  { weights, isUnfitted }: Valuation,
  history: History,
  { known, teach, quiz }: Omit<Values, "features">,
): number {
  if (known >= RESTING_CHANCE) return 0;
  const byStartingRule = (history.length === 0 ? FIRST_TEACH_CHANCE : LATER_TEACH_CHANCE) * (1 - known);
  if (!weights) return byStartingRule;
  const byValue = teach > quiz ? 1 - EXPLORATION : EXPLORATION;
  return isUnfitted ? STARTING_SHARE * byStartingRule + (1 - STARTING_SHARE) * byValue : byValue;
}
