import { execFileSync } from "node:child_process";
import { onTestFinished } from "vitest";
import { LIMITS } from "../../server/support/limits.ts";

/** Brings limits within a test's reach, for servers in this process, until the test ends. */
export function lowerLimits(limits) {
  const before = { ...LIMITS };
  Object.assign(LIMITS, limits);
  onTestFinished(() => void Object.assign(LIMITS, before));
}

/** The kernel then refuses the process's writes past this size, as on a full disk. Needs util-linux's prlimit. */
export function limitFileSize({ pid }, bytes) {
  execFileSync("prlimit", ["--pid", String(pid), `--fsize=${bytes}:`]);
}
