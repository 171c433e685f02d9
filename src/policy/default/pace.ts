import { FIRST_PACE, PACE_RATE, PATIENCE } from "../../support/tuning.ts";
/** What a step has lately been expected to teach a learner, in items, and over how many steps. */
export interface Pace {
  readonly gain: number;
  readonly steps: number;
}

export const NEW_PACE: Pace = { gain: FIRST_PACE, steps: 0 };

export function paceAfter({ gain, steps }: Pace, latest: number): Pace {
  const weight = 1 / (steps + 3);
  return { gain: gain + Math.max(PACE_RATE, weight) * (latest - gain), steps: steps + Number(weight > PACE_RATE) };
}

export function priceOf({ gain }: Pace): number {
  return PATIENCE * gain;
}
