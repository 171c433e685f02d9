import type { Grade } from "../course/model.ts";
import type { Mind } from "../knowledge/learner-model.ts";
import type { GamePhrases } from "../locales/index.ts";
import type { Answer, Decision } from "../policy/contract.ts";
import type { Command, CommandOf } from "../protocol/commands.ts";
import type { Random } from "../support/random.ts";
import type { Classroom, Learner, TestPaper, Visit } from "./state.ts";
import type { Syllabus } from "./syllabus.ts";

export interface Mark extends Omit<Answer, "item" | "time">, Grade {
  /** The item's id. */
  readonly item: string;
  /** 1 for the learner's first answer on this item. */
  readonly attempt: number;
}

export interface TestResult extends Pick<TestPaper, "id" | "kind"> {
  readonly correct: number;
  readonly asked: number;
}

/** A step under way. It starts as shallow copies of the state, so that what the step was given never changes. */
export interface Draft {
  readonly classroom: Classroom;
  readonly learner: { -readonly [Field in keyof Learner]: Learner[Field] };
  mind: Mind;
  readonly syllabus: Syllabus;
  readonly phrases: GamePhrases;
  readonly seq: number;
  readonly time: number;
  readonly random: Random;
  readonly decisions: Decision[];
  readonly commands: Command[];
  mark?: Mark;
  testResult?: TestResult;
}

/** Lessons and questions left open at once, each at its own object; the oldest is dropped unmarked. */
const OPEN_VISITS = 8;

export function nextCommandId(draft: Draft): string {
  return `${draft.learner.number}-${++draft.learner.commands}`;
}

export function say(draft: Draft, text: string): void {
  draft.commands.push({ id: nextCommandId(draft), type: "say", text });
}

export function done(draft: Draft, text: string, extras?: Pick<CommandOf<"done">, "goTo" | "score">): void {
  draft.commands.push({ id: nextCommandId(draft), type: "done", text, ...extras });
}

/** Sends a lesson or a question, and keeps it open until the learner responds. */
export function openVisit(draft: Draft, visit: Visit): void {
  const others = draft.learner.visits.filter(({ target }) => target !== visit.target);
  draft.learner.visits = [visit, ...others.slice(0, OPEN_VISITS - 1)];
  draft.commands.push(visit.command);
  if (visit.command.type === "teach") draft.learner.shown = { slot: visit.slot, time: draft.time };
}

export function closeVisit(draft: Draft, target: Visit["target"]): void {
  draft.learner.visits = draft.learner.visits.filter((visit) => visit.target !== target);
}
