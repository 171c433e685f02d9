import { rmSync } from "node:fs";
import { Refusal } from "../../src/support/refusal.ts";
import { School } from "../../src/tutor/school.ts";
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
import { type Scores, showScores } from "../store/scores-view.ts";
import { builtInCode } from "../support/code.ts";
import { touchPrivately } from "../support/private-files.ts";
import { Log } from "./log.ts";
import { Snapshots } from "./snapshots.ts";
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

/** The same, with every learner's scores up to date. In the file they trail the log until the server writes them. */
export function readScoredLogOf(folder: string): Log {
  const log = readLogOf(folder);
  // In one transaction, so that a server's checkpoint cannot replace the snapshots halfway.
  const scores = log.database.$client.transaction(() => [...scoresSinceCheckpoint(log)])();
  showScores(log.database, scores);
  return log;
}

/** A checkpoint writes everyone's scores, so only those who have acted since can be behind. */
function* scoresSinceCheckpoint(log: Log): Generator<Scores> {
  const code = builtInCode();
  const snapshots = new Snapshots(log, code);
  const checkpoint = snapshots.seq;
  const lastRows = new Map<number, number>();
  for (const { step } of log.steps({ first: checkpoint + 1 })) lastRows.set(step.learner, step.seq);
  if (lastRows.size === 0) return;
  const saved = snapshots.classrooms();
  const school = new School(code.policies, saved && ((number) => snapshots.learner(number)));
  for (const [id, classroom] of saved ?? []) school.classrooms.set(id, classroom);
  const leaving = saved ? new Set(lastRows.values()) : log.lastRows();
  for (const entry of log.entries({ first: saved ? checkpoint + 1 : 1 })) {
    school.fold(entry);
    if (!("step" in entry && leaving.has(entry.step.seq))) continue;
    const { number, lastAt, points, answers, correct, mastered, level, assignment } = school.learner(
      entry.step.learner,
    );
    const [study, arm] = [assignment?.study ?? null, assignment?.arm ?? null];
    school.learners.delete(number);
    yield { number, lastAt, points, answers, correct, mastered, level, study, arm };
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
