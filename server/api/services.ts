import { setImmediate } from "node:timers/promises";
import { Refusal } from "../../src/support/refusal.ts";
import { Allowance } from "../access/allowance.ts";
import { Guard } from "../access/guard.ts";
import { removeLocalAccess } from "../access/local-access.ts";
import { newSecret } from "../access/secrets.ts";
import { type Core, openCore } from "../live/core.ts";
import { Trainer } from "../live/trainer.ts";
import { Insights } from "../reports/insights/insights.ts";
import { type Database, damaged, databasePath, isDamage, openForWriting } from "../store/database.ts";
import { lockFolder } from "../store/lock.ts";
import { readSetting, writeSetting } from "../store/settings.ts";
import { createLogger, type Logger } from "../support/logger.ts";
import { Gateway } from "../transports/gateway.ts";
import { Sockets } from "../transports/websocket.ts";

/** On a full disk every commit fails, and the log should not fill it further. */
const FAILURE_REPORTS = { burst: 3, perSecond: 0.1 };

export interface ServiceOptions {
  readonly folder: string;
  readonly worldKey?: string;
  readonly adminToken?: string;
  readonly rateLimit?: boolean;
  /** How scripts and learners reach the server, where that is not the address that it listens on. */
  readonly publicUrl?: string;
  /** Other origins whose pages may open a WebSocket. */
  readonly allowedOrigins?: readonly string[];
  readonly logLevel?: string;
  readonly clock?: () => number;
}

/** What routes are built on. */
export interface Services extends Core {
  readonly folder: string;
  readonly adminToken: string;
  /** Stands for the admin token in commands run on this machine. */
  readonly localToken: string;
  /** The public origin, which a proxy may not pass on as `Host`. */
  readonly ownOrigins: readonly string[];
  readonly logger: Logger;
  readonly guard: Guard;
  readonly gateway: Gateway;
  readonly sockets: Sockets;
  readonly trainer: Trainer;
  readonly insights: Insights;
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
    database = openForWriting(options.folder);
    return assemble(database, options, release);
  } catch (error) {
    release();
    // Recovery reads only what this program wrote, so JSON that does not parse is damage too.
    throw isDamage(error) || error instanceof SyntaxError
      ? damaged(databasePath(options.folder), error.message)
      : error;
  }
}

function assemble(database: Database, options: ServiceOptions, release: () => void): Services {
  const { folder, worldKey, clock = Date.now, rateLimit = true, allowedOrigins = [] } = options;
  const logger = createLogger(options.logLevel ?? "info");
  const failureReports = new Allowance(FAILURE_REPORTS);
  const onFailedCommit = (error: unknown): void => {
    if (failureReports.take("")) logger.error({ cause: String(error) }, "a commit failed");
  };
  const core = openCore(database, { clock, worldKey, onFailedCommit });
  const adminToken =
    options.adminToken ?? readSetting(database, "adminToken") ?? writeSetting(database, "adminToken", newSecret());
  const ownOrigins = options.publicUrl ? [new URL(options.publicUrl).origin] : [];
  const guard = new Guard();
  const gateway = new Gateway(core, guard, logger, rateLimit);
  const sockets = new Sockets({ keys: core.keys, guard, gateway }, [...ownOrigins, ...allowedOrigins]);
  const trainer = new Trainer(core, folder, logger);
  const insights = new Insights(core, folder);
  // From here on the committer waits for a locked file itself, without holding up the thread.
  database.$client.pragma("busy_timeout = 10");

  async function windDown(): Promise<void> {
    gateway.stop();
    core.integrity.stop();
    await Promise.all([trainer.stop(), insights.stop()]);
    await core.committer.write(() => undefined).catch(() => undefined);
    // The replies of that last commit go out before the sockets close.
    await setImmediate();
    sockets.close();
  }
  async function close(): Promise<void> {
    await windDown();
    // Without this checkpoint the next start only has more of the log to step through.
    await core.checkpointer.save().catch(() => undefined);
    release();
  }
  return {
    ...core,
    folder,
    adminToken,
    localToken: newSecret(),
    ownOrigins,
    logger,
    guard,
    gateway,
    sockets,
    trainer,
    insights,
    windDown,
    close,
  };
}
