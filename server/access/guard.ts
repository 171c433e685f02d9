import { setTimeout } from "node:timers/promises";
import { Refusal } from "../../src/support/refusal.ts";
import { LIMITS } from "../support/limits.ts";
import { Allowance } from "./allowance.ts";

/**
 * Slows the answer to repeated wrong secrets. A right secret never waits, so one broken object cannot lock out
 * a class that shares its simulator's address.
 */
export class Guard {
  readonly #mistakes = new Allowance(LIMITS.wrongSecrets);
  readonly #wrongCodes = new Allowance(LIMITS.wrongCodes);
  #waiting = 0;

  async slow(address: string | undefined): Promise<void> {
    if (this.#mistakes.take(address ?? "") || this.#waiting >= LIMITS.wrongSecretsWaiting) return;
    this.#waiting++;
    await setTimeout(LIMITS.wrongSecretDelayMs);
    this.#waiting--;
  }

  /**
   * Looks a join code or a personal code up, unless `source` (an address or a learner) has given too many wrong ones. A code is short
   * enough to guess, so here even the right one is refused.
   */
  tryCode<Found>(source: string, lookUp: () => Found | undefined): Found | undefined {
    if (!this.#wrongCodes.take(source)) {
      throw new Refusal("too_many_codes", "Too many wrong codes. Wait a minute, then type it again.");
    }
    const found = lookUp();
    if (found !== undefined) this.#wrongCodes.giveBack(source);
    return found;
  }
}
