import { DAY_MS } from "../support/tuning.ts";
import { type Contact, type History, isAnswer, type Moment } from "./history.ts";
import {
  type Belief,
  chanceKnown,
  chanceOfRight,
  faded,
  firstBelief,
  guessRate,
  learningOdds,
  learnt,
  lossOver,
  type Model,
  observed,
  type Rates,
  ratesOf,
} from "./model.ts";

/** A history, with what the learner and the item add to the model's rates. */
export interface Trace {
  readonly history: History;
  readonly ease: number;
  /** For each contact: the effect of its activity, or 0. */
  readonly effects: readonly number[];
}

/** Derivatives of a log-likelihood. */
export interface Slopes {
  ease: number;
  readonly effects: number[];
}

export type RateSlopes = { -readonly [Name in keyof Rates]: number };

export function flatSlopes(): RateSlopes {
  return { ...FLAT };
}

const FLAT = ratesOf(() => 0);

function lossBetween(model: Model, last: Contact, now: Moment): number {
  return lossOver(model, now.step - last.step, Math.max(0, now.time - last.time), last.recalls);
}

/** The belief at a moment after the history. It is carried as two numbers, so that the loop allocates nothing. */
export function follow(model: Model, { history, ease, effects }: Trace, now: Moment): Belief {
  let { partly, known } = firstBelief(model, ease);
  for (let index = 0; index < history.length; index++) {
    const contact = history[index]!;
    if (isAnswer(contact)) ({ partly, known } = observed(model, { partly, known }, contact, contact.correct));
    ({ partly, known } = learnt(model, { partly, known }, learningOdds(model, contact, ease, effects[index]!)));
    const kept = 1 - lossBetween(model, contact, index + 1 < history.length ? history[index + 1]! : now);
    partly *= kept;
    known *= kept;
  }
  return { partly, known };
}

interface Stage {
  readonly before: Belief;
  readonly loss: number;
  readonly met: Belief;
  readonly seen: Belief;
  readonly odds: number;
}

/**
 * The slopes of the log-likelihood of a history's answers, by the forward-backward algorithm (Rabiner 1989).
 * Those of the class-wide rates are added to `rates`. All are multiplied by `weight`.
 */
export function slopesOf(model: Model, { history, ease, effects }: Trace, rates: RateSlopes, weight = 1): Slopes {
  const first = firstBelief(model, ease);
  const stages: Stage[] = [];
  let before = first;
  for (let index = 0; index < history.length; index++) {
    const contact = history[index]!;
    const loss = index > 0 ? lossBetween(model, history[index - 1]!, contact) : 0;
    const met = faded(before, loss);
    const seen = isAnswer(contact) ? observed(model, met, contact, contact.correct) : met;
    const odds = learningOdds(model, contact, ease, effects[index]!);
    stages.push({ before, loss, met, seen, odds });
    before = learnt(model, seen, odds);
  }

  const slopes: Slopes = { ease: 0, effects: effects.slice() };
  const future: Future = { unknown: weight, partly: weight, known: weight };
  for (let index = history.length - 1; index >= 0; index--) {
    const contact = history[index]!;
    const stage = stages[index]!;
    const slope = undoLearning(model, contact, stage, future, rates);
    slopes.effects[index] = slope;
    slopes.ease += slope;
    if (isAnswer(contact)) undoAnswer(model, contact, stage, future, rates);
    if (index > 0) undoForgetting(model, history[index - 1]!, contact, stage, future, rates);
  }

  const begun = first.partly + first.known;
  const begunSlope = begun * (1 - begun) * (future.partly - future.unknown);
  const knownSlope = first.known * (1 - first.known) * (future.known - future.partly);
  rates.known += begunSlope + knownSlope;
  rates.patchy += (begunSlope - knownSlope) * (1 - 1 / model.patchy);
  slopes.ease += begunSlope + knownSlope;
  return slopes;
}

/** Rabiner's β: how likely the later answers are from each state, scaled so that its mean under the belief is the weight. */
interface Future {
  unknown: number;
  partly: number;
  known: number;
}

function undoLearning(
  model: Model,
  contact: Contact,
  { seen, odds }: Stage,
  future: Future,
  rates: RateSlopes,
): number {
  const start = odds / (1 + odds);
  const finish = (odds * model.headStart) / (1 + odds * model.headStart);
  const ifStarted = model.gradual * future.partly + (1 - model.gradual) * future.known - future.unknown;
  const ifFinished = future.known - future.partly;
  const started = (1 - seen.partly - seen.known) * start;
  const finishSlope = seen.partly * finish * (1 - finish) * ifFinished;
  const slope = started * (1 - start) * ifStarted + finishSlope;
  rates.headStart += finishSlope;
  rates.gradual -= started * model.gradual * (1 - model.gradual) * ifFinished;
  rates.momentum += slope * contact.practice;
  rates.repeat += slope * contact.repeats * model.repeat;
  if (contact.kind === "aside") rates.aside += slope;
  else rates.lesson += slope;
  if (contact.kind === "quiz") rates.quiz += slope;
  future.unknown += start * ifStarted;
  future.partly += finish * ifFinished;
  return slope;
}

function undoAnswer(model: Model, contact: Contact, { met }: Stage, future: Future, rates: RateSlopes): void {
  const right = chanceOfRight(model, chanceKnown(met), contact);
  const scale = contact.correct ? 1 / right : -1 / (1 - right);
  const half = (met.partly * future.partly) / 2;
  const unknown = scale * ((1 - met.partly - met.known) * future.unknown + half);
  const known = scale * (met.known * future.known + half);
  const guess = guessRate(model, contact.choices);
  const unaided = contact.echo ? 1 - model.echo : 1;
  const guessSlope = unknown * unaided * guess * (1 - guess);
  if (contact.choices > 1) rates.choice += guessSlope;
  else rates.guess += guessSlope;
  rates.slip -= known * unaided * model.slip * (1 - model.slip);
  if (contact.echo) rates.echo += (unknown * (1 - guess) + known * model.slip) * model.echo * unaided;

  const miss = contact.correct ? 0 : 1;
  future.unknown *= scale * (chanceOfRight(model, 0, contact) - miss);
  future.partly *= scale * (chanceOfRight(model, 0.5, contact) - miss);
  future.known *= scale * (chanceOfRight(model, 1, contact) - miss);
}

function undoForgetting(
  model: Model,
  last: Contact,
  contact: Contact,
  { before, loss }: Stage,
  future: Future,
  rates: RateSlopes,
): void {
  const ifLost = before.partly * (future.unknown - future.partly) + before.known * (future.unknown - future.known);
  const slope = (ifLost * (1 - loss) ** 2) / (1 + last.recalls);
  rates.fadePerStep += slope * model.fadePerStep * (contact.step - last.step);
  rates.fadePerDay += (slope * model.fadePerDay * Math.max(0, contact.time - last.time)) / DAY_MS;
  future.partly += loss * (future.unknown - future.partly);
  future.known += loss * (future.unknown - future.known);
}
