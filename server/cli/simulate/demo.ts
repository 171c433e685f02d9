import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { createRandom } from "../../../src/support/random.ts";
import { DAY_MS } from "../../../src/support/tuning.ts";
import type { RunningServer } from "../../api/start.ts";
import { MAIN_CLASS } from "../../live/classes.ts";
import { CHANNELS, type Channel } from "./channels.ts";
import { type Player, playerMaker } from "./player.ts";

const LEARNERS = 24;
/** The others were there on earlier days only. */
const PRESENT = 18;
/** All together within one learner's burst under the default rate limit. */
const HISTORY = { daysAgo: [6, 3, 1], events: 60, eventMs: 8000 } as const;
const PAUSE_MS = { least: 2500, most: 11_000 } as const;
/** Matches nothing in a course, so that the console has an object to flag. */
const STRAY_OBJECT = "Unlabelled crate";

/** A server's clock that the demo can set back, so that its history lies on earlier days. */
export class DemoClock {
  behindMs = HISTORY.daysAgo[0] * DAY_MS;
  readonly now = (): number => Date.now() - this.behindMs;
}

/**
 * Plays three past lessons of a simulated class at once and then a fourth at a human pace, until the returned function
 * is called. It trains the main class's tutor, so it is for throwaway data. `clock` is the server's, if it has one.
 */
export function startDemo({ services, address }: RunningServer, clock: DemoClock = new DemoClock()): () => void {
  const stopping = new AbortController();
  setMaxListeners(PRESENT, stopping.signal);
  let channel: Channel | undefined;

  async function run(): Promise<void> {
    const { secret } = await services.access.keys.create("simulated class", MAIN_CLASS);
    stopping.signal.throwIfAborted();
    channel = CHANNELS.ws(address.localUrl, secret);
    const { course, seed } = services.core.journal.classroom(MAIN_CLASS);
    const playerNumbered = playerMaker(channel, { course: course.course, joinCode: null, run: "demo" }, seed);
    const players = Array.from({ length: LEARNERS }, (_, index) => playerNumbered(index + 1));
    await playHistory(players, clock);
    await players[0]!.touch(STRAY_OBJECT);
    await Promise.all(players.slice(0, PRESENT).map((player, index) => playOn(player, index, stopping.signal)));
  }
  run().catch((error) => {
    clock.behindMs = 0;
    if (!stopping.signal.aborted) services.logger.error({ err: error }, "the simulated class has stopped");
  });
  return (): void => {
    stopping.abort();
    channel?.close();
  };
}

async function playHistory(players: readonly Player[], clock: DemoClock): Promise<void> {
  for (const days of HISTORY.daysAgo) {
    for (let event = 0; event < HISTORY.events; event++) {
      clock.behindMs = days * DAY_MS - event * HISTORY.eventMs;
      await Promise.all(players.map((player) => player.act(clock.now())));
    }
    await Promise.all(players.map((player) => player.leave()));
  }
  clock.behindMs = 0;
}

async function playOn(player: Player, seed: number, signal: AbortSignal): Promise<never> {
  const random = createRandom(seed);
  for (;;) {
    await player.act(Date.now());
    await sleep(PAUSE_MS.least + random() * (PAUSE_MS.most - PAUSE_MS.least), undefined, { signal });
  }
}
