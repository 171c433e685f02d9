import type { Turn } from "../../training/log.ts";
import type { LoggedStep } from "./step.ts";
/** Steps as training reads them. An item's slot is its index. */
export function turnsOf(steps: readonly LoggedStep[]): Turn[] {
  return steps.map(({ learner, item: slot, time, correct, kind, choices, echo, explained, probability }) =>
    correct === undefined
      ? { learner, time, lesson: { slot, activity: kind, probability } }
      : { learner, time, answer: { slot, choices, correct, echo, explained, probability } },
  );
}
