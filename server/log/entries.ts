import type { Decision, Turn } from "../../src/policy/contract.ts";
import type { TutorEvent } from "../../src/protocol/events.ts";
import type { Mark } from "../../src/tutor/draft.ts";
import type { Instruction, Stamp } from "../../src/tutor/instruct.ts";
import type { Act } from "../../src/tutor/play.ts";
import type { Input, Outcome } from "../../src/tutor/step.ts";
import type { log } from "../store/schema.ts";

// How events and instructions become rows of the log, and back.

export type LogRow = typeof log.$inferSelect;
export type EventRow = LogRow & { readonly learner: number; readonly session: number };
export type Transport = "http" | "ws" | "lsl" | "server";

export interface Arrival extends Stamp {
  readonly classId: string;
  readonly event: TutorEvent;
  readonly transport: Transport;
  /** The learner's last row before this one. */
  readonly previous: number | null;
}

export function isEventRow(row: LogRow): row is EventRow {
  return row.learner !== null;
}

export function eventRow({ seq, time, classId, event, transport, previous }: Arrival, outcome: Outcome): LogRow {
  const { object, command, hears, text } = event as {
    object?: string;
    command?: string;
    hears?: boolean;
    text?: string;
  };
  return {
    seq,
    time,
    classId,
    type: event.type,
    body: JSON.stringify({ object, command, hears }),
    learner: outcome.learner.number,
    previous,
    session: outcome.learner.session?.id ?? seq,
    transport,
    eventId: event.id,
    typed: text ?? null,
    courseVersion: outcome.classroom.course.version,
    policyVersion: outcome.policyVersion,
    ...outputsOf(outcome),
  };
}

/** What a step gave, as the log holds it and as replay compares it. */
export function outputsOf({ mark, decisions, commands }: Outcome): Pick<LogRow, "mark" | "decisions" | "commands"> {
  return {
    mark: mark ? JSON.stringify(mark) : null,
    decisions: decisions.length > 0 ? JSON.stringify(decisions) : null,
    commands: JSON.stringify(commands),
  };
}

export function instructionRow(classId: string, { type, ...body }: Instruction, { seq, time }: Stamp): LogRow {
  return {
    seq,
    time,
    classId,
    type,
    body: JSON.stringify(body),
    learner: null,
    previous: null,
    session: null,
    transport: null,
    eventId: null,
    typed: null,
    courseVersion: null,
    policyVersion: null,
    mark: null,
    decisions: null,
    commands: null,
  };
}

export function instructionOf(row: LogRow): Instruction {
  return { type: row.type, ...JSON.parse(row.body) };
}

export function actOf(row: LogRow): Act {
  const act = JSON.parse(row.body);
  act.type = row.type;
  if (row.type !== "answer") return act;
  act.text = row.typed ?? "";
  if (row.typed === null) act.grade = markOf(row);
  return act;
}

export function inputOf(row: LogRow): Input {
  return { seq: row.seq, time: row.time, event: actOf(row) };
}

export function markOf(row: LogRow): Mark | undefined {
  return row.mark === null ? undefined : JSON.parse(row.mark);
}

export function decisionsOf(row: LogRow): Decision[] {
  return row.decisions === null ? [] : JSON.parse(row.decisions);
}

export function turnOfRow(row: EventRow): Turn {
  return { learner: row.learner, time: row.time, answer: markOf(row), decisions: decisionsOf(row) };
}
