import type { TutorEvent } from "../../src/protocol/events.ts";
import { Allowance } from "../access/allowance.ts";
import type { Caller } from "../access/caller.ts";
import { GUEST } from "../live/enrolments.ts";
import { LIMITS } from "../support/limits.ts";

/** How fast events may come, and how much those who hold only a link may store. */
export class Throttle {
  readonly #learners = new Allowance(LIMITS.learnerEvents);
  readonly #keys = new Allowance(LIMITS.keyEvents);
  readonly #linkBytes = new Allowance(LIMITS.linkBytes);
  readonly #guestBytes = [new Allowance(LIMITS.guestBytes), new Allowance(LIMITS.guestBytesADay)];

  /** The learner's own allowances come first, so that one who floods cannot use up everyone's. */
  allows({ key, learner }: Caller, event: TutorEvent): boolean {
    if (!this.#learners.take(event.learner)) return false;
    if (learner !== undefined) {
      const bytes = Object.values(event).reduce<number>(
        (sum, value) => sum + Buffer.byteLength(String(value)),
        LIMITS.eventBytes,
      );
      if (!this.#linkBytes.take(learner, bytes)) return false;
      if (learner.startsWith(GUEST) && !this.#guestBytes.every((shared) => shared.take(key.id, bytes))) return false;
    }
    return this.#keys.take(key.id);
  }
}
