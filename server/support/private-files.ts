import { execFileSync } from "node:child_process";
import { chmodSync, closeSync, openSync, rmSync, writeFileSync } from "node:fs";
import { resolve, win32 } from "node:path";

/** Everyone, Authenticated Users and Users. Their names differ from one language of Windows to the next. */
const BROAD_GROUPS = ["*S-1-1-0", "*S-1-5-11", "*S-1-5-32-545"];

let ownSid: string | undefined;

/** Creates the file, if it is missing, so that only its owner can read what is then written to it. */
export function touchPrivately(path: string): void {
  closeSync(openSync(path, "a", 0o600));
  if (process.platform === "win32") grantOnlyOwner(path, "F");
}

/** Replaces the file, since one that is overwritten keeps its readers. */
export function writePrivately(path: string, content: string | Uint8Array): void {
  rmSync(path, { force: true });
  touchPrivately(path);
  writeFileSync(path, content, { flag: "a" });
}

export function restrictFile(path: string): void {
  if (process.platform === "win32") grantOnlyOwner(path, "F");
  else chmodSync(path, 0o600);
}

/** On Windows a file takes its readers from its folder, so this reaches all that the folder holds, now and later. */
export function restrictWindowsFolder(folder: string): void {
  if (process.platform === "win32") grantOnlyOwner(folder, "(OI)(CI)F");
}

/** Some disks, such as FAT sticks, keep no access lists. They still serve, as they do where modes are ignored. */
function grantOnlyOwner(path: string, rights: string): void {
  try {
    const grant = `*${sidOfUser()}:${rights}`;
    runSystemProgram("icacls.exe", [resolve(path), "/inheritance:r", "/grant:r", grant, "/remove:g", ...BROAD_GROUPS]);
  } catch (error) {
    const [cause] = (error as Error).message.split("\n");
    process.emitWarning(`Other users of this computer may be able to read ${path}. ${cause}`);
  }
}

function sidOfUser(): string {
  ownSid ??= /"(S-1-[\d-]+)"\s*$/.exec(runSystemProgram("whoami.exe", ["/user", "/fo", "csv", "/nh"]))?.[1];
  if (!ownSid) throw new Error("whoami did not name the user's SID.");
  return ownSid;
}

/** By its full path: Windows searches the working folder first, and Git has a whoami of its own. */
function runSystemProgram(name: string, args: readonly string[]): string {
  const program = win32.join(process.env.SystemRoot ?? "C:\\Windows", "System32", name);
  return execFileSync(program, args, { encoding: "latin1", stdio: "pipe", windowsHide: true });
}
