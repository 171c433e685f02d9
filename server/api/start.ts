import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { Course } from "../../src/course/model.ts";
import { type PolicyName, startingPolicy } from "../../src/policy/policy.ts";
import { DEFAULT_KEY_NAME } from "../access/keys.ts";
import { writeLocalAccess } from "../access/local-access.ts";
import { MAIN_CLASS } from "../live/classes.ts";
import { type Address, addressOf, writeAddress } from "../store/address.ts";
import { listen } from "../transports/listener.ts";
import { createApp } from "./app.ts";
import { openServices, type ServiceOptions, type Services } from "./services.ts";

const UPKEEP_MS = 1000;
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
  readonly policy?: PolicyName;
}

export interface RunningServer {
  readonly address: Address;
  readonly services: Services;
  /** Answers what has arrived, refuses what comes later, and releases the port and the folder. */
  stop(): Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const services = openServices(options);
  let stop = services.close;
  try {
    await services.committer.write(() => setUpMainClass(services, options));
    await makeFirstKey(services);
    await finishErasure(services);
    const server = await listen(createApp(services), services.sockets, options);
    const address = addressOf(options.host, (server.address() as AddressInfo).port, options.publicUrl);
    const timers = [setInterval(keepUp, UPKEEP_MS, services), setInterval(finishErasure, ERASURE_RETRY_MS, services)];
    let stopping: Promise<void> | undefined;
    stop = (): Promise<void> => {
      for (const timer of timers) clearInterval(timer);
      stopping ??= drain(server, services);
      return stopping;
    };
    await services.committer.write(() => writeAddress(services.database, address));
    writeLocalAccess(options.folder, { url: address.localUrl, token: services.localToken });
    stopOnDamage(services, stop);
    return { address, services, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function setUpMainClass({ classes, journal, policies }: Services, options: ServerOptions): void {
  const { course, courseFile, seed, policy } = options;
  if (!classes.has(MAIN_CLASS)) {
    classes.open({ id: MAIN_CLASS, name: "Main class", courseFile }, { course, seed, policy });
    return;
  }
  const classroom = journal.classroom(MAIN_CLASS);
  if (!options.keepUploadedCourse || classes.get(MAIN_CLASS).courseFile !== null)
    classes.setCourse(MAIN_CLASS, course, courseFile);
  if (seed !== undefined && seed !== classroom.seed) journal.instruct(MAIN_CLASS, { type: "seed", seed });
  if (policy !== undefined && policy !== classroom.live.policy.name) {
    policies.promote(policies.addStarting(MAIN_CLASS, startingPolicy(policy)).version);
  }
}

/** A default key that was revoked is not replaced unasked. */
async function makeFirstKey({ keys }: Services): Promise<void> {
  const hasHadDefault = [...keys.usable(), ...keys.revoked()].some(({ name }) => name === DEFAULT_KEY_NAME);
  if (!hasHadDefault) await keys.create(DEFAULT_KEY_NAME, null);
}

function finishErasure({ erasure, logger }: Services): Promise<void> {
  return erasure.finish().catch((error) => logger.error({ cause: String(error) }, "an erasure is unfinished"));
}

function stopOnDamage({ integrity, logger }: Services, stop: () => Promise<void>): void {
  void integrity.checkIfUnchecked();
  void integrity.damage.then((finding) => {
    logger.fatal(finding);
    process.exitCode = 1;
    return stop();
  });
}

function keepUp({ checkpointer, trainer }: Services): void {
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
    services.sockets.terminate();
  }, DRAIN_MS);
  await closed;
  clearInterval(sweep);
  clearTimeout(deadline);
  // Last, so that no request still under way meets a closed database.
  await services.close();
}
