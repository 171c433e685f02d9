import { existsSync, mkdirSync, rmSync } from "node:fs";
import { Refusal } from "../../src/support/refusal.ts";
import { touchPrivately } from "../support/private-files.ts";
import {
  damaged,
  databasePath,
  inspect,
  isDamage,
  openForReading,
  putInPlace,
  requireDatabase,
  restrictFolder,
} from "./database.ts";
import { placeOutside } from "./outside.ts";

/** Writes a consistent copy that is itself a data folder, and returns the path of its database. */
export function backUp(folder: string, destination: string): string {
  requireDatabase(folder);
  const place = placeOutside(folder, destination);
  const path = databasePath(place);
  if (existsSync(path))
    throw new Refusal("conflict", `"${destination}" holds a database already. Choose a new folder.`);
  mkdirSync(place, { recursive: true, mode: 0o700 });
  restrictFolder(place);
  const source = openForReading(folder).$client;
  // Under another name until it is whole and checked, so that an interrupted backup never passes for a good one.
  const partial = `${path}.partial`;
  try {
    rmSync(partial, { force: true });
    touchPrivately(partial);
    source.prepare("VACUUM INTO ?").run(partial);
    inspect(partial, true).close();
    putInPlace(partial, path);
    return databasePath(destination);
  } catch (error) {
    throw isDamage(error) ? damaged(databasePath(folder), error.message) : error;
  } finally {
    source.close();
    rmSync(partial, { force: true });
  }
}
