import { type ChildProcess, fork } from "node:child_process";
import { extname } from "node:path";
import { Refusal } from "../../../src/support/refusal.ts";
import { TaskQueue } from "../../support/task-queue.ts";
import type { Alternative, Comparison } from "./rewinder.ts";

const SCRIPT = new URL(`comparer-process${extname(import.meta.url)}`, import.meta.url);
/** The process keeps what it has replayed for this long, since one comparison is seldom the last. */
const IDLE_MS = 10 * 60_000;

/** Replays the log in a process of low priority, one comparison at a time, so that no lesson waits for it. */
export class Comparer {
  readonly #args: readonly string[];
  #child: ChildProcess | undefined;
  #idle: NodeJS.Timeout | undefined;
  readonly #queue = new TaskQueue();
  #isStopped = false;

  constructor(folder: string, policyFiles: readonly string[]) {
    this.#args = [folder, ...policyFiles];
  }

  /** A comparison that nobody waits for by its turn is skipped. */
  compare(comparison: Comparison, signal: AbortSignal): Promise<Alternative[]> {
    return this.#queue.run(() => (signal.aborted ? [] : this.#ask(comparison)));
  }

  stop(): void {
    this.#isStopped = true;
    this.#release();
  }

  #ask(comparison: Comparison): Promise<Alternative[]> {
    if (this.#isStopped) throw new Refusal("stopping", "The server is stopping.");
    clearTimeout(this.#idle);
    this.#child ??= this.#start();
    const child = this.#child;
    return new Promise((resolve, reject) => {
      const fail = (): void => reject(new Refusal("replay_failed", "The replay ended early. Try again."));
      child.once("close", fail).once("message", (alternatives: Alternative[]) => {
        child.off("close", fail);
        this.#idle = setTimeout(() => this.#release(), IDLE_MS);
        resolve(alternatives);
      });
      child.send(comparison);
    });
  }

  #start(): ChildProcess {
    const child = fork(SCRIPT, this.#args, { stdio: ["ignore", "ignore", "inherit", "ipc"] });
    const forget = (): void => {
      if (this.#child === child) this.#child = undefined;
    };
    return child.on("error", forget).once("close", forget);
  }

  #release(): void {
    clearTimeout(this.#idle);
    this.#child?.kill();
    this.#child = undefined;
  }
}
