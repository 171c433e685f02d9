import type { Command } from "../../src/protocol/commands.ts";
import type { TutorEvent } from "../../src/protocol/events.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { type Instruction, instruct } from "../../src/tutor/instruct.ts";
import type { Act } from "../../src/tutor/play.ts";
import type { Classroom } from "../../src/tutor/state.ts";
import { type Outcome, step } from "../../src/tutor/step.ts";
import { eventRow, inputOf, instructionOf, instructionRow, isEventRow, type Transport } from "../log/entries.ts";
import type { Log } from "../log/log.ts";
import type { Committer } from "../store/committer.ts";
import type { Database } from "../store/database.ts";
import { checkpoints, testResults } from "../store/schema.ts";
import type { Enrolment, Enrolments, Progress } from "./enrolments.ts";
import { summaryWriter } from "./summaries.ts";

export interface JournalParts {
  readonly database: Database;
  readonly log: Log;
  readonly committer: Committer;
  readonly enrolments: Enrolments;
  readonly clock: () => number;
}

/**
 * Keeps memory and the log in step: every change to a classroom or a learner is made here, with its row.
 * `record` and `instruct` run inside `Committer.write`.
 */
export class Journal {
  readonly classrooms = new Map<string, Classroom>();
  /** Enrolments that have changed since their last snapshot. */
  readonly unsaved = new Set<Enrolment>();
  readonly #unsummarised = new Set<Enrolment>();
  readonly #parts: JournalParts;
  readonly #writeSummary: (progress: Progress) => void;
  #lastSeq = 0;

  /** Starts from the last checkpoint and steps through what the log holds after it. */
  constructor(parts: JournalParts) {
    this.#parts = parts;
    this.#writeSummary = summaryWriter(parts.database);
    this.#recover();
  }

  get lastSeq(): number {
    return this.#lastSeq;
  }

  classroom(classId: string): Classroom {
    const classroom = this.classrooms.get(classId);
    if (!classroom) throw new Refusal("not_found", `There is no class "${classId}".`);
    return classroom;
  }

  record(enrolment: Enrolment, event: TutorEvent, transport: Transport): readonly Command[] {
    const { database, log, committer, enrolments, clock } = this.#parts;
    const { classId, progress } = enrolment;
    const classroom = this.classroom(classId);
    const [seq, time] = [this.#lastSeq + 1, clock()];
    const outcome = step(classroom, progress.state, { seq, time, event });

    log.append(eventRow({ seq, time, classId, event, transport, previous: progress.lastSeq }, outcome));
    if (outcome.testResult) {
      const { id: test, ...result } = outcome.testResult;
      database
        .insert(testResults)
        .values({ seq, time, learner: enrolment.number, test, ...result })
        .run();
    }
    // The session that has just ended will not be summarised again.
    if (progress.state.session && outcome.learner.session?.id === seq) this.#writeSummary(progress);

    committer.onRollback(() => {
      this.#lastSeq = seq - 1;
      this.classrooms.set(classId, classroom);
      enrolment.progress = progress;
      enrolment.recent = undefined;
      if (progress.lastSeq === null) this.#untrack(enrolment);
    });
    if (transport !== "server") enrolments.rememberEvent(enrolment, event.id, seq);
    this.#adopt(enrolment, seq, event, outcome);
    return outcome.commands;
  }

  instruct(classId: string, instruction: Instruction): Classroom {
    const before = instruction.type === "open-class" ? undefined : this.classroom(classId);
    const stamp = { seq: this.#lastSeq + 1, time: this.#parts.clock() };
    const row = instructionRow(classId, instruction, stamp);
    // Applied as it will be read back, so that replay sees just what the server saw.
    const after = instruct(before, instructionOf(row), stamp);
    this.#parts.log.append(row);
    this.#parts.committer.onRollback(() => {
      this.#lastSeq = stamp.seq - 1;
      if (before) this.classrooms.set(classId, before);
      else this.classrooms.delete(classId);
    });
    this.#lastSeq = stamp.seq;
    this.classrooms.set(classId, after);
    return after;
  }

  /** Brings the `learners` and `sessions` tables up to date. They are left to trail, to keep commits small. */
  async settle(): Promise<void> {
    const { committer } = this.#parts;
    await committer.writeEach([...this.#unsummarised], (enrolment) => {
      if (!this.#unsummarised.delete(enrolment)) return;
      committer.onRollback(() => this.#unsummarised.add(enrolment));
      this.#writeSummary(enrolment.progress);
    });
  }

  /** Stops saving and summarising a enrolment that has been erased. */
  release(enrolment: Enrolment): void {
    this.#parts.committer.onRollback(() => this.#track(enrolment));
    this.#untrack(enrolment);
  }

  #track(enrolment: Enrolment): void {
    this.unsaved.add(enrolment);
    this.#unsummarised.add(enrolment);
  }

  #untrack(enrolment: Enrolment): void {
    this.unsaved.delete(enrolment);
    this.#unsummarised.delete(enrolment);
  }

  #adopt(enrolment: Enrolment, seq: number, act: Act, { classroom, learner }: Outcome): void {
    this.#lastSeq = seq;
    this.classrooms.set(enrolment.classId, classroom);
    enrolment.progress = {
      state: learner,
      lastSeq: seq,
      object: act.type === "touch" ? act.object : enrolment.progress.object,
    };
    this.#track(enrolment);
  }

  #recover(): void {
    const { database, log, enrolments } = this.#parts;
    const checkpoint = database.select().from(checkpoints).get();
    for (const [id, classroom] of JSON.parse(checkpoint?.classrooms ?? "[]")) this.classrooms.set(id, classroom);
    this.#lastSeq = checkpoint?.seq ?? 0;
    const seen = new Map<number, Enrolment>();
    for (const row of log.after(this.#lastSeq)) {
      const classroom = this.classrooms.get(row.classId);
      if (isEventRow(row)) {
        const enrolment = seen.get(row.learner) ?? enrolments.byNumber(row.learner);
        seen.set(row.learner, enrolment);
        const input = inputOf(row);
        this.#adopt(enrolment, row.seq, input.event, step(classroom!, enrolment.progress.state, input));
        if (enrolment.id === "") this.#untrack(enrolment);
      } else {
        this.#lastSeq = row.seq;
        this.classrooms.set(row.classId, instruct(classroom, instructionOf(row), row));
      }
    }
  }
}
