import type { TutorEvent } from "../../src/protocol/events.ts";
import { Allowance } from "../access/allowance.ts";
import type { Caller } from "../access/caller.ts";
import { GUEST } from "../live/enrolments.ts";
import { LIMITS } from "../support/limits.ts";

/** What an event takes on disk besides its own text. */
const ROW_BYTES = 300;

/** How fast events may come, and how much those who hold only a link may store. */
export class Throttle {
  readonly #learners = new Allowance(LIMITS.learnerEvents);
  readonly #keys = new Allowance(LIMITS.keyEvents);
  readonly #linkBytes = new Allowance(LIMITS.linkBytes);
  readonly #guestBytes = new Allowance(LIMITS.guestBytes);
  readonly #classGuestBytes = [new Allowance(LIMITS.classGuestBytes), new Allowance(LIMITS.classGuestBytesADay)];

  /** The learner's own allowances come first, so that one who floods cannot use up everyone's. */
  allows(caller: Caller, event: TutorEvent): boolean {
    return this.#learners.take(event.learner) && this.#hasRoomFor(caller, event) && this.#keys.take(caller.key.id);
  }

  #hasRoomFor({ key, learner }: Caller, event: TutorEvent): boolean {
    if (learner === undefined) return true;
    const text = Buffer.byteLength(Object.values(event).join(""));
    if (!learner.startsWith(GUEST)) return this.#linkBytes.take(learner, text);
    const stored = text + ROW_BYTES;
    return (
      this.#guestBytes.take(learner, stored) && this.#classGuestBytes.every((shared) => shared.take(key.id, stored))
    );
  }
}
