import { and, eq, isNotNull, isNull, lt, type SQL, sql } from "drizzle-orm";
import { Refusal } from "../../src/support/refusal.ts";
import { learners, snapshots } from "../store/schema.ts";
import { readSetting, writeSetting } from "../store/settings.ts";
import { TaskQueue } from "../support/task-queue.ts";
import { blankSeat } from "./blanking.ts";
import type { Core } from "./core.ts";
import { CourseHistory } from "./course-history.ts";
import type { Enrolment, Progress } from "./enrolments.ts";

export interface Erased {
  readonly learners: number;
  readonly events: number;
}

/** Erases learners in two steps: from the tables, in one commit each, then from the bytes of the files. */
export class Erasure {
  readonly #core: Omit<Core, "erasure">;
  readonly #listeners = new Set<(learner: number) => void>();
  readonly #queue = new TaskQueue();

  constructor(core: Omit<Core, "erasure">) {
    this.#core = core;
  }

  /** For tables derived from typed text. It is called inside the erasing transaction, before the log is changed. */
  onErase(listener: (learner: number) => void): void {
    this.#listeners.add(listener);
  }

  async forget(id: string): Promise<Erased> {
    const erased = await this.#erase(eq(learners.id, id), false, () => true);
    if (erased.learners === 0) {
      throw new Refusal("not_found", "No learner has that id: they are erased already, or it is a name and not an id.");
    }
    return { ...erased, learners: 1 };
  }

  /** Erases everyone whose last event came before `time`. A dry run only counts. */
  forgetIdleSince(time: number, dryRun: boolean): Promise<Erased> {
    return this.#erase(lt(learners.lastAt, time), dryRun, ({ state }) => state.lastAt < time);
  }

  /** Rewrites the files, if an erasure has left anything in free pages or the write-ahead log. */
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

  async #finish(): Promise<void> {
    const { database, integrity, checkpointer, committer } = this.#core;
    const pending = readSetting(database, "erasureUnfinished");
    if (!pending) return;
    const erased = database.select({ number: learners.number }).from(learners).where(isNull(learners.id)).all();
    // Until a checkpoint has passed their last rows, recovery needs their snapshots.
    await checkpointer.save();
    const dropSnapshots = database
      .delete(snapshots)
      .where(eq(snapshots.learner, sql.placeholder("number")))
      .prepare();
    await committer.writeEach(erased, (learner) => void dropSnapshots.run(learner));
    await integrity.rewrite();
    await committer.write(() => {
      if (readSetting(database, "erasureUnfinished") === pending) writeSetting(database, "erasureUnfinished", "");
    });
  }

  async #erase(where: SQL, dryRun: boolean, stillHolds: (progress: Progress) => boolean): Promise<Erased> {
    const { database, committer, journal, log, enrolments } = this.#core;
    await journal.settle();
    const found = database
      .select({ number: learners.number })
      .from(learners)
      .where(and(isNotNull(learners.id), where))
      .all();
    const history = new CourseHistory(log);
    const total = { learners: 0, events: 0 };
    for (const { number } of found) {
      const progress = await committer.write(() => {
        const enrolment = enrolments.byNumber(number);
        if (enrolment.id === "" || !stillHolds(enrolment.progress)) return undefined;
        if (!dryRun) this.#eraseSeat(enrolment, history);
        return enrolment.progress;
      });
      total.learners += Number(progress !== undefined);
      total.events += progress?.state.events ?? 0;
    }
    if (!dryRun) await this.finish();
    return total;
  }

  #eraseSeat(enrolment: Enrolment, history: CourseHistory): void {
    const { database, journal, enrolments } = this.#core;
    for (const listener of this.#listeners) listener(enrolment.number);
    blankSeat(this.#core, enrolment, history);
    writeSetting(database, "erasureUnfinished", String(journal.lastSeq));
    journal.release(enrolment);
    enrolments.remove(enrolment);
  }
}
