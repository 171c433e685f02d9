import { type Logger, pino } from "pino";
import { Refusal } from "../../src/support/refusal.ts";

export type { Logger };

// The log may be on the disk that has just filled up, and that must not end the server.
process.stderr.on("error", () => undefined);

/** JSON lines on standard error. Nothing that a learner or a client sent is ever given to it. */
export function createLogger(level: string): Logger {
  return pino({ level, base: null, timestamp: pino.stdTimeFunctions.isoTime }, process.stderr);
}

/** What a client is told of a failure. A bug is logged, and its details stay on the server. */
export function errorOf(error: unknown, logger: Logger): { code: string; message: string } {
  if (error instanceof Refusal) return { code: error.code, message: error.message };
  logger.error({ err: error }, "a request failed");
  return { code: "internal", message: "The server failed on this request. Its log has the cause." };
}
