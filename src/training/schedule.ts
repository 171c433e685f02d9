import { FIRST_FIT_EVENTS, FIT_GROWTH, MOST_EVENTS_BETWEEN_FITS } from "../support/tuning.ts";
import type { ServingPolicy } from "../tutor/state.ts";

/** Fits grow rarer as the log grows, so that their total cost stays in proportion to it. */
export function trainingIsDue({ events, eventsAtLastFit }: Pick<ServingPolicy, "events" | "eventsAtLastFit">): boolean {
  return (
    events - eventsAtLastFit >=
    Math.min(MOST_EVENTS_BETWEEN_FITS, Math.max(FIRST_FIT_EVENTS, eventsAtLastFit * (FIT_GROWTH - 1)))
  );
}
