import { eq } from "drizzle-orm";
import type { Policies } from "../../src/policy/policy.ts";
import { decide } from "../../src/tutor/decide.ts";
import type { Step } from "../../src/tutor/facts.ts";
import { explained, markIn } from "../../src/tutor/facts.ts";
import type { Input } from "../../src/tutor/input.ts";
import { inputOf } from "../../src/tutor/input.ts";
import { learnersChangedBy } from "../../src/tutor/instructions.ts";
import type { InstructionEntry } from "../../src/tutor/school.ts";
import { School } from "../../src/tutor/school.ts";
import type { Classroom, Release, ServingPolicy, State } from "../../src/tutor/state.ts";
import { servingOf } from "../../src/tutor/state.ts";
import { log as rows } from "../store/schema.ts";
import type { Code } from "../support/code.ts";
import type { Exchange, Log, StepRecord } from "./log.ts";
import { eventOf } from "./log.ts";
import { personFinder } from "./people.ts";
export interface Difference {
  readonly seq: number;
  readonly session: number;
  readonly field: "decisions" | "mark" | "commands" | "facts";
  readonly logged: string | null;
  readonly recomputed: string | null;
}

/** `events` and `decisions` count the whole log. Its events are `checked`, `older` or `unloaded`. */
export interface ReplayReport {
  events: number;
  decisions: number;
  /** Checked events that did not come out as logged. */
  mismatches: number;
  checked: number;
  /** Served by another release, whose rules this one does not have. */
  older: number;
  /** Served by this release with a policy from a file that was not given, or has changed since. */
  unloaded: number;
  firstMismatch?: Difference;
}

/** Folds a log from its first entry, and decides again each event that this very code served. */
export class Verifier {
  readonly report: ReplayReport = { events: 0, decisions: 0, mismatches: 0, checked: 0, older: 0, unloaded: 0 };
  readonly #school: School;
  readonly #release: Release;

  constructor({ policies, release }: Code) {
    this.#school = new School(policies);
    this.#release = release;
  }

  takeFolder(log: Log): void {
    const personOf = personFinder(log.database);
    // One transaction, so that an erasure on the running server cannot change the log halfway.
    log.database.transaction(() => {
      const lastRows = log.lastRows();
      const merges = [...log.entries({ where: eq(rows.instruction, "merge") })] as InstructionEntry[];
      const merged = new Set(merges.flatMap(({ instruction }) => learnersChangedBy(instruction)));
      for (const entry of log.entries()) {
        if (!("step" in entry)) {
          this.take(entry);
          continue;
        }
        const { learner, seq } = entry.step;
        const record = log.recordOf(entry);
        // An erasure under way has removed some of their rows and not others.
        this.take(personOf(learner) ? record : { ...record, exchange: undefined });
        if (lastRows.has(seq) && !merged.has(learner)) this.#school.learners.delete(learner);
      }
    });
  }

  take(entry: InstructionEntry | StepRecord): void {
    if ("step" in entry) {
      const state = this.#school.stateOf(entry.classId, entry.step.learner);
      const origin = this.#originOf(state.classroom, entry.step);
      this.count(origin, entry.explanations.length);
      const difference = origin === "checked" && differenceIn(entry, state, this.#school.policies);
      if (difference) {
        this.report.mismatches++;
        this.report.firstMismatch ??= difference;
      }
    }
    // The logged facts, even where they differ, so that one difference does not cause the next.
    this.#school.fold(entry);
  }

  count(origin: "checked" | "older" | "unloaded", decisions: number): void {
    this.report.events++;
    this.report[origin]++;
    this.report.decisions += decisions;
  }

  #originOf(classroom: Classroom, { arm }: Step): "checked" | "older" | "unloaded" {
    const { release, shadow } = classroom;
    if (release.code !== this.#release.code) return "older";
    const isSame = (serving: ServingPolicy | undefined): boolean =>
      !serving || release.policies[serving.name] === this.#release.policies[serving.name];
    return isSame(servingOf(classroom, arm)) && isSame(shadow) ? "checked" : "unloaded";
  }
}

/** What a logged step was decided from: the learner's own words if they are at hand, or else what they came to. */
export function inputAgain(classroom: Classroom, step: Step, exchange?: Exchange): Input {
  if (exchange) return inputOf(classroom, eventOf(step, exchange.sent), step, step.act.guest);
  return { seq: step.seq, time: step.time, act: step.act, given: markIn(step) };
}

function differenceIn(
  { step, explanations, exchange }: StepRecord,
  state: State,
  policies: Policies,
): Difference | undefined {
  const again = decide(state, inputAgain(state.classroom, step, exchange), policies);
  const saysTheSame = !exchange || isClose(exchange.commands, again.commands);
  if (saysTheSame && isClose(step, again.step) && isClose(explanations, again.explanations)) return undefined;
  const fields = [
    ["decisions", explained(step, explanations), explained(again.step, again.explanations)],
    ["mark", markIn(step), markIn(again.step)],
    ["commands", exchange?.commands, exchange && again.commands],
  ] as const;
  const [field, logged, recomputed] = fields.find(([, one, other]) => !isClose(one, other)) ?? [
    "facts",
    step,
    again.step,
  ];
  return {
    seq: step.seq,
    session: step.session,
    field,
    logged: JSON.stringify(logged) ?? null,
    recomputed: JSON.stringify(recomputed) ?? null,
  };
}

/** Another processor, or another Node, may round a power or a logarithm differently in its last digit. */
const ROUNDING = 1e-9;

function isClose(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (typeof one === "number" && typeof other === "number") return Math.abs(one - other) <= ROUNDING;
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return false;
  if (Array.isArray(one))
    return (
      Array.isArray(other) && one.length === other.length && one.every((part, place) => isClose(part, other[place]))
    );
  const [ours, theirs] = [one, other] as Record<string, unknown>[];
  for (const field in ours) if (!isClose(ours[field], theirs![field])) return false;
  for (const field in theirs) if (ours![field] === undefined && theirs[field] !== undefined) return false;
  return true;
}
