import { setImmediate } from "node:timers/promises";
import type { Verdict } from "../../../src/protocol/commands.ts";
import { decidedIn, markIn } from "../../../src/tutor/facts.ts";
import type { StepEntry } from "../../../src/tutor/school.ts";
import type { Log } from "../../log/log.ts";

const LISTED = 12;
/** Steps read before lessons get their turn. */
const SLICE_STEPS = 250;

export type PastContact = { readonly seq: number; readonly time: number } & (
  | { readonly activity: string }
  | { readonly exercise: string; readonly given: string; readonly correct: boolean; readonly verdict: Verdict }
);

/** A learner's latest lessons and answers on an item before the decisions of the step at `seq`, latest first. */
export async function earlierContacts(log: Log, seq: number, slot: number): Promise<PastContact[]> {
  const found: PastContact[] = [];
  let read = 0;
  for (const position of log.chain(seq)) {
    const { step } = log.entry(position) as StepEntry;
    const stamp = { seq: position, time: step.time };
    const lesson = decidedIn(step).find((decided) => decided.slot === slot && decided.action === "teach");
    if (lesson && position < seq) found.push({ ...stamp, activity: lesson.activity! });
    const mark = markIn(step);
    if (mark?.slot === slot) {
      const { exercise, correct, verdict } = mark;
      found.push({ ...stamp, exercise, correct, verdict, given: log.arrivalAt(position)?.sent.text ?? "" });
    }
    if (found.length >= LISTED) break;
    if (++read % SLICE_STEPS === 0) await setImmediate();
  }
  return found;
}
