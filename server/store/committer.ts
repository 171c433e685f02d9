import { Refusal } from "../../src/support/refusal.ts";
import { LIMITS } from "../support/limits.ts";
import { type Database, failedWith, isStorageError } from "./database.ts";

/** Bounds how long one commit keeps everyone else waiting. */
const JOBS_PER_COMMIT = 512;
const UPKEEP_MS_PER_COMMIT = 4;
/** Turns of the event loop to wait while more work is still arriving. */
const GATHERING_TURNS = 64;
const LOCKED_RETRY_MS = 25;

interface Write {
  readonly work: () => unknown;
  readonly resolve: (result: never) => void;
  readonly reject: (error: unknown) => void;
}

/** The only writer. Work that arrives together shares one transaction, and nobody hears back before its commit. */
export class Committer {
  readonly tally = { commits: 0, failures: 0, milliseconds: 0 };
  readonly #transaction: (jobs: readonly Write[]) => unknown[];
  readonly #onFailure: (error: unknown) => void;
  /** Jobs stay here until they are settled, so a commit is on its way whenever it is not empty. */
  readonly #queue: Write[] = [];
  #undoSteps: (() => void)[] = [];
  #running: Write | undefined;
  #lockedSince: number | undefined;

  constructor(database: Database, onFailure: (error: unknown) => void) {
    this.#onFailure = onFailure;
    this.#transaction = database.$client.transaction((jobs: readonly Write[]): unknown[] =>
      jobs.map((job) => this.#attempt(job)),
    ).immediate;
  }

  /**
   * Runs `work` inside the next transaction, wholly or not at all. It should make its checks before its changes.
   * It runs again if another job spoils the transaction, so it changes memory only with `onRollback`.
   */
  write<Result>(work: () => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#queue.length >= LIMITS.waitingWrites) reject(notStored("too much is waiting to be written"));
      else if (this.#queue.push({ work, resolve, reject }) === 1) this.#gather(0, 0);
    });
  }

  /** Spreads long upkeep over many commits, so that lessons go on between them. */
  async writeEach<Value>(values: readonly Value[], work: (value: Value) => void): Promise<void> {
    for (let start = 0; start < values.length; ) {
      start = await this.write(() => {
        const until = performance.now() + UPKEEP_MS_PER_COMMIT;
        let next = start;
        do work(values[next++]!);
        while (next < values.length && performance.now() < until);
        return next;
      });
    }
  }

  /** For work that changes memory: how to put it back if the commit fails. */
  onRollback(undo: () => void): void {
    this.#undoSteps.push(undo);
  }

  // With a connection per request, events arrive a turn apart; committing at once would make batches of one.
  #gather(turns: number, sizeBefore: number): void {
    setImmediate(() => {
      const size = this.#queue.length;
      if (size > sizeBefore && size < JOBS_PER_COMMIT && turns < GATHERING_TURNS) this.#gather(turns + 1, size);
      else this.#commit();
    });
  }

  #commit(): void {
    const jobs = this.#queue.slice(0, JOBS_PER_COMMIT);
    const startedAt = performance.now();
    try {
      const results = this.#transaction(jobs);
      this.tally.commits++;
      this.tally.milliseconds += performance.now() - startedAt;
      this.#lockedSince = undefined;
      for (const [index, job] of this.#queue.splice(0, jobs.length).entries()) {
        const result = results[index];
        if (result instanceof Refusal) job.reject(result);
        else job.resolve(result as never);
      }
    } catch (error) {
      for (const undo of this.#undoSteps.reverse()) undo();
      if (this.#shouldWaitForLock(error)) return void setTimeout(() => this.#commit(), LOCKED_RETRY_MS);
      this.#reject(jobs.length, error);
    } finally {
      this.#undoSteps = [];
      this.#running = undefined;
    }
    if (this.#queue.length > 0) this.#gather(0, this.#queue.length);
  }

  /** A refusal that came before any change is just the job's result. Anything else ends the transaction. */
  #attempt(job: Write): unknown {
    const changesBefore = this.#undoSteps.length;
    let result: unknown;
    this.#running = job;
    try {
      result = job.work();
    } catch (error) {
      if (!(error instanceof Refusal) || this.#undoSteps.length > changesBefore) throw error;
      result = error;
    }
    this.#running = undefined;
    return result;
  }

  /** Another program may hold the file for a while. */
  #shouldWaitForLock(error: unknown): boolean {
    if (!failedWith(error, "BUSY")) return false;
    this.#lockedSince ??= performance.now();
    return performance.now() - this.#lockedSince < LIMITS.writeWaitMs;
  }

  /** A job that broke fails alone, and the others run again. A failure of storage fails them all. */
  #reject(count: number, error: unknown): void {
    if (this.#running && (!isStorageError(error) || failedWith(error, "CONSTRAINT"))) {
      this.#queue.splice(this.#queue.indexOf(this.#running), 1)[0]!.reject(error);
      return;
    }
    this.tally.failures++;
    this.#onFailure(error);
    const refusal = notStored((error as Error).message);
    for (const job of this.#queue.splice(0, count)) job.reject(refusal);
  }
}

function notStored(cause: string): Refusal {
  return new Refusal("storage_failed", `Nothing was stored (${cause}). Send it again in a moment.`);
}
