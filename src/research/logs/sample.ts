import { drawFor } from "./draw.ts";

export interface SampleSize {
  readonly steps: number;
  /** Long histories are cut short to make room for this many learners, where there are as many. */
  readonly learners: number;
}

interface Drawn<Step> {
  readonly draw: number;
  steps: Step[];
}

/** How far a sample outgrows its size before it is thinned again. */
const SLACK = 1.25;

/**
 * Keeps every step of a log until there are too many, and from then on the learners whose names draw the lowest
 * numbers, each from their earliest step. So who is kept does not depend on the order of the rows.
 */
export class LearnerSample<Step> {
  readonly #size: SampleSize;
  readonly #seed: number;
  readonly #timeOf: (step: Step) => number;
  readonly #learners = new Map<string, Drawn<Step>>();
  #steps = 0;
  #losingDraw = Number.POSITIVE_INFINITY;
  #longestHistory = Number.POSITIVE_INFINITY;

  constructor(size: SampleSize, seed: number, timeOf: (step: Step) => number) {
    this.#size = size;
    this.#seed = seed;
    this.#timeOf = timeOf;
  }

  add(name: string, step: Step): void {
    const draw = drawFor(name, this.#seed);
    if (draw >= this.#losingDraw) return;
    const learner = this.#learners.get(name);
    if (learner) learner.steps.push(step);
    else this.#learners.set(name, { draw, steps: [step] });
    if (++this.#steps > SLACK * this.#size.steps) this.#thin();
  }

  /** Hands over the steps, learner by learner, and keeps none. */
  finish(): Step[] {
    if (this.#steps > this.#size.steps || this.#longestHistory < Number.POSITIVE_INFINITY) this.#thin();
    const steps = [...this.#learners.values()].flatMap((learner) => learner.steps);
    this.#learners.clear();
    return steps;
  }

  #thin(): void {
    const learners = [...this.#learners].sort(([, first], [, second]) => first.draw - second.draw);
    const lengths = learners.map(([, { steps }]) => steps.length);
    const share = Math.max(fairShare(lengths, this.#size.steps), Math.floor(this.#size.steps / this.#size.learners));
    this.#longestHistory = Math.min(this.#longestHistory, share);
    this.#steps = 0;
    for (const [name, learner] of learners) {
      if (learner.steps.length > this.#longestHistory) {
        learner.steps.sort((first, second) => this.#timeOf(first) - this.#timeOf(second));
        learner.steps = learner.steps.slice(0, this.#longestHistory);
      }
      if (this.#steps + learner.steps.length > this.#size.steps)
        this.#losingDraw = Math.min(this.#losingDraw, learner.draw);
      if (learner.draw >= this.#losingDraw) this.#learners.delete(name);
      else this.#steps += learner.steps.length;
    }
  }
}

export function sampleNotice(kept: number, whole: number): string {
  return `This is a seeded sample, by learner: ${kept} of the file's ${whole} lessons and answers.`;
}

/** The greatest length to which the longest can be cut so that all fit in `room`. */
function fairShare(lengths: readonly number[], room: number): number {
  let left = room;
  for (const [index, length] of Int32Array.from(lengths).sort().entries()) {
    const share = Math.floor(left / (lengths.length - index));
    if (length > share) return share;
    left -= length;
  }
  return room;
}
