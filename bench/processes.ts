import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { packagePath } from "../server/support/package-root.ts";

export const WORLD_KEY = "world-key-for-benchmarks";
export const ADMIN_TOKEN = "admin-token-for-benchmarks";
export const CLI = packagePath("dist/server/cli/main.js");

export interface Usage {
  readonly cpuMicroseconds: number;
  readonly peakBytes: number;
}

export interface ServerProcess {
  readonly url: string;
  readonly startMs: number;
  usage(): Promise<Usage>;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

const scratch = mkdtempSync(join(tmpdir(), "tutorbridge-bench-"));
const running = new Set<ChildProcess>();
process.once("SIGINT", () => process.exit(1));
process.once("exit", () => {
  for (const child of running) child.kill("SIGKILL");
  rmSync(scratch, { recursive: true, force: true });
});

export function scratchFolder(): string {
  return mkdtempSync(join(scratch, "data-"));
}

/** Starts a server in a process of its own, and waits for its "listening on" line. */
export async function startProcess(script: string, args: readonly string[], env: object = {}): Promise<ServerProcess> {
  const loaders = script.endsWith(".ts") ? ["--import", "tsx"] : [];
  const startedAt = performance.now();
  const child = fork(script, args, {
    execArgv: [...loaders, "--import", new URL("probe.js", import.meta.url).href],
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  running.add(child);
  const exited = once(child, "exit").then(() => void running.delete(child));
  const [line] = await Promise.race([
    once(createInterface(child.stdout!), "line"),
    exited.then(() => Promise.reject(new Error(`${script} ended before it listened`))),
  ]);
  return {
    url: String(line).replace("listening on ", ""),
    startMs: performance.now() - startedAt,
    async usage(): Promise<Usage> {
      child.send("usage");
      return (await once(child, "message"))[0];
    },
    stop(signal?: NodeJS.Signals): Promise<void> {
      child.kill(signal);
      return exited;
    },
  };
}

/** The built server with its defaults. Only the limit on a learner's pace is lifted, unless `rateLimit` is set. */
export function startTutorbridge(
  courseFile: string,
  folder: string = scratchFolder(),
  rateLimit = false,
): Promise<ServerProcess> {
  return startProcess(CLI, ["serve", courseFile, "--data", folder, "--port", "0", "--seed", "1"], {
    TUTORBRIDGE_WORLD_KEY: WORLD_KEY,
    TUTORBRIDGE_ADMIN_TOKEN: ADMIN_TOKEN,
    TUTORBRIDGE_RATE_LIMIT: rateLimit ? "on" : "off",
    TUTORBRIDGE_LOG_LEVEL: "warn",
  });
}
