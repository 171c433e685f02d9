import { hasBit } from "../../../src/support/bit-set.ts";
import { MASTERED_CHANCE, POINTS } from "../../../src/support/tuning.ts";
import type { Draft } from "../../../src/tutor/draft.ts";
import type { Mark } from "../../../src/tutor/facts.ts";
import type { Rewards } from "../../../src/tutor/score.ts";
import { chanceAfter, kindOfAnswer } from "../../../src/tutor/score.ts";
/**
 * What answers earned, as the scores in the log have shown it. No reply shows what an answer in a test earned until
 * the test ends, so it is taken to have earned what others like it did.
 */
export class Earnings {
  readonly #points = new Map<keyof typeof POINTS, number>();
  /** The chances of being known, by today's model, between which badges were seen to start. */
  #highestWithout = 0;
  #lowestWith = 1;

  /** `points` and `badges` are what the reply to this one answer added. */
  note(draft: Draft, mark: Mark, points: number, badges: number): void {
    if (!mark.correct) return;
    this.#points.set(kindOfAnswer(mark), points);
    if (mark.echo || hasBit(draft.learner.badges, mark.slot)) return;
    const known = chanceAfter(draft, mark);
    if (badges > 0) this.#lowestWith = Math.min(this.#lowestWith, known);
    else this.#highestWithout = Math.max(this.#highestWithout, known);
  }

  /** Today's figures stand only where the log has shown nothing against them. */
  get rewards(): Rewards {
    const masteredChance = Math.min(this.#lowestWith, Math.max(MASTERED_CHANCE, this.#highestWithout + Number.EPSILON));
    return { points: { ...POINTS, ...Object.fromEntries(this.#points) }, masteredChance };
  }
}
