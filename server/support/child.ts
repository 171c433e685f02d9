import { type ChildProcess, type ForkOptions, fork, type Serializable } from "node:child_process";
import { constants, setPriority } from "node:os";
import { extname } from "node:path";

export interface Child<Result> {
  readonly process: ChildProcess;
  /** Settles once the process is gone. Without a result it rejects, and the message says how the process ended. */
  readonly result: Promise<Result>;
}

/** Gives one job to a process of its own. `script` is a path from this folder, less its extension. */
export function startChild<Result>(script: string, job: Serializable, options?: ForkOptions): Child<Result> {
  const path = new URL(script + extname(import.meta.url), import.meta.url);
  const child = fork(path, { stdio: ["ignore", "ignore", "inherit", "ipc"], ...options });
  const result = new Promise<Result>((resolve, reject) => {
    let answer: Result | undefined;
    child.once("message", (message) => {
      answer = message as Result;
    });
    child.on("error", reject).once("close", (code, signal) => {
      if (answer === undefined) reject(new Error(signal ?? `exit code ${code}`));
      else resolve(answer);
    });
    child.send(job);
  });
  return { process: child, result };
}

/** The other end: waits for the job, answers it and exits. */
export function serveJob<Job>(run: (job: Job) => object | Promise<object>): void {
  process.once("message", async (job: Job) => process.send!(await run(job), () => process.exit(0)));
}

/** Lets lessons have the processor first. */
export function yieldProcessor(): void {
  setPriority(constants.priority.PRIORITY_LOW);
}
