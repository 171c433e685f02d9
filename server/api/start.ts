import { once } from "node:events";
import { existsSync } from "node:fs";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { Access } from "../access/access.ts";
import { DEFAULT_KEY_NAME } from "../access/keys.ts";
import { writeLocalAccess } from "../access/local-access.ts";
import { MAIN_CLASS } from "../live/classes.ts";
import type { Core } from "../live/core.ts";
import { type Address, addressOf, writeAddress } from "../store/address.ts";
import { databasePath } from "../store/database.ts";
import { listen } from "../transports/listener.ts";
import { createApp } from "./app.ts";
import { followFile, readingOf } from "./course-file.ts";
import { courseIn, type MainClassOptions, setUpMainClass } from "./main-class.ts";
import { openServices, type ServiceOptions, type Services } from "./services.ts";

const UPKEEP_MS = 100;
const ERASURE_RETRY_MS = 5 * 60_000;
/** How long a stop waits for clients to take their last replies. */
const DRAIN_MS = 2000;

export interface ServerOptions extends ServiceOptions, MainClassOptions {
  readonly host: string;
  readonly port: number;
  /** The file that the main class follows from now on. With none, it keeps the course that it has. */
  readonly courseFile?: string | null;
}

export interface RunningServer {
  readonly address: Address;
  readonly services: Services;
  /** Answers what has arrived, refuses what comes later, and releases the port and the folder. */
  stop(): Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { courseFile, importOptions = {}, report } = options;
  const named = courseFile ? await readingOf({ path: courseFile, options: importOptions }) : undefined;
  // Before the folder is made.
  if (named && !existsSync(databasePath(options.folder))) courseIn(named.path, named);
  const services = openServices(options);
  const { core, access, transports } = services;
  let stop = services.close;
  try {
    const reading = await setUpMainClass(core, options, named);
    await core.committer.write(() => applySettings(core, options));
    await makeFirstKey(access);
    await finishErasure(services);
    const server = await listen(createApp(services), transports.sockets, options);
    const address = addressOf(options.host, (server.address() as AddressInfo).port, options.publicUrl);
    const timers = [setInterval(keepUp, UPKEEP_MS, core), setInterval(finishErasure, ERASURE_RETRY_MS, services)];
    const stopFollowing = reading && followFile(core, reading, report);
    let stopping: Promise<void> | undefined;
    stop = (): Promise<void> => {
      for (const timer of timers) clearInterval(timer);
      stopFollowing?.();
      stopping ??= drain(server, services);
      return stopping;
    };
    await core.committer.write(() => writeAddress(core.database, address));
    writeLocalAccess(options.folder, { url: address.localUrl, token: access.localToken });
    stopOnDamage(services, stop);
    warnOfUnusableVersions(services);
    return { address, services, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function applySettings({ journal, policies }: Core, { seed, policy }: ServerOptions): void {
  const classroom = journal.classroom(MAIN_CLASS);
  if (seed !== undefined && seed !== classroom.seed) journal.instruct(MAIN_CLASS, { type: "seed", seed });
  if (policy !== undefined && policy !== classroom.live.name) {
    policies.promote(policies.addStarting(MAIN_CLASS, policy).version);
  }
}

/** A default key that was revoked is not replaced unasked. */
async function makeFirstKey({ keys }: Access): Promise<void> {
  const hasHadDefault = [...keys.usable(), ...keys.revoked()].some(({ name }) => name === DEFAULT_KEY_NAME);
  if (!hasHadDefault) await keys.create(DEFAULT_KEY_NAME, null);
}

function finishErasure({ core: { erasure }, logger }: Services): Promise<void> {
  return erasure.finish().catch((error) => logger.error({ cause: String(error) }, "an erasure is unfinished"));
}

function warnOfUnusableVersions({ core, logger }: Services): void {
  for (const { id } of core.classes.all()) {
    const { live, shadow, study } = core.journal.classroom(id);
    for (const serving of [live, shadow, ...(study?.arms.map((arm) => arm.serving) ?? [])]) {
      if (!serving?.problem) continue;
      logger.warn(
        { class: id },
        `Version ${serving.version} cannot serve: ${serving.problem}. "${serving.policy.name}" starts afresh in its place.`,
      );
    }
  }
}

function stopOnDamage({ core: { integrity }, logger }: Services, stop: () => Promise<void>): void {
  void integrity.checkIfUnchecked();
  void integrity.damage.then((finding) => {
    logger.fatal(finding);
    process.exitCode = 1;
    return stop();
  });
}

function keepUp({ checkpointer, trainer }: Core): void {
  // A failed commit has been logged already, and the next round tries again.
  if (checkpointer.isDue) checkpointer.save().catch(() => undefined);
  trainer.trainIfDue();
}

async function drain(server: Server, services: Services): Promise<void> {
  const closed = once(server.close(), "close");
  await services.windDown();
  const sweep = setInterval(() => server.closeIdleConnections(), 20);
  const deadline = setTimeout(() => {
    server.closeAllConnections();
    services.transports.sockets.terminate();
  }, DRAIN_MS);
  await closed;
  clearInterval(sweep);
  clearTimeout(deadline);
  // Last, so that no request still under way meets a closed database.
  await services.close();
}
