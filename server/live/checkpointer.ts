import { setImmediate } from "node:timers/promises";
import { SESSION_GAP_MS } from "../../src/support/tuning.ts";
import type { Classroom } from "../../src/tutor/state.ts";
import { sealedClassroom } from "../log/snapshots.ts";
import { LIMITS } from "../support/limits.ts";
import { TaskQueue } from "../support/task-queue.ts";
import type { Enrolments } from "./enrolments.ts";
import type { Journal } from "./journal.ts";
import type { Storage } from "./storage.ts";

/** A start after a crash folds about this many events, or more where snapshots are large or many. */
const LEAST_EVENTS_BETWEEN = 4000;
/** Keep the cost of snapshots a small part of the cost of the events between them. */
const SNAPSHOT_BYTES_PER_EVENT = 400;
const EVENTS_PER_SNAPSHOT = 20;

/** Saves the state in memory from time to time, so that neither start-up nor memory grows with history. */
export class Checkpointer {
  readonly #storage: Storage;
  readonly #journal: Journal;
  readonly #enrolments: Enrolments;
  readonly #queue = new TaskQueue();
  readonly #savedClassrooms = new WeakSet<Classroom>();
  #saved = { work: 0, bytes: 0 };

  constructor(storage: Storage, journal: Journal, enrolments: Enrolments) {
    this.#storage = storage;
    this.#journal = journal;
    this.#enrolments = enrolments;
  }

  get isDue(): boolean {
    const work = this.#journal.work - this.#saved.work;
    if (this.#queue.isBusy) return false;
    if (this.#isCrowded) return true;
    return (
      work >=
      Math.max(
        LEAST_EVENTS_BETWEEN,
        this.#saved.bytes / SNAPSHOT_BYTES_PER_EVENT,
        this.#journal.unsaved.size * EVENTS_PER_SNAPSHOT,
      )
    );
  }

  get #isCrowded(): boolean {
    return this.#enrolments.people > LIMITS.learnersInMemory;
  }

  /** Saves everything logged so far, once any checkpoint under way has ended. */
  save(): Promise<void> {
    return this.#queue.run(() => this.#save());
  }

  async #save(): Promise<void> {
    const { committer, clock } = this.#storage;
    const { school, snapshots, unsaved } = this.#journal;
    // State is immutable, so these references hold still while lessons go on. An erased learner has none.
    const { seq, work, classrooms, changed } = await committer.write(() => ({
      seq: this.#journal.lastSeq,
      work: this.#journal.work,
      classrooms: [...school.classrooms].filter(([, classroom]) => !this.#savedClassrooms.has(classroom)),
      changed: [...unsaved].map((number) => ({ number, state: school.learners.get(number) })),
    }));
    let { bytes } = this.#saved;
    if (seq > snapshots.seq) {
      bytes = 0;
      await this.#journal.settle();
      await committer.writeEach(changed, ({ state }) => {
        if (state?.lastSeq) bytes += snapshots.saveLearner(state, seq);
      });
      const sealed = new Map<string, Buffer>();
      for (const [id, classroom] of classrooms) {
        bytes += sealed.set(id, sealedClassroom(classroom)).get(id)!.length;
        await setImmediate();
      }
      const forgotten = changed.filter(({ state }) => !state).map(({ number }) => number);
      await committer.write(() => snapshots.finish(seq, sealed, forgotten));
      for (const [, classroom] of classrooms) this.#savedClassrooms.add(classroom);
    }
    this.#saved = { work, bytes };
    for (const { number, state } of changed) if (school.learners.get(number) === state) unsaved.delete(number);

    const idleSince = this.#isCrowded ? Number.POSITIVE_INFINITY : clock() - SESSION_GAP_MS;
    for (const [number, { lastAt }] of school.learners)
      if (lastAt < idleSince && !unsaved.has(number)) school.learners.delete(number);
    this.#enrolments.evict(({ number }) => !school.learners.has(number));
  }
}
