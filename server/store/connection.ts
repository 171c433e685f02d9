import { statSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import Sqlite from "better-sqlite3";

// better-sqlite3 reads this once, at its first connection. Only a URI can ask SQLite to do without side files.
process.env.SQLITE_USE_URI = "1";

/** SQLite's file layer that takes no locks. */
const LOCKLESS_VFS = process.platform === "win32" ? "win32-none" : "unix-none";
const CANNOT_MAKE_SIDE_FILES = /^SQLITE_(?:CANTOPEN|READONLY)/;

/** Every connection to a file is made here or by `connectToRead`, so that none lacks the settings below. */
export function connect(path: string, options?: Sqlite.Options): Sqlite.Database {
  // A relative path that starts with "file:" would be taken for a URI.
  return configured(new Sqlite(resolve(path), options));
}

export function connectInMemory(): Sqlite.Database {
  return configured(new Sqlite(":memory:"));
}

/** Works beside a running server, and in a folder that cannot be written to. It never copies the file. */
export function connectToRead(path: string): Sqlite.Database {
  const client = connect(path, { readonly: true });
  try {
    client.pragma("schema_version");
    return client;
  } catch (error) {
    client.close();
    if (error instanceof Sqlite.SqliteError && CANNOT_MAKE_SIDE_FILES.test(error.code))
      return connectWithoutSideFiles(path);
    throw error;
  }
}

/** A running server keeps the side files that could not be made here. So there is none, and no lock is needed. */
function connectWithoutSideFiles(path: string): Sqlite.Database {
  const uri = pathToFileURL(path).href;
  if (sizeOf(`${path}-wal`) === 0) return configured(new Sqlite(`${uri}?immutable=1`, { readonly: true }));
  // An immutable file's write-ahead log is ignored. In exclusive mode it is read, and indexed in memory.
  const client = new Sqlite(`${uri}?vfs=${LOCKLESS_VFS}`, { readonly: true });
  client.pragma("locking_mode = EXCLUSIVE");
  return configured(client);
}

function configured(client: Sqlite.Database): Sqlite.Database {
  // Erasure relies on every writer clearing the pages that it frees, and on no temporary file being made.
  client.pragma("secure_delete = ON");
  client.pragma("temp_store = MEMORY");
  // On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore these.
  client.pragma("fullfsync = ON");
  client.pragma("checkpoint_fullfsync = ON");
  return client;
}

export function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}
