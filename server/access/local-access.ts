import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../../src/support/refusal.ts";
import { writePrivately } from "../support/private-files.ts";

/** How a command finds the server that holds its data folder. The token lasts as long as that server. */
export interface LocalAccess {
  readonly url: string;
  readonly token: string;
}

function pathIn(folder: string): string {
  return join(folder, "server.json");
}

export function writeLocalAccess(folder: string, access: LocalAccess): void {
  writePrivately(pathIn(folder), JSON.stringify(access));
}

export function readLocalAccess(folder: string): LocalAccess {
  if (!existsSync(pathIn(folder))) {
    throw new Refusal("data_in_use", `Another Tutorbridge process is busy with "${folder}". Try again in a moment.`);
  }
  return JSON.parse(readFileSync(pathIn(folder), "utf8"));
}

export function removeLocalAccess(folder: string): void {
  rmSync(pathIn(folder), { force: true });
}
