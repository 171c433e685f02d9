import type { LearnerSteps, Unit } from "../logs/views.ts";
import type { Predictor } from "./item-models.ts";

const PARAMETERS = ["knownAtFirst", "learns", "guess", "slip"] as const;
export type BktParameters = Record<(typeof PARAMETERS)[number], number>;

/** A learner's steps on one unit: true or false for an answer, and undefined for a lesson. */
type Sequence = readonly (boolean | undefined)[];

const START: BktParameters = { knownAtFirst: 0.3, learns: 0.2, guess: 0.2, slip: 0.1 };
const ITERATION_LIMIT = 200;
const TOLERANCE = 1e-4;
/** A unit's parameters are pulled towards the pooled ones as if by this many observations of each. */
const PRIOR_WEIGHT = 5;

/**
 * Standard Bayesian knowledge tracing (Corbett and Anderson 1995): four parameters for each unit, no forgetting,
 * and a chance to learn at every step. A fit to all units together is the start and the prior of each unit's own.
 */
export function fitBkt(training: readonly LearnerSteps[], level: Unit, unitCount: number): Predictor {
  const byUnit = Array.from({ length: unitCount }, (): Sequence[] => []);
  for (const history of training) {
    const sequences = new Map<number, (boolean | undefined)[]>();
    for (const { [level]: unit, correct } of history) {
      if (!sequences.has(unit)) byUnit[unit]!.push(sequences.set(unit, []).get(unit)!);
      sequences.get(unit)!.push(correct);
    }
  }
  const pooled = fitBktParameters(byUnit.flat());
  const fitted = byUnit.map((sequences) => fitBktParameters(sequences, pooled));
  return (history) => {
    const beliefs = new Map<number, number>();
    return history.flatMap(({ [level]: unit, correct }) => {
      const model = fitted[unit]!;
      const known = beliefs.get(unit) ?? model.knownAtFirst;
      beliefs.set(unit, afterPractice(model, afterSeeing(model, known, correct)));
      return correct === undefined ? [] : known * (1 - model.slip) + (1 - known) * model.guess;
    });
  };
}

/** Expectation maximisation, from `prior` and pulled towards it. */
export function fitBktParameters(sequences: readonly Sequence[], prior: BktParameters = START): BktParameters {
  let model = prior;
  for (let iteration = 0; iteration < ITERATION_LIMIT; iteration++) {
    const before = model;
    model = reestimate(before, sequences, prior);
    if (PARAMETERS.every((name) => Math.abs(model[name] - before[name]) < TOLERANCE)) break;
  }
  return model;
}

function reestimate(model: BktParameters, sequences: readonly Sequence[], prior: BktParameters): BktParameters {
  const [first, learns, guess, slip] = PARAMETERS.map((name) => new Share(prior[name])) as [Share, Share, Share, Share];
  for (const sequence of sequences) {
    const known = smoothed(model, sequence);
    first.add(known[0]!, 1);
    for (const [step, correct] of sequence.entries()) {
      const now = known[step]!;
      if (step + 1 < sequence.length) learns.add(known[step + 1]! - now, 1 - now);
      if (correct === undefined) continue;
      guess.add(correct ? 1 - now : 0, 1 - now);
      slip.add(correct ? 0 : now, now);
    }
  }
  return { knownAtFirst: first.value, learns: learns.value, guess: guess.value, slip: slip.value };
}

/** The chance that the unit was known at each step, given the whole sequence. */
function smoothed(model: BktParameters, sequence: Sequence): number[] {
  const known: number[] = [];
  for (const [step, correct] of sequence.entries()) {
    known.push(afterSeeing(model, step === 0 ? model.knownAtFirst : afterPractice(model, known[step - 1]!), correct));
  }
  // Nothing is forgotten, so what was known at one step is known at the next.
  for (let step = known.length - 2; step >= 0; step--)
    known[step]! *= known[step + 1]! / afterPractice(model, known[step]!);
  return known;
}

function afterSeeing({ guess, slip }: BktParameters, known: number, correct: boolean | undefined): number {
  if (correct === undefined) return known;
  const ifKnown = known * (correct ? 1 - slip : slip);
  return ifKnown / (ifKnown + (1 - known) * (correct ? guess : 1 - guess));
}

function afterPractice({ learns }: BktParameters, known: number): number {
  return known + (1 - known) * learns;
}

/** Expected events over expected chances. */
class Share {
  #events: number;
  #chances = PRIOR_WEIGHT;

  constructor(prior: number) {
    this.#events = PRIOR_WEIGHT * prior;
  }

  get value(): number {
    return this.#events / this.#chances;
  }

  add(events: number, chances: number): void {
    this.#events += events;
    this.#chances += chances;
  }
}
