import { rmSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { Refusal } from "../../src/support/refusal.ts";
import type { Database } from "../store/database.ts";
import {
  checkFolder,
  databasePath,
  inspect,
  isFormat1,
  migrated,
  openForReading,
  openForWriting,
  putInPlace,
  touchPrivately,
} from "../store/database.ts";
import { Log } from "./log.ts";
import { convertFormat1 } from "./upgrade/convert.ts";

/** The log of a folder, beside a running server or with none. One from 0.1.0 is converted in memory, and left as it is. */
export function readLogOf(folder: string): Log {
  const database = openForReading(folder);
  if (!isFormat1(database.$client)) return new Log(database);
  const converted = migrated(new Sqlite(":memory:"));
  try {
    convertFormat1(database.$client, converted);
  } finally {
    database.$client.close();
  }
  return new Log(converted);
}

/** The database of a folder whose lock the caller holds, in this release's format. */
export function openFolder(folder: string, onUpgrade: () => void): Database {
  const partial = `${databasePath(folder)}.upgrading`;
  rmSync(partial, { force: true });
  if (checkFolder(folder).isFormat1) {
    onUpgrade();
    try {
      upgrade(databasePath(folder), partial);
    } finally {
      rmSync(partial, { force: true });
    }
  }
  return openForWriting(folder);
}

/** Builds a new file beside the old. A kill at any point leaves one or the other, whole, under the database's name. */
function upgrade(path: string, partial: string): void {
  const source = inspect(path, true);
  touchPrivately(partial);
  const target = new Sqlite(partial);
  try {
    target.pragma("journal_mode = MEMORY");
    convertFormat1(source, migrated(target));
  } finally {
    source.close();
    target.close();
  }
  // The old write-ahead log must be gone first, or SQLite would replay it onto the new file.
  const old = new Sqlite(path);
  const isBusy = old.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) !== 0;
  old.close();
  if (isBusy)
    throw new Refusal("data_in_use", `Another program is reading ${path}. Stop it, then start again to upgrade.`);
  for (const suffix of ["-wal", "-shm"]) rmSync(path + suffix, { force: true });
  putInPlace(partial, path);
}
