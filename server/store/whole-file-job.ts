import Sqlite from "better-sqlite3";
import { serveJob, yieldProcessor } from "../support/child.ts";
import { inspect } from "./database.ts";

// The entry point of a process that goes through every page, which would stall the serving thread for too long.

export interface WholeFileJob {
  readonly task: keyof typeof TASKS;
  readonly path: string;
}

export interface WholeFileResult {
  readonly failure?: { readonly code: string; readonly message: string };
}

const TASKS = {
  check(path: string): void {
    yieldProcessor();
    inspect(path, true).close();
  },
  rewrite(path: string): void {
    // Not `secure_delete`: when SQLite moves rows between pages, it leaves copies that it never clears.
    new Sqlite(path, { fileMustExist: true, timeout: 60_000 }).exec("PRAGMA synchronous = FULL; VACUUM").close();
  },
};

serveJob(({ task, path }: WholeFileJob): WholeFileResult => {
  try {
    TASKS[task](path);
    return {};
  } catch (error) {
    const { code, message } = error as Error & { code: string };
    return { failure: { code, message } };
  }
});
