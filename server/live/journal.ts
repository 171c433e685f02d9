import { isDeepStrictEqual } from "node:util";
import type { Command } from "../../src/protocol/commands.ts";
import type { TutorEvent } from "../../src/protocol/events.ts";
import { Refusal } from "../../src/support/refusal.ts";
import type { Step } from "../../src/tutor/facts.ts";
import { inputOf } from "../../src/tutor/input.ts";
import { type Instruction, learnersChangedBy } from "../../src/tutor/instructions.ts";
import type { Entry, InstructionEntry } from "../../src/tutor/school.ts";
import { School } from "../../src/tutor/school.ts";
import type { Classroom, Learner, PolicyFault } from "../../src/tutor/state.ts";
import type { Sent, Transport } from "../log/log.ts";
import { Snapshots, sealedClassroom } from "../log/snapshots.ts";
import { Summaries } from "../log/summaries.ts";
import type { Code } from "../support/code.ts";
import type { Storage } from "./storage.ts";

/** Folding an instruction of this many bytes, such as a course, takes as long as folding an event. */
const BYTES_PER_EVENT = 500;
/** Entries between the checkpoints of a long fold, which bound its memory and let it resume after a kill. */
const FOLDED_AT_A_TIME = 200_000;

export interface Arrival extends Pick<Sent, "alias"> {
  readonly transport: Transport;
  readonly isGuest: boolean;
}

export interface JournalHooks {
  readonly onRebuild: () => void;
  readonly onFault: (classId: string, fault: PolicyFault) => void;
}

/**
 * Keeps memory and the log in step: every change to a classroom or a learner is made here, with its row.
 * `record` and `instruct` run inside `Committer.write`.
 */
export class Journal {
  readonly code: Code;
  readonly school: School;
  readonly snapshots: Snapshots;
  /** Learners who have changed, or been erased, since the last checkpoint. */
  readonly unsaved = new Set<number>();
  readonly #unsummarised = new Set<number>();
  /** The version of its course that each class's rows have been counted in. */
  readonly #counted = new Map<string, number>();
  readonly #storage: Storage;
  readonly #summaries: Summaries;
  readonly #hooks: JournalHooks;
  #lastSeq = 0;
  #work = 0;

  /** Starts from the last checkpoint, or from nothing if another release made it, and folds what the log holds after. */
  constructor(storage: Storage, code: Code, hooks: JournalHooks) {
    this.code = code;
    this.#storage = storage;
    this.#hooks = hooks;
    this.#summaries = new Summaries(storage.log);
    this.snapshots = new Snapshots(storage.log, code);
    this.school = new School(code.policies, (number) => this.snapshots.learner(number));
    this.#recover();
  }

  get lastSeq(): number {
    return this.#lastSeq;
  }

  /** How much has been logged or folded since the start, in events' worth of folding. */
  get work(): number {
    return this.#work;
  }

  classroom(classId: string): Classroom {
    const classroom = this.school.classrooms.get(classId);
    if (!classroom) throw new Refusal("not_found", `There is no class "${classId}".`);
    return classroom;
  }

  /** A learner's state, without bringing them into memory. */
  learner(number: number): Learner {
    return this.school.learners.get(number) ?? this.snapshots.learner(number);
  }

  record(
    classId: string,
    learner: number,
    event: TutorEvent,
    { transport, isGuest, alias }: Arrival,
  ): readonly Command[] {
    const { log, committer, clock } = this.#storage;
    const before = this.school.stateOf(classId, learner);
    const seq = this.#lastSeq + 1;
    committer.onRollback(() => {
      this.#lastSeq = seq - 1;
      this.school.adopt(classId, before);
    });
    const { step, explanations, commands, state } = this.school.serve(
      classId,
      learner,
      inputOf(before.classroom, event, { seq, time: clock() }, isGuest),
    );
    const { id, object, command, text } = event as Sent;
    log.appendStep(
      { classId, step, explanations, exchange: { transport, sent: { id, object, command, text, alias }, commands } },
      before.learner.lastSeq,
    );
    this.#noteStep(before.learner, step);
    if (state.classroom.fault !== before.classroom.fault) this.#hooks.onFault(classId, state.classroom.fault!);
    return commands;
  }

  instruct(classId: string, instruction: Instruction): Classroom {
    const { log, committer, clock } = this.#storage;
    const before = instruction.type === "open-class" ? undefined : this.classroom(classId);
    const changed = learnersChangedBy(instruction).map((number) => this.school.learner(number));
    const seq = this.#lastSeq + 1;
    committer.onRollback(() => {
      this.#lastSeq = seq - 1;
      if (before) this.school.classrooms.set(classId, before);
      else this.school.classrooms.delete(classId);
      for (const learner of changed) this.school.learners.set(learner.number, learner);
    });
    // Folded as it will be read back, so that replay sees just what the server saw.
    const [entry, bytes] = log.appendInstruction({ classId, seq, time: clock(), instruction });
    this.#fold(entry);
    this.#work += bytes / BYTES_PER_EVENT;
    return this.classroom(classId);
  }

  /** Brings the tables that listings read up to date. They are left to trail, to keep commits small. */
  async settle(): Promise<void> {
    const { committer } = this.#storage;
    await committer.writeEach([...this.#unsummarised], (number) => {
      committer.onRollback(() => this.#unsummarised.add(number));
      this.#summarise(number);
    });
    for (const [classId, { course }] of [...this.school.classrooms]) {
      if (this.#counted.get(classId) === course.version) continue;
      const stale = this.#summaries.outOfDate(classId, course);
      await committer.writeEach(stale, (number) => this.#summaries.recount(number, course));
      this.#counted.set(classId, course.version);
    }
  }

  #summarise(number: number): void {
    const learner = this.school.learners.get(number);
    if (this.#unsummarised.delete(number) && learner?.lastSeq) this.#summaries.write(learner);
  }

  #fold(entry: Entry): void {
    if ("step" in entry) this.#noteStep(this.school.learner(entry.step.learner), entry.step);
    else this.#noteInstruction(entry);
    this.school.fold(entry);
  }

  #noteInstruction({ seq, classId, instruction }: InstructionEntry): void {
    const { school } = this;
    this.#lastSeq = seq;
    if (instruction.type === "forget") {
      const kept = instruction.keepsStudies ? this.classroom(classId).endedStudies.map(({ id }) => id) : [];
      this.#summaries.forget(school.learner(instruction.learner), kept);
    }
    if (instruction.type === "merge")
      this.#summaries.merge(school.learner(instruction.learner), school.learner(instruction.into));
    for (const number of learnersChangedBy(instruction)) {
      this.unsaved.add(number);
      this.#unsummarised.add(number);
      this.#counted.delete(classId);
    }
  }

  #noteStep(before: Learner, step: Step): void {
    this.#lastSeq = step.seq;
    this.#work++;
    this.#summaries.noteStep(before, step);
    this.unsaved.add(step.learner);
    this.#unsummarised.add(step.learner);
  }

  #recover(): void {
    const { database, log, clock } = this.#storage;
    const [saved, end] = [this.snapshots.classrooms(), log.lastSeq()];
    for (const [id, classroom] of saved ?? []) this.school.classrooms.set(id, classroom);
    if (!saved) {
      if (end > 0) this.#hooks.onRebuild();
      database.transaction(() => {
        this.snapshots.clear();
        this.#summaries.clear();
      });
    }
    this.#lastSeq = this.snapshots.seq;
    while (this.#lastSeq < end) {
      const stretch = { first: this.#lastSeq + 1, last: Math.min(end, this.#lastSeq + FOLDED_AT_A_TIME) };
      database.transaction(() => {
        for (const entry of log.entries(stretch)) this.#fold(entry);
        this.#lastSeq = stretch.last;
        // The rest of a short tail is left to the running server, so that a start after a crash is quick.
        if (!saved || stretch.last < end) this.#saveAll();
      });
    }
    database.transaction(() => {
      const instruction = { type: "release", release: this.code.release } as const;
      for (const [classId, { release }] of this.school.classrooms) {
        if (isDeepStrictEqual(release, this.code.release)) continue;
        this.#fold(log.appendInstruction({ classId, seq: this.#lastSeq + 1, time: clock(), instruction })[0]);
      }
    });
  }

  /** A checkpoint in one go, for when no lesson is waiting. It leaves no learner in memory. */
  #saveAll(): void {
    const { learners, classrooms } = this.school;
    for (const number of this.unsaved) {
      this.#summarise(number);
      if (learners.has(number)) this.snapshots.saveLearner(learners.get(number)!, this.#lastSeq);
    }
    const sealed = [...classrooms].map(([id, classroom]) => [id, sealedClassroom(classroom)] as const);
    this.snapshots.finish(
      this.#lastSeq,
      sealed,
      [...this.unsaved].filter((number) => !learners.has(number)),
    );
    this.unsaved.clear();
    learners.clear();
    this.#work = 0;
  }
}
