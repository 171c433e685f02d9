import { lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { Refusal } from "../../src/support/refusal.ts";
import { databasePath } from "./database.ts";

/**
 * Where a copy sent to `destination` would land, with every link followed. It refuses a place in the data folder,
 * where the copy could replace the database and would outlive an erasure. The destination need not exist yet.
 */
export function placeOutside(folder: string, destination: string): string {
  const place = followLinks(destination);
  // The database may itself be a link to another disk.
  const database = followLinks(databasePath(folder));
  const guarded = [resolve(folder), database, `${database}-wal`, `${database}-shm`];
  const passed = [...withAncestors(place), ...withAncestors(resolve(destination))];
  if (!passed.some((path) => guarded.some((other) => isSame(path, other)))) return place;
  throw new Refusal(
    "usage",
    `"${destination}" is in the data folder, where an erasure could not reach the copy. Choose a place outside the data folder.`,
  );
}

/** As `realpath`, but also for a path whose end, or whose link's target, does not exist. */
function followLinks(path: string): string {
  if (dirname(path) === path) return realpathSync.native(path);
  const parent = followLinks(dirname(path));
  const place = join(parent, basename(path));
  // This throws at a loop of links.
  if (statSync(place, { throwIfNoEntry: false })) return realpathSync.native(place);
  if (!lstatSync(place, { throwIfNoEntry: false })) return place;
  const target = readlinkSync(place);
  return followLinks(isAbsolute(target) ? target : `${parent}${sep}${target}`);
}

function withAncestors(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...withAncestors(dirname(path))];
}

/** Asks the disk, since names mislead: it may ignore their case, or be mounted twice. Some disks number no files. */
function isSame(first: string, second: string): boolean {
  const [one, other] = [first, second].map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }));
  if (!one || !other) return first === second;
  if (one.ino === 0n) return realpathSync.native(first) === realpathSync.native(second);
  return one.dev === other.dev && one.ino === other.ino;
}
