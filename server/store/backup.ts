import { existsSync, mkdirSync, rmSync } from "node:fs";
import { resolve, sep } from "node:path";
import { Refusal } from "../../src/support/refusal.ts";
import {
  damaged,
  databasePath,
  inspect,
  isDamage,
  leaveNoCopies,
  openForReading,
  putInPlace,
  requireDatabase,
  touchPrivately,
} from "./database.ts";

/** Writes a consistent copy that is itself a data folder, and returns the path of its database. */
export function backUp(folder: string, destination: string): string {
  const path = databasePath(destination);
  if (existsSync(path))
    throw new Refusal("conflict", `"${destination}" holds a database already. Choose a new folder.`);
  if (`${resolve(destination)}${sep}`.startsWith(`${resolve(folder)}${sep}`))
    throw new Refusal("usage", "Choose a folder outside the data folder: an erasure could not reach a copy inside it.");
  requireDatabase(folder);
  mkdirSync(destination, { recursive: true, mode: 0o700 });
  const source = openForReading(folder).$client;
  // Under another name until it is whole and checked, so that an interrupted backup never passes for a good one.
  const partial = `${path}.partial`;
  try {
    rmSync(partial, { force: true });
    touchPrivately(partial);
    leaveNoCopies(source);
    source.prepare("VACUUM INTO ?").run(partial);
    inspect(partial, true).close();
    putInPlace(partial, path);
    return path;
  } catch (error) {
    throw isDamage(error) ? damaged(databasePath(folder), error.message) : error;
  } finally {
    source.close();
    rmSync(partial, { force: true });
  }
}
