import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { Course } from "../../src/course/model.ts";
import type { Access } from "../access/access.ts";
import { DEFAULT_KEY_NAME } from "../access/keys.ts";
import { writeLocalAccess } from "../access/local-access.ts";
import { MAIN_CLASS } from "../live/classes.ts";
import type { Core } from "../live/core.ts";
import { type Address, addressOf, writeAddress } from "../store/address.ts";
import { listen } from "../transports/listener.ts";
import { createApp } from "./app.ts";
import { openServices, type ServiceOptions, type Services } from "./services.ts";

const UPKEEP_MS = 100;
const ERASURE_RETRY_MS = 5 * 60_000;
/** How long a stop waits for clients to take their last replies. */
const DRAIN_MS = 2000;

export interface ServerOptions extends ServiceOptions {
  readonly host: string;
  readonly port: number;
  readonly course: Course;
  readonly courseFile: string | null;
  /** Leave in place a course that was uploaded through the console. */
  readonly keepUploadedCourse?: boolean;
  readonly seed?: number;
  readonly policy?: string;
}

export interface RunningServer {
  readonly address: Address;
  readonly services: Services;
  /** Answers what has arrived, refuses what comes later, and releases the port and the folder. */
  stop(): Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const services = openServices(options);
  const { core, access, transports } = services;
  let stop = services.close;
  try {
    await core.committer.write(() => setUpMainClass(core, options));
    await makeFirstKey(access);
    await finishErasure(services);
    const server = await listen(createApp(services), transports.sockets, options);
    const address = addressOf(options.host, (server.address() as AddressInfo).port, options.publicUrl);
    const timers = [setInterval(keepUp, UPKEEP_MS, core), setInterval(finishErasure, ERASURE_RETRY_MS, services)];
    let stopping: Promise<void> | undefined;
    stop = (): Promise<void> => {
      for (const timer of timers) clearInterval(timer);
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

function setUpMainClass({ classes, journal, policies }: Core, options: ServerOptions): void {
  const { course, courseFile, seed, policy } = options;
  if (!classes.has(MAIN_CLASS)) {
    classes.open({ id: MAIN_CLASS, name: "Main class", courseFile }, { course, seed, policy });
    return;
  }
  const classroom = journal.classroom(MAIN_CLASS);
  if (!options.keepUploadedCourse || classes.get(MAIN_CLASS).courseFile !== null)
    classes.setCourse(MAIN_CLASS, course, courseFile);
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
  for (const [id, { live, shadow, study }] of core.journal.school.classrooms) {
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
