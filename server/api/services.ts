import { setImmediate } from "node:timers/promises";
import { Refusal } from "../../src/support/refusal.ts";
import type { Access, AccessOptions } from "../access/access.ts";
import { openAccess } from "../access/access.ts";
import { removeLocalAccess } from "../access/local-access.ts";
import { type Core, openCore } from "../live/core.ts";
import { openFolder } from "../log/open.ts";
import { Insights } from "../reports/insights/insights.ts";
import { type Database, damaged, databasePath, isDamage } from "../store/database.ts";
import { lockFolder } from "../store/lock.ts";
import type { Code } from "../support/code.ts";
import { builtInCode } from "../support/code.ts";
import { createLogger, type Logger } from "../support/logger.ts";
import type { TransportOptions, Transports } from "../transports/transports.ts";
import { openTransports } from "../transports/transports.ts";

export interface ServiceOptions extends AccessOptions, TransportOptions {
  readonly folder: string;
  readonly code?: Code;
  readonly logLevel?: string;
  readonly clock?: () => number;
}

/** One layer each. Only the routes and the commands see them all. */
export interface Services {
  readonly core: Core;
  readonly access: Access;
  readonly transports: Transports;
  readonly insights: Insights;
  readonly logger: Logger;
  /** Answers what has arrived, refuses later events, and ends background work. The database stays open. */
  windDown(): Promise<void>;
  /** Winds down, saves a checkpoint and releases the folder. */
  close(): Promise<void>;
}

export function optionsFromEnvironment(): Omit<ServiceOptions, "folder"> {
  const { TUTORBRIDGE_WORLD_KEY, TUTORBRIDGE_ADMIN_TOKEN, TUTORBRIDGE_RATE_LIMIT, TUTORBRIDGE_LOG_LEVEL } = process.env;
  return {
    worldKey: TUTORBRIDGE_WORLD_KEY?.trim() || undefined,
    adminToken: TUTORBRIDGE_ADMIN_TOKEN?.trim() || undefined,
    rateLimit: TUTORBRIDGE_RATE_LIMIT?.toLowerCase() !== "off",
    logLevel: TUTORBRIDGE_LOG_LEVEL || undefined,
  };
}

/** Takes a data folder for this process, and recovers its state. */
export function openServices(options: ServiceOptions): Services {
  if (options.worldKey !== undefined && options.worldKey === options.adminToken) {
    throw new Refusal(
      "usage",
      "The world key and the admin token must differ, or every object could act as a teacher.",
    );
  }
  const unlock = lockFolder(options.folder);
  // One left by a killed server would send commands to a port that something else may hold by now.
  removeLocalAccess(options.folder);
  let database: Database | undefined;
  const release = (): void => {
    removeLocalAccess(options.folder);
    database?.$client.close();
    unlock();
  };
  try {
    const logger = createLogger(options.logLevel ?? "info");
    database = openFolder(options.folder, () =>
      logger.warn("upgrading the data folder from 0.1.0, which cannot open it afterwards"),
    );
    return assemble(database, options, logger, release);
  } catch (error) {
    release();
    // Recovery reads only what this program wrote, so a row that does not parse is damage too.
    throw isDamage(error) || error instanceof SyntaxError
      ? damaged(databasePath(options.folder), error.message)
      : error;
  }
}

function assemble(database: Database, options: ServiceOptions, logger: Logger, release: () => void): Services {
  const { folder, code = builtInCode(), clock = Date.now } = options;
  const core = openCore(database, { folder, code, clock, logger });
  const access = openAccess(core, options);
  const transports = openTransports(core, access, logger, options);
  const insights = new Insights(core, folder);
  // From here on the committer waits for a locked file itself, without holding up the thread.
  database.$client.pragma("busy_timeout = 10");

  async function windDown(): Promise<void> {
    transports.gateway.stop();
    core.integrity.stop();
    await Promise.all([core.trainer.stop(), core.erasure.stop(), insights.stop()]);
    await core.committer.write(() => undefined).catch(() => undefined);
    // The replies of that last commit go out before the sockets close.
    await setImmediate();
    transports.sockets.close();
  }
  async function close(): Promise<void> {
    await windDown();
    // Without this checkpoint the next start only has more of the log to fold.
    await core.checkpointer.save().catch(() => undefined);
    release();
  }
  return { core, access, transports, insights, logger, windDown, close };
}
