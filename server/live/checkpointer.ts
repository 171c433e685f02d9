import { and, eq, gt, lt, lte, max, sql } from "drizzle-orm";
import { SESSION_GAP_MS } from "../../src/tutor/step.ts";
import type { Database } from "../store/database.ts";
import { placeholdersFor } from "../store/placeholders.ts";
import { checkpoints, snapshots } from "../store/schema.ts";
import { LIMITS } from "../support/limits.ts";
import { TaskQueue } from "../support/task-queue.ts";
import type { Journal, JournalParts } from "./journal.ts";

/** A start after a crash replays about this many events, or more where snapshots are large. */
const LEAST_EVENTS_BETWEEN = 10_000;
/** Keeps the cost of snapshots a small part of the cost of the events between them. */
const SNAPSHOT_BYTES_PER_EVENT = 100;
const EVENTS_PER_SNAPSHOT = 20;

/** Saves the state in memory from time to time, so that neither start-up nor memory grows with history. */
export class Checkpointer {
  readonly #parts: JournalParts;
  readonly #journal: Journal;
  readonly #queries: ReturnType<typeof prepareQueries>;
  #savedSeq: number;
  #savedBytes = 0;
  readonly #queue = new TaskQueue();

  constructor(parts: JournalParts, journal: Journal) {
    this.#parts = parts;
    this.#journal = journal;
    this.#queries = prepareQueries(parts.database);
    this.#savedSeq = parts.database.select({ seq: checkpoints.seq }).from(checkpoints).get()?.seq ?? 0;
  }

  get isDue(): boolean {
    const events = this.#journal.lastSeq - this.#savedSeq;
    if (this.#queue.isBusy) return false;
    if (this.#parts.enrolments.people > LIMITS.learnersInMemory) return true;
    return (
      events >= LEAST_EVENTS_BETWEEN &&
      events >= this.#savedBytes / SNAPSHOT_BYTES_PER_EVENT &&
      events >= this.#journal.unsaved.size * EVENTS_PER_SNAPSHOT
    );
  }

  /** Saves everything logged so far, once any checkpoint under way has ended. */
  save(): Promise<void> {
    return this.#queue.run(() => this.#save());
  }

  /** Stores the classrooms as of `seq`. Every unsaved learner must have a snapshot as of `seq` already. */
  #finish(seq: number, classrooms: string): void {
    const { database } = this.#parts;
    database.delete(checkpoints).run();
    database.insert(checkpoints).values({ seq, classrooms }).run();
  }

  async #save(): Promise<void> {
    const { committer, enrolments, clock } = this.#parts;
    const journal = this.#journal;
    // State is immutable, so these references hold still while lessons go on.
    const { seq, classrooms, changed } = await committer.write(() => ({
      seq: journal.lastSeq,
      classrooms: [...journal.classrooms],
      changed: [...journal.unsaved].map((enrolment) => ({ enrolment, progress: enrolment.progress })),
    }));
    if (seq > this.#savedSeq) {
      const classroomsJson = JSON.stringify(classrooms);
      let bytes = classroomsJson.length;
      await journal.settle();
      await committer.writeEach(changed, ({ enrolment, progress }) => {
        const state = JSON.stringify(progress);
        bytes += state.length;
        this.#saveSnapshot(enrolment.number, seq, state);
      });
      await committer.write(() => this.#finish(seq, classroomsJson));
      [this.#savedSeq, this.#savedBytes] = [seq, bytes];
    }
    for (const { enrolment, progress } of changed)
      if (enrolment.progress === progress) journal.unsaved.delete(enrolment);
    const idleSince = enrolments.people > LIMITS.learnersInMemory ? Number.POSITIVE_INFINITY : clock() - SESSION_GAP_MS;
    enrolments.evict((enrolment) => !journal.unsaved.has(enrolment) && enrolment.progress.state.lastAt < idleSince);
  }

  /** Keeps one older snapshot: the one that the last finished checkpoint still relies on. */
  #saveSnapshot(learner: number, checkpoint: number, state: string): void {
    const { dropUnfinished, dropSuperseded, insert } = this.#queries;
    dropUnfinished.run({ learner, saved: this.#savedSeq });
    dropSuperseded.run({ learner, saved: this.#savedSeq });
    insert.run({ learner, checkpoint, state });
  }
}

function prepareQueries(database: Database) {
  const isTheirs = eq(snapshots.learner, sql.placeholder("learner"));
  const saved = sql.placeholder("saved");
  const reliedOn = database
    .select({ checkpoint: max(snapshots.checkpoint) })
    .from(snapshots)
    .where(and(isTheirs, lte(snapshots.checkpoint, saved)));
  return {
    dropUnfinished: database
      .delete(snapshots)
      .where(and(isTheirs, gt(snapshots.checkpoint, saved)))
      .prepare(),
    dropSuperseded: database
      .delete(snapshots)
      .where(and(isTheirs, lt(snapshots.checkpoint, reliedOn)))
      .prepare(),
    insert: database.insert(snapshots).values(placeholdersFor(snapshots)).prepare(),
  };
}
