import { credit } from "../../knowledge/credit.ts";
import { NEW_CLASS_BELIEFS } from "../../knowledge/effects.ts";
import { fitKnowledge } from "../../knowledge/fit.ts";
import { type History, isAnswer } from "../../knowledge/history.ts";
import { modelOf, PRIOR_RATES } from "../../knowledge/model.ts";
import { valueAt } from "../../support/maps.ts";
import { ABILITY_PRIOR } from "../../support/tuning.ts";
import type { Turn } from "../../training/log.ts";
import { contactsOfLog, readLog } from "../../training/log.ts";

/** Contacts with one item that a prediction looks back on. Each is traced afresh, so time grows with their square. */
const LONGEST_HISTORY = 200;

/**
 * Fits the knowledge model on some learners, and gives its chance of a right answer for each answer of others, in
 * order, before seeing it. Each of those learners' abilities is tracked as it is live; nothing else learns from them.
 */
export function predictAnswers(training: Iterable<Turn>, heldOut: Iterable<Turn>): number[] {
  const start = { rates: PRIOR_RATES, effects: NEW_CLASS_BELIEFS };
  const { rates, effects } = fitKnowledge(readLog(training), start);
  const learners = new Map<number, { ability: typeof ABILITY_PRIOR; readonly histories: Map<number, History> }>();
  const predictions: number[] = [];
  for (const { learner: number, slot, contactAfter } of contactsOfLog(heldOut)) {
    const learner = valueAt(learners, number, () => ({ ability: ABILITY_PRIOR, histories: new Map() }));
    const history = learner.histories.get(slot) ?? [];
    const answer = contactAfter(history);
    learner.histories.set(slot, [...history.slice(1 - LONGEST_HISTORY), answer]);
    if (!isAnswer(answer)) continue;
    const { ability, expected } = credit(modelOf(rates), effects, { slot, history, answer, ability: learner.ability });
    learner.ability = ability;
    predictions.push(expected);
  }
  return predictions;
}
