import { School } from "../../src/tutor/school.ts";
import { inputOf, instructionOf, isEventRow, type LogRow, outputsOf } from "./entries.ts";

const OUTPUTS = ["decisions", "mark", "commands"] as const;

export interface Difference {
  readonly seq: number;
  readonly session: number;
  readonly field: (typeof OUTPUTS)[number];
  readonly logged: string | null;
  readonly recomputed: string | null;
}

export interface ReplayReport {
  readonly events: number;
  readonly decisions: number;
  /** Events that did not come out as logged. */
  readonly mismatches: number;
  readonly firstMismatch?: Difference;
}

/** Runs a log again from its first row, through the step function that served it, and compares every output. */
export class Verifier {
  readonly #school = new School();
  #events = 0;
  #decisions = 0;
  #mismatches = 0;
  #firstMismatch: Difference | undefined;

  /** Lets go of a learner who has no more rows, so that memory follows those who are active at once. */
  dismiss(learner: number): void {
    this.#school.learners.delete(learner);
  }

  get report(): ReplayReport {
    return {
      events: this.#events,
      decisions: this.#decisions,
      mismatches: this.#mismatches,
      firstMismatch: this.#firstMismatch,
    };
  }

  take(row: LogRow): void {
    if (!isEventRow(row)) {
      this.#school.instruct(row.classId, instructionOf(row), row);
      return;
    }
    const outcome = this.#school.step(row.classId, row.learner, inputOf(row));
    const outputs = outputsOf(outcome);
    this.#events++;
    this.#decisions += outcome.decisions.length;
    // An erased learner's commands are gone; their decisions are still there to check.
    const field = OUTPUTS.find(
      (name) => !agree(outputs[name], row[name]) && (name !== "commands" || row.eventId !== null),
    );
    if (!field) return;
    this.#mismatches++;
    this.#firstMismatch ??= {
      seq: row.seq,
      session: row.session,
      field,
      logged: row[field],
      recomputed: outputs[field],
    };
  }
}

/** Another processor, or another Node, may round a power or a logarithm differently in its last digit. */
const ROUNDING = 1e-9;

function agree(recomputed: string | null, logged: string | null): boolean {
  if (recomputed === logged || recomputed === null || logged === null) return recomputed === logged;
  try {
    return isClose(JSON.parse(recomputed), JSON.parse(logged));
  } catch {
    return false;
  }
}

function isClose(one: unknown, other: unknown): boolean {
  if (typeof one === "number" && typeof other === "number") return Math.abs(one - other) <= ROUNDING;
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return one === other;
  const [ours, theirs] = [Object.entries(one), Object.entries(other)];
  return (
    ours.length === theirs.length &&
    ours.every(([name, value], index) => name === theirs[index]![0] && isClose(value, theirs[index]![1]))
  );
}
