import type { Command } from "../../src/protocol/commands.ts";
import type { Mark } from "../../src/tutor/draft.ts";
import type { Act } from "../../src/tutor/play.ts";
import { actOf, type LogRow, markOf } from "../log/entries.ts";
import { type DecisionView, decisionViews, type Person } from "./decision-views.ts";

/** One event of a session, with all that came of it. */
export interface SessionStep {
  readonly seq: number;
  readonly time: number;
  readonly event: Act & { readonly id: string };
  readonly mark?: Mark;
  readonly decisions: readonly DecisionView[];
  readonly commands: readonly Command[];
}

export function sessionStep(row: LogRow, person: Person): SessionStep {
  return {
    seq: row.seq,
    time: row.time,
    event: { id: row.eventId!, ...actOf(row) },
    mark: markOf(row),
    decisions: decisionViews(row, person),
    commands: JSON.parse(row.commands!),
  };
}
