export interface Rate {
  readonly burst: number;
  readonly perSecond: number;
}

/** Often, so that a flood of made-up names is not kept for long. */
const SWEEP_MS = 2000;

/** A token bucket for each name, kept as the one time at which the bucket will be full again. */
export class Allowance {
  readonly #fullAt = new Map<string, number>();
  readonly #intervalMs: number;
  readonly #depthMs: number;
  #sweptAt = 0;

  constructor({ burst, perSecond }: Rate) {
    this.#intervalMs = 1000 / perSecond;
    this.#depthMs = burst * this.#intervalMs;
  }

  /** Takes tokens; false when there are too few. */
  take(name: string, tokens = 1): boolean {
    const now = performance.now();
    if (now - this.#sweptAt > SWEEP_MS) this.#sweep(now);
    const fullAt = Math.max(this.#fullAt.get(name) ?? now, now) + tokens * this.#intervalMs;
    if (fullAt - now > this.#depthMs + this.#intervalMs / 2) return false;
    this.#fullAt.set(name, fullAt);
    return true;
  }

  /** Returns the token that was just taken. */
  giveBack(name: string): void {
    this.#fullAt.set(name, this.#fullAt.get(name)! - this.#intervalMs);
  }

  #sweep(now: number): void {
    this.#sweptAt = now;
    for (const [name, fullAt] of this.#fullAt) if (fullAt <= now) this.#fullAt.delete(name);
  }
}
