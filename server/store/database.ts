import { closeSync, existsSync, fsyncSync, openSync, readdirSync, readSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import Sqlite from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { migrate } from "drizzle-orm/better-sqlite3/migrator";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { Refusal } from "../../src/support/refusal.ts";
import { packagePath } from "../support/package-root.ts";
import { restrictFile, restrictWindowsFolder, touchPrivately } from "../support/private-files.ts";
import { connect, connectToRead, sizeOf } from "./connection.ts";

export type Database = BetterSQLite3Database & { readonly $client: Sqlite.Database };

const MIGRATIONS = { migrationsFolder: packagePath("server/store/migrations") };
/** The time stamp of 0.1.0's one migration. Its files are converted as a whole: see server/log/upgrade. */
const FORMAT_1_MIGRATION = 1798884886370;
/** A larger file would take too long to read whole before serving. */
const CHECKED_WHOLE_BYTES = 64 * 1024 * 1024;
/** The byte of an SQLite header that says that the file keeps a write-ahead log. A backup does not. */
const WAL_MODE = { offset: 18, value: 2 };
const OWN_FILES = /^(?:tutorbridge\.db(?:-wal|-shm|\.damaged|\.partial|\.upgrading)?|lock|server\.json)$/;

export function databasePath(folder: string): string {
  return join(folder, "tutorbridge.db");
}

/** Leaves alone a folder that holds anything else, whose readers would lose it. Its files are then restricted one by one. */
export function restrictFolder(folder: string): void {
  if (readdirSync(folder).every((name) => OWN_FILES.test(name))) restrictWindowsFolder(folder);
}

/** The file whose presence says that damage was found while serving. */
export function damageMarkerOf(path: string): string {
  return `${path}.damaged`;
}

export function isCheckedAtStart(path: string): boolean {
  return sizeOf(path) <= CHECKED_WHOLE_BYTES || existsSync(damageMarkerOf(path));
}

/** Refuses a folder's database unless it is sound, and says whether it is still in 0.1.0's format. */
export function checkFolder(folder: string): { isFormat1: boolean } {
  const path = databasePath(folder);
  requireOwnWriteAheadLog(path);
  if (!existsSync(path)) return { isFormat1: false };
  const client = inspect(path, isCheckedAtStart(path));
  const found = { isFormat1: isFormat1(client) };
  client.close();
  rmSync(damageMarkerOf(path), { force: true });
  return found;
}

export function isFormat1(client: Sqlite.Database): boolean {
  return latestMigration(client) === FORMAT_1_MIGRATION;
}

/** Opens, and migrates, the database of a folder that the caller has locked and checked. */
export function openForWriting(folder: string): Database {
  const path = databasePath(folder);
  if (!existsSync(path)) touchPrivately(path);
  // A restored copy may have come back readable by everyone, or writable by nobody.
  restrictFiles(path, ["", "-wal", "-shm"]);
  const client = connect(path);
  // A rollback journal left by a kill during this switch could not be opened read-only for the check.
  if (client.pragma("journal_mode", { simple: true }) !== "wal") client.pragma("journal_mode = MEMORY");
  client.pragma("journal_mode = WAL");
  // In WAL mode better-sqlite3 defaults to NORMAL, which can lose acknowledged commits in a power cut.
  client.pragma("synchronous = FULL");
  // 4 MiB: lessons wait while the write-ahead log is copied back, so it is done little and often.
  client.pragma("wal_autocheckpoint = 1024");
  // A first read makes the side files. They take the database's mode, but on Windows the folder's readers.
  client.pragma("schema_version");
  restrictFiles(path, ["-wal", "-shm"]);
  return migrated(client);
}

function restrictFiles(path: string, suffixes: readonly string[]): void {
  for (const suffix of suffixes) if (existsSync(path + suffix)) restrictFile(path + suffix);
}

export function migrated(client: Sqlite.Database): Database {
  const database = drizzle({ client });
  migrate(database, MIGRATIONS);
  return database;
}

/** SQLite would replay a crashed server's write-ahead log onto a backup copied over its database, or discard it. */
function requireOwnWriteAheadLog(path: string): void {
  if (sizeOf(`${path}-wal`) === 0) return;
  const header = Buffer.alloc(WAL_MODE.offset + 1);
  if (existsSync(path)) {
    const handle = openSync(path, "r");
    readSync(handle, header);
    closeSync(handle);
  }
  if (header[WAL_MODE.offset] === WAL_MODE.value) return;
  throw new Refusal(
    "damaged_data",
    `${path} is damaged, missing or not the file that ${path}-wal belongs to. Both were left untouched. ` +
      "Restore a backup into an empty folder.",
  );
}

export function openForReading(folder: string): Database {
  requireDatabase(folder);
  return drizzle({ client: inspect(databasePath(folder), false) });
}

export function requireDatabase(folder: string): void {
  if (existsSync(databasePath(folder))) return;
  throw new Refusal(
    "no_data",
    `"${folder}" holds no Tutorbridge data. Run "tutorbridge serve" first, or check --data.`,
  );
}

/** Opens a file read-only, and refuses it if it is damaged, foreign or from a newer release. */
export function inspect(path: string, everyPage: boolean): Sqlite.Database {
  let client: Sqlite.Database | undefined;
  try {
    client = connectToRead(path);
    requireKnownFormat(client, path);
    const finding = everyPage ? client.pragma("integrity_check(1)", { simple: true }) : "ok";
    if (finding !== "ok") throw damaged(path, String(finding).replaceAll("\n", " "));
    return client;
  } catch (error) {
    client?.close();
    throw isDamage(error) ? damaged(path, error.message) : error;
  }
}

/** 0 for an empty file; undefined for another program's. */
function latestMigration(client: Sqlite.Database): number | undefined {
  const tables = client.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  if (!tables.includes("__drizzle_migrations")) return tables.length === 0 ? 0 : undefined;
  return Number(client.prepare("SELECT max(created_at) FROM __drizzle_migrations").pluck().get());
}

function requireKnownFormat(client: Sqlite.Database, path: string): void {
  const applied = latestMigration(client);
  if (applied === undefined) throw damaged(path, "it is not a Tutorbridge database");
  if (applied > readMigrationFiles(MIGRATIONS).at(-1)!.folderMillis) {
    throw new Refusal(
      "newer_data",
      `${path} was written by a newer Tutorbridge and was left untouched. Upgrade to open it.`,
    );
  }
}

export function isStorageError(error: unknown): error is InstanceType<typeof Sqlite.SqliteError> {
  return error instanceof Sqlite.SqliteError;
}

export function failedWith(error: unknown, code: "BUSY" | "CONSTRAINT" | "CORRUPT" | "NOTADB"): boolean {
  return isStorageError(error) && error.code.startsWith(`SQLITE_${code}`);
}

export function isDamage(error: unknown): error is Error {
  return failedWith(error, "CORRUPT") || failedWith(error, "NOTADB");
}

export function damaged(path: string, cause: string): Refusal {
  return new Refusal("damaged_data", `${path} is damaged (${cause}) and was left untouched. Restore a backup.`);
}

/** Gives a finished file its name, once both would outlast a power cut. */
export function putInPlace(partial: string, path: string): void {
  const sync = (target: string, flags: string): void => {
    const handle = openSync(target, flags);
    fsyncSync(handle);
    closeSync(handle);
  };
  sync(partial, "r+");
  renameSync(partial, path);
  // Windows cannot open a folder, and journals a rename itself.
  if (process.platform !== "win32") sync(dirname(path), "r");
}
