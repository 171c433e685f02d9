import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import { and, count, desc, eq, gt, lt, lte, max, sql } from "drizzle-orm";
import { School } from "../../src/tutor/school.ts";
import type { Classroom, Learner, Message } from "../../src/tutor/state.ts";
import { newLearner } from "../../src/tutor/state.ts";
import type { Database } from "../store/database.ts";
import { placeholdersFor } from "../store/placeholders.ts";
import { checkpoints, classSnapshots, learners, log, snapshots } from "../store/schema.ts";
import type { Code } from "../support/code.ts";
import type { Log } from "./log.ts";

const CHECKSUM_BYTES = 4;

/**
 * State as of a checkpoint, so that a start folds only what came after. It is a cache: whatever another release made,
 * or fails its checksum, is folded again from the log. None of it is personal. Whatever saves runs inside a transaction.
 */
export class Snapshots {
  readonly #log: Log;
  readonly #code: Code;
  readonly #stamp: string;
  readonly #queries: ReturnType<typeof prepareQueries>;
  #refolded: { readonly seq: number; readonly school: School } | undefined;

  constructor(rows: Log, code: Code) {
    this.#log = rows;
    this.#code = code;
    this.#stamp = JSON.stringify(code.release);
    this.#queries = prepareQueries(rows.database);
  }

  /** The position of the last finished checkpoint, or 0. */
  get seq(): number {
    return this.#queries.checkpoint.get()?.seq ?? 0;
  }

  /** Undefined unless there is a checkpoint that this release can use. */
  classrooms(): Map<string, Classroom> | undefined {
    const { database } = this.#log;
    const checkpoint = this.#queries.checkpoint.get();
    if (checkpoint?.release !== this.#stamp || checkpoint.seq > this.#log.lastSeq()) return undefined;
    const found = new Map<string, Classroom>();
    for (const { classId, state } of database.select().from(classSnapshots).all()) {
      const classroom = unsealed<Classroom>(state);
      if (!classroom) return undefined;
      found.set(
        classId,
        withMessages(classroom, ({ id }) => this.#log.privateTextAt(id)),
      );
    }
    const isOpening = and(eq(log.instruction, "open-class"), lte(log.seq, checkpoint.seq));
    return found.size === database.select({ opened: count() }).from(log).where(isOpening).get()!.opened
      ? found
      : undefined;
  }

  learner(number: number): Learner {
    const { seq } = this;
    const stored = this.#queries.snapshot.get({ number, seq });
    if (!stored && !this.#queries.cameBy.get({ number, seq })) return newLearner(number);
    return (stored && unsealed<Learner>(stored.state)) ?? this.#refold(seq).learner(number);
  }

  /** Keeps one older snapshot: the one that the last finished checkpoint still relies on. Returns its size. */
  saveLearner(state: Learner, checkpoint: number): number {
    const { dropUnfinished, dropSuperseded, insert } = this.#queries;
    const theirs = { learner: state.number, saved: this.seq };
    const bytes = sealed(state);
    dropUnfinished.run(theirs);
    dropSuperseded.run(theirs);
    insert.run({ learner: state.number, checkpoint, state: bytes });
    return bytes.length;
  }

  /** Every learner who has changed must have a snapshot as of `seq` already. `changed` comes from `sealedClassroom`. */
  finish(seq: number, changed: Iterable<readonly [string, Buffer]>, forgotten: Iterable<number>): void {
    const { database } = this.#log;
    for (const [classId, state] of changed) {
      database
        .insert(classSnapshots)
        .values({ classId, state })
        .onConflictDoUpdate({ target: classSnapshots.classId, set: { state } })
        .run();
    }
    for (const learner of forgotten) database.delete(snapshots).where(eq(snapshots.learner, learner)).run();
    database.delete(checkpoints).run();
    database.insert(checkpoints).values({ seq, release: this.#stamp }).run();
  }

  clear(): void {
    for (const table of [checkpoints, classSnapshots, snapshots]) this.#log.database.delete(table).run();
  }

  /** A learner's state depends on all that their class did before, so one lost snapshot costs a whole fold. */
  #refold(seq: number): School {
    if (this.#refolded?.seq !== seq) {
      const school = new School(this.#code.policies);
      for (const entry of this.#log.entries({ last: seq })) school.fold(entry);
      this.#refolded = { seq, school };
    }
    return this.#refolded.school;
  }
}

export function sealedClassroom(classroom: Classroom): Buffer {
  return sealed(withMessages(classroom, () => ""));
}

/** With another text for each message to one learner. */
function withMessages(classroom: Classroom, textOf: (message: Message) => string): Classroom {
  const messages = classroom.messages.map((message) =>
    message.learner === undefined ? message : { ...message, text: textOf(message) },
  );
  return { ...classroom, messages };
}

function sealed(state: object): Buffer {
  const bytes = serialize(state);
  const checksum = Buffer.allocUnsafe(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(bytes));
  return Buffer.concat([checksum, bytes]);
}

function unsealed<Stored>(stored: Buffer): Stored | undefined {
  try {
    const bytes = stored.subarray(CHECKSUM_BYTES);
    return stored.readUInt32LE() === crc32(bytes) ? deserialize(bytes) : undefined;
  } catch {
    // Cut short, or written by a later Node.
    return undefined;
  }
}

function prepareQueries(database: Database) {
  const [number, seq, saved] = [sql.placeholder("number"), sql.placeholder("seq"), sql.placeholder("saved")];
  const isTheirs = eq(snapshots.learner, sql.placeholder("learner"));
  const reliedOn = database
    .select({ checkpoint: max(snapshots.checkpoint) })
    .from(snapshots)
    .where(and(isTheirs, lte(snapshots.checkpoint, saved)));
  return {
    checkpoint: database.select().from(checkpoints).prepare(),
    // One that is ahead of the checkpoint belongs to another that never finished.
    snapshot: database
      .select({ state: snapshots.state })
      .from(snapshots)
      .where(and(eq(snapshots.learner, number), lte(snapshots.checkpoint, seq)))
      .orderBy(desc(snapshots.checkpoint))
      .prepare(),
    cameBy: database
      .select({ number: learners.number })
      .from(learners)
      .where(and(eq(learners.number, number), lte(learners.firstSeq, seq)))
      .prepare(),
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
