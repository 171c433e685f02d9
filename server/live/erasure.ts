import { setTimeout } from "node:timers/promises";
import { and, eq, inArray, type SQL } from "drizzle-orm";
import { Refusal } from "../../src/support/refusal.ts";
import { targetOf } from "../../src/tutor/objects.ts";
import type { InstructionEntry, StepEntry } from "../../src/tutor/school.ts";
import type { Learner } from "../../src/tutor/state.ts";
import { isEnrolled } from "../log/people.ts";
import type { Database } from "../store/database.ts";
import { isStorageError } from "../store/database.ts";
import { learners, log } from "../store/schema.ts";
import { TaskQueue } from "../support/task-queue.ts";
import type { Enrolments } from "./enrolments.ts";
import type { Journal } from "./journal.ts";
import type { ObjectRegister } from "./object-register.ts";
import type { Storage } from "./storage.ts";

export interface Erased {
  readonly learners: number;
  readonly events: number;
}

type ErasureListener = (classId: string, ids: readonly string[]) => void;

export interface ErasureTerms {
  /** Spares someone who has acted since they were found. */
  readonly stillHolds?: (learner: Learner) => boolean;
  readonly keepsStudies?: boolean;
}

interface ErasureParts extends Storage {
  readonly journal: Journal;
  readonly enrolments: Enrolments;
  readonly objects: ObjectRegister;
}

/** Ten seconds in all: enough for a backup or a replay of a school's log to end. */
const READER_WAIT = { tries: 100, pauseMs: 100 };
/** Rows looked up between commits. */
const ROWS_AT_A_TIME = 1000;

/**
 * Erases learners in two steps: from every view, in one commit each, then from the bytes of the files, in slices between
 * lessons. Their facts stay, under a number that leads to nobody, because everyone else's decisions were made from them.
 */
export class Erasure {
  readonly #parts: ErasureParts;
  readonly #queue = new TaskQueue();
  readonly #listeners = new Set<ErasureListener>();
  #isStopped = false;

  constructor(parts: ErasureParts) {
    this.#parts = parts;
  }

  /** By id: in one class, or else in every one. */
  async forget(id: string, classId: string | undefined): Promise<Erased> {
    const records = this.#parts.enrolments.of(id).filter((each) => (classId ?? each.classId) === each.classId);
    const erased = await this.forgetAll(
      inArray(
        learners.number,
        records.map(({ number }) => number),
      ),
    );
    if (erased.learners === 0) {
      throw new Refusal("not_found", "No learner has that id: they are erased already, or it is a name and not an id.");
    }
    return { ...erased, learners: 1 };
  }

  /** The records that `forgetAll` would erase. */
  async find(where: SQL): Promise<(typeof learners.$inferSelect)[]> {
    const { database, journal } = this.#parts;
    await journal.settle();
    return database.select().from(learners).where(and(isEnrolled, where)).all();
  }

  async forgetAll(where: SQL, { stillHolds = () => true, keepsStudies }: ErasureTerms = {}): Promise<Erased> {
    const { committer, journal, enrolments } = this.#parts;
    const total = { learners: 0, events: 0 };
    for (const { id, number, classId } of await this.find(where)) {
      const erased = await committer.write(() => {
        const enrolment = enrolments.of(id!).find((each) => each.number === number);
        const state = enrolment && journal.learner(number);
        if (!state || !stillHolds(state)) return undefined;
        journal.instruct(classId, { type: "forget", learner: number, keepsStudies });
        return { ids: enrolments.remove(enrolment), events: state.events };
      });
      if (!erased) continue;
      for (const listener of this.#listeners) listener(classId, erased.ids);
      total.learners++;
      total.events += erased.events;
    }
    await this.finish();
    return total;
  }

  onErased(listener: ErasureListener): void {
    this.#listeners.add(listener);
  }

  /** Removes whatever erasures have left in the files. */
  finish(): Promise<void> {
    const result = this.#queue.run(() => this.#finish());
    return result.catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal(
        error.code,
        `The erasure is recorded, but the files may still hold traces: ${error.message.replace(/\.$/, "")}. ` +
          "It is finished by the next one, by the next start, or by a running server within minutes.",
      );
    });
  }

  stop(): Promise<void> {
    this.#isStopped = true;
    return this.#queue.drain();
  }

  async #finish(): Promise<void> {
    const { database, committer } = this.#parts;
    const pending = database.select().from(learners).where(eq(learners.erasing, true)).all();
    if (pending.length === 0) return;
    for (const { classId, lastSeq } of pending) await this.#eraseExchanges(classId, lastSeq ?? 0);
    await this.#eraseMessages(new Set(pending.map(({ number }) => number)));
    for (const table of ["learners", "objects"]) await committer.write(() => rewriteTable(database, table));
    await this.#emptyWriteAheadLog();
    await committer.writeEach(
      pending,
      ({ number }) => void database.update(learners).set({ erasing: false }).where(eq(learners.number, number)).run(),
    );
  }

  async #eraseExchanges(classId: string, lastSeq: number): Promise<void> {
    const { committer, log: rows, journal, objects } = this.#parts;
    const eraseEach = (positions: readonly number[]): Promise<void> => {
      this.#requireRunning();
      return committer.writeEach(positions, (seq) => {
        // A name that meant nothing in the course, then or now, is free text, which may name its sender.
        const object = rows.arrivalAt(seq)?.sent.object;
        const isStray = object !== undefined && !targetOf(journal.classroom(classId), object);
        if (isStray && (rows.entry(seq) as StepEntry).step.act.target === "course")
          objects.forgetTouch(classId, object);
        rows.erase(seq);
      });
    };
    const positions: number[] = [];
    for (const seq of rows.chain(lastSeq))
      if (positions.push(seq) === ROWS_AT_A_TIME) await eraseEach(positions.splice(0));
    await eraseEach(positions);
  }

  #eraseMessages(erased: ReadonlySet<number>): Promise<void> {
    const { database, committer, log: rows } = this.#parts;
    const messages = database.select({ seq: log.seq }).from(log).where(eq(log.instruction, "message")).all();
    return committer.writeEach(messages, ({ seq }) => {
      const { instruction } = rows.entry(seq) as InstructionEntry;
      if (instruction.type === "message" && erased.has(instruction.learner ?? 0)) rows.erase(seq);
    });
  }

  async #emptyWriteAheadLog(): Promise<void> {
    for (let tries = 0; tries < READER_WAIT.tries; tries++) {
      this.#requireRunning();
      if (truncateWriteAheadLog(this.#parts.database)) return;
      await setTimeout(READER_WAIT.pauseMs);
    }
    throw new Refusal("conflict", "another program is still reading the database");
  }

  #requireRunning(): void {
    if (this.#isStopped) throw new Refusal("stopping", "the server is stopping");
  }
}

/** When SQLite moves rows between pages, it leaves copies that it clears only once the page is freed. */
function rewriteTable({ $client }: Database, table: string): void {
  $client.exec(
    `CREATE TEMP TABLE kept AS SELECT * FROM ${table}; DELETE FROM ${table}; INSERT INTO ${table} SELECT * FROM kept; DROP TABLE kept`,
  );
}

/** False while a reader still needs it. */
function truncateWriteAheadLog({ $client }: Database): boolean {
  try {
    return $client.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 0;
  } catch (error) {
    throw isStorageError(error) ? new Refusal("storage_failed", error.message) : error;
  }
}
