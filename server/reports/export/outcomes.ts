import { isNotNull } from "drizzle-orm";
import { valueAt } from "../../../src/support/maps.ts";
import { decidedIn, markIn } from "../../../src/tutor/facts.ts";
import { log } from "../../store/schema.ts";
import type { ExportSource } from "./source.ts";

/** The answer that shows what came of a decision. */
export interface DecisionOutcome {
  readonly correct: boolean;
  readonly echo: boolean;
  readonly time: number;
}

const [CORRECT, ECHO, FLAGS] = [1, 2, 4];

/**
 * What came of each decision: a quiz's own answer or, for a lesson or moving on, the learner's next answer on that item.
 * It reads the log once ahead of the export, and keeps one number for each decision.
 */
export class Outcomes {
  /** By the decision's place in its step, then by log position. */
  readonly #packed: Float64Array[] = [];
  readonly #source: ExportSource;

  constructor(source: ExportSource) {
    this.#source = source;
  }

  /** Yields between pages, so that lessons go on. */
  *read(): Generator<never[]> {
    const waiting = new Map<string, [seq: number, place: number][]>();
    const quizPlaces = new Map<number, number>();
    yield* this.#source.events(isNotNull(log.learner), ({ step }) => {
      const mark = markIn(step);
      if (mark) {
        const key = `${step.learner} ${mark.slot}`;
        const packed = FLAGS * step.time + (mark.correct ? CORRECT : 0) + (mark.echo ? ECHO : 0);
        for (const [seq, place] of [
          [mark.decidedAt, quizPlaces.get(mark.decidedAt)!],
          ...(waiting.get(key) ?? []),
        ] as const)
          this.#set(seq, place, packed);
        waiting.delete(key);
        quizPlaces.delete(mark.decidedAt);
      }
      for (const [place, { action, slot }] of decidedIn(step).entries()) {
        if (action === "quiz") quizPlaces.set(step.seq, place);
        else valueAt(waiting, `${step.learner} ${slot}`, () => []).push([step.seq, place]);
      }
      return [];
    });
  }

  of(seq: number, place: number): DecisionOutcome | undefined {
    const packed = this.#packed[place]?.[seq];
    if (!packed) return undefined;
    const flags = packed % FLAGS;
    return { correct: (flags & CORRECT) > 0, echo: (flags & ECHO) > 0, time: (packed - flags) / FLAGS };
  }

  #set(seq: number, place: number, packed: number): void {
    this.#packed[place] ??= new Float64Array(this.#source.lastSeq + 1);
    this.#packed[place][seq] = packed;
  }
}
