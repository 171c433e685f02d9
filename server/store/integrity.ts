import type { ChildProcess } from "node:child_process";
import { writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Refusal } from "../../src/support/refusal.ts";
import { startChild } from "../support/child.ts";
import { type Database, damageMarkerOf, isCheckedAtStart } from "./database.ts";
import type { WholeFileJob, WholeFileResult } from "./whole-file-job.ts";

/** Ten seconds in all: enough for a backup or a replay of a school's log to end. */
const READER_WAIT = { tries: 100, pauseMs: 100 };

/** Looks after the file as a whole: checks it, rewrites it, and stops all writing once it is found damaged. */
export class Integrity {
  /** Resolves, with what was found, if the file ever turns out to be damaged. */
  readonly damage: Promise<string>;
  readonly #client: Database["$client"];
  readonly #children = new Set<ChildProcess>();
  #announceDamage!: (finding: string) => void;
  #isStopped = false;

  constructor({ $client }: Database) {
    this.#client = $client;
    this.damage = new Promise((resolve) => {
      this.#announceDamage = resolve;
    });
  }

  /** Checks, beside the lessons, a file that was too large to check before them. */
  async checkIfUnchecked(): Promise<void> {
    if (isCheckedAtStart(this.#client.name)) return;
    const { failure } = await this.#run("check");
    if (failure?.code === "damaged_data") this.condemn(failure.message);
  }

  /** The marker makes the next start check the whole file first, however large it is. */
  condemn(finding: string): void {
    this.#client.pragma("query_only = ON");
    this.#announceDamage(finding);
    try {
      writeFileSync(damageMarkerOf(this.#client.name), "");
    } catch {
      // A failing disk may not take it. The next start then finds the damage as this one did.
    }
  }

  /** Leaves no deleted byte in the file or its write-ahead log. Writes wait meanwhile; reads do not. */
  async rewrite(): Promise<void> {
    const { failure } = await this.#run("rewrite");
    if (failure) throw new Refusal("storage_failed", failure.message);
    for (let tries = 0; tries < READER_WAIT.tries && !this.#isStopped; tries++) {
      if (this.#client.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 0) return;
      await setTimeout(READER_WAIT.pauseMs);
    }
    throw new Refusal("conflict", "another program is still reading the database");
  }

  stop(): void {
    this.#isStopped = true;
    for (const child of this.#children) child.kill();
  }

  async #run(task: WholeFileJob["task"]): Promise<WholeFileResult> {
    if (this.#isStopped) return { failure: { code: "stopping", message: "the server is stopping" } };
    const path = this.#client.name;
    // A rewrite goes through a temporary copy of everyone's records, which belongs in the data folder too.
    const env = { ...process.env, SQLITE_TMPDIR: dirname(path) };
    const child = startChild<WholeFileResult>("../store/whole-file-job", { task, path }, { env });
    this.#children.add(child.process);
    return child.result
      .catch((error: Error) => ({ failure: { code: "interrupted", message: `interrupted by ${error.message}` } }))
      .finally(() => this.#children.delete(child.process));
  }
}
