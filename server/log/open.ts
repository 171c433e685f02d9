import { rmSync } from "node:fs";
import { Refusal } from "../../src/support/refusal.ts";
import type { InstructionEntry } from "../../src/tutor/school.ts";
import { connect, connectInMemory } from "../store/connection.ts";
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
  restrictFolder,
} from "../store/database.ts";
import { useScratchTables } from "../store/scratch-tables.ts";
import { touchPrivately } from "../support/private-files.ts";
import { Log } from "./log.ts";
import { convertFormat1 } from "./upgrade/convert.ts";

/** The log of a folder, beside a running server or with none. One from 0.1.0 is converted in memory, and left as it is. */
export function readLogOf(folder: string): Log {
  const database = openForReading(folder);
  if (!isFormat1(database.$client)) return new Log(database);
  const converted = migrated(connectInMemory());
  try {
    convertFormat1(database.$client, converted);
  } finally {
    database.$client.close();
  }
  return new Log(converted);
}

/** A log on which a server's start can be rehearsed: whatever that writes stays in memory, or is dropped. */
export class ScratchLog extends Log {
  constructor({ database }: Log) {
    useScratchTables(database);
    super(database);
  }

  /** A start notes which release serves from then on, and this one serves nobody. */
  override appendInstruction(entry: InstructionEntry): [InstructionEntry, bytes: number] {
    return [entry, 0];
  }
}

/** The database of a folder whose lock the caller holds, in this release's format. */
export function openFolder(folder: string, onUpgrade: () => void): Database {
  restrictFolder(folder);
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
  const target = connect(partial);
  try {
    target.pragma("journal_mode = MEMORY");
    convertFormat1(source, migrated(target));
  } finally {
    source.close();
    target.close();
  }
  // The old write-ahead log must be gone first, or SQLite would replay it onto the new file.
  const old = connect(path);
  const isBusy = old.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) !== 0;
  old.close();
  if (isBusy)
    throw new Refusal("data_in_use", `Another program is reading ${path}. Stop it, then start again to upgrade.`);
  for (const suffix of ["-wal", "-shm"]) rmSync(path + suffix, { force: true });
  putInPlace(partial, path);
}
