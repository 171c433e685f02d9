import { memoised } from "../support/memo.ts";
import { logistic } from "../support/statistics.ts";
import { DAY_MS, RATE_PRIORS } from "../support/tuning.ts";
import type { Contact } from "./history.ts";

/**
 * The knowledge model is a hidden Markov chain for each learner and item: unknown, partly known, known. With no
 * partly known state it is Corbett and Anderson's knowledge tracing; with a large one, learning is gradual, as in
 * Learning Factors Analysis. The log decides which. These are its class-wide numbers.
 */
export type Rates = Readonly<Record<keyof typeof RATE_PRIORS, number>>;
export const RATE_NAMES = Object.keys(RATE_PRIORS) as (keyof Rates)[];

export function ratesOf(value: (name: keyof Rates, index: number) => number): Rates {
  return Object.fromEntries(RATE_NAMES.map((name, index) => [name, value(name, index)])) as Rates;
}

export const PRIOR_RATES: Rates = ratesOf((name) => RATE_PRIORS[name].mean);

/** The rates, with those that no learner or item shifts turned into probabilities and odds. */
export type Model = Rates & { readonly prepared: true };

export const modelOf = memoised(
  (rates: Rates): Model => ({
    prepared: true,
    known: rates.known,
    lesson: rates.lesson,
    repeat: -Math.exp(rates.repeat),
    momentum: rates.momentum,
    aside: rates.aside,
    quiz: rates.lesson + rates.quiz,
    patchy: 1 + Math.exp(rates.patchy),
    gradual: logistic(rates.gradual),
    guess: logistic(rates.guess),
    slip: logistic(rates.slip),
    echo: logistic(rates.echo),
    headStart: Math.exp(rates.headStart),
    choice: Math.exp(rates.choice),
    fadePerStep: Math.exp(rates.fadePerStep),
    fadePerDay: Math.exp(rates.fadePerDay),
  }),
);

/** The probabilities of two of the states; the rest is unknown. */
export interface Belief {
  readonly partly: number;
  readonly known: number;
}

/** What it takes to say how likely a right answer is. */
export type QuestionForm = Pick<Contact, "choices" | "echo">;

/** Partly known counts as half. */
export function chanceKnown({ partly, known }: Belief): number {
  return known + partly / 2;
}

/** `ease` is the learner's ability plus the item's easiness. */
export function firstBelief(model: Model, ease: number): Belief {
  const odds = Math.exp(model.known + ease);
  const known = odds / (odds + model.patchy);
  return { partly: (odds * model.patchy) / (1 + odds * model.patchy) - known, known };
}

/** Forgetting follows a power law, and each right answer so far slows it. */
export function lossOver(model: Model, steps: number, milliseconds: number, recalls: number): number {
  const odds = (model.fadePerStep * steps + (model.fadePerDay * milliseconds) / DAY_MS) / (1 + recalls);
  return odds / (1 + odds);
}

export function faded({ partly, known }: Belief, loss: number): Belief {
  return { partly: partly * (1 - loss), known: known * (1 - loss) };
}

export function guessRate(model: Model, choices: number): number {
  return choices > 1 ? model.choice / (model.choice + choices - 1) : model.guess;
}

export function chanceOfRight(model: Model, known: number, { choices, echo }: QuestionForm): number {
  const guess = guessRate(model, choices);
  const unaided = guess + known * (1 - model.slip - guess);
  return echo ? unaided + model.echo * (1 - unaided) : unaided;
}

/** Bayes' rule. */
export function observed(model: Model, belief: Belief, question: QuestionForm, correct: boolean): Belief {
  const miss = correct ? 0 : 1;
  const ifUnknown = chanceOfRight(model, 0, question) - miss;
  const ifKnown = chanceOfRight(model, 1, question) - miss;
  // After a miss all three are negated, which cancels.
  const chance = ifUnknown + chanceKnown(belief) * (ifKnown - ifUnknown);
  return { partly: (belief.partly * (ifUnknown + ifKnown)) / 2 / chance, known: (belief.known * ifKnown) / chance };
}

/** The odds that a contact teaches an unknown item. `effect` is that of a lesson's activity. */
export function learningOdds(model: Model, contact: Contact, ease: number, effect: number): number {
  if (contact.kind === "test") return 0;
  const readiness = ease + model.momentum * contact.practice;
  if (contact.kind === "lesson") return Math.exp(model.lesson + readiness + effect + model.repeat * contact.repeats);
  return Math.exp((contact.kind === "quiz" ? model.quiz : model.aside) + readiness);
}

export function learnt(model: Model, { partly, known }: Belief, odds: number): Belief {
  const started = ((1 - partly - known) * odds) / (1 + odds);
  const finished = (partly * odds * model.headStart) / (1 + odds * model.headStart);
  return {
    partly: partly + started * model.gradual - finished,
    known: known + started * (1 - model.gradual) + finished,
  };
}
