import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../../src/support/refusal.ts";
import { touchPrivately } from "../support/private-files.ts";
import { connect } from "./connection.ts";
import { failedWith } from "./database.ts";

/**
 * Claims a data folder for this process, and returns the way to release it.
 * The claim is an SQLite lock, which the operating system drops however the process ends.
 */
export function lockFolder(folder: string): () => void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const path = lockPath(folder);
  // Closing any handle on a file drops this process's locks on it, so an existing one is not touched.
  if (!existsSync(path)) touchPrivately(path);
  const lock = connect(path, { timeout: 0 });
  try {
    lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  } catch (error) {
    lock.close();
    if (!failedWith(error, "BUSY")) throw error;
    throw new Refusal(
      "data_in_use",
      `Another Tutorbridge process is using "${folder}". Stop it, or choose another --data.`,
    );
  }
  return (): void => void lock.close();
}

/** Writes nothing, so it can be asked of a read-only folder. */
export function isLocked(folder: string): boolean {
  if (!existsSync(lockPath(folder))) return false;
  try {
    lockFolder(folder)();
    return false;
  } catch (error) {
    if (error instanceof Refusal) return true;
    throw error;
  }
}

function lockPath(folder: string): string {
  return join(folder, "lock");
}
