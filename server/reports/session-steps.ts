import type { Command } from "../../src/protocol/commands.ts";
import type { Mark } from "../../src/tutor/facts.ts";
import { markIn } from "../../src/tutor/facts.ts";
import type { AnonymousEvent } from "../../src/tutor/input.ts";
import type { StepEntry } from "../../src/tutor/school.ts";
import type { Log } from "../log/log.ts";
import { eventOf } from "../log/log.ts";
import type { Person } from "../log/people.ts";
import type { DecisionView } from "./decision-views.ts";
import { decisionViews } from "./decision-views.ts";
/** One event of a session, with all that came of it. */
export interface SessionStep {
  readonly seq: number;
  readonly time: number;
  readonly policyVersion: number;
  readonly event: AnonymousEvent & { readonly id: string };
  readonly mark?: Omit<Mark, "type">;
  readonly decisions: readonly DecisionView[];
  readonly commands: readonly Command[];
}

/** `person` has not been erased. */
export function sessionStep(log: Log, entry: StepEntry, person: Person): SessionStep {
  const { step } = entry;
  const { sent, commands } = log.exchangeOf(step)!;
  const marked = markIn(step);
  const { type: _type, ...mark } = marked ?? ({} as Mark);
  return {
    seq: step.seq,
    time: step.time,
    policyVersion: step.policyVersion,
    event: eventOf(step, sent),
    mark: marked && mark,
    decisions: decisionViews(log, entry, person),
    commands,
  };
}
