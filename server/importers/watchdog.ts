import { Worker } from "node:worker_threads";

export interface Caps {
  /** Resident memory. */
  readonly bytes: number;
  /** Processor time. */
  readonly seconds: number;
}

/** What a process leaves on its standard error when it passes a cap. V8 says the same of a full heap. */
export const OUT_OF_MEMORY = "out of memory";
export const OUT_OF_TIME = "out of time";

const POLL_MILLISECONDS = 50;

/** Source text, since a thread cannot load TypeScript when the server runs from source. */
const WATCH = `
  const { workerData: { bytes, seconds, parent } } = require("node:worker_threads");
  function end(cause) {
    try {
      require("node:fs").writeSync(2, cause);
    } finally {
      process.kill(process.pid, "SIGKILL");
    }
  }
  function check() {
    const { user, system } = process.cpuUsage();
    if (process.ppid !== parent) end("orphaned");
    if (process.memoryUsage.rss() > bytes) end("${OUT_OF_MEMORY}");
    if (user + system > seconds * 1e6) end("${OUT_OF_TIME}");
  }
  setInterval(check, ${POLL_MILLISECONDS});
`;

/** Kills this process once it passes a cap or loses its `parent`. From a thread, since a parser never pauses for a timer. */
export function startWatchdog(caps: Caps, parent: number): void {
  new Worker(WATCH, { eval: true, workerData: { ...caps, parent }, execArgv: [], env: {} });
}
