import { once } from "node:events";
import { Refusal } from "../../../src/support/refusal.ts";
import { sum } from "../../../src/support/statistics.ts";
import type { Channel } from "./channels.ts";
import { type Player, playerMaker } from "./player.ts";
import type { Venue } from "./venue.ts";

/** More would only queue, each over HTTP on a connection of its own. */
const PLAYING_AT_ONCE = 200;
/** Long enough for a server to restart. */
const PATIENCE_MS = 30_000;
/** How much a simulated learner's own clock moves with each event. */
const EVENT_MS = 10_000;

export interface SimulationPlan {
  readonly learners: number;
  /** For each learner. The last is their `leave`. */
  readonly events: number;
  readonly seed: number;
  readonly signal: AbortSignal;
  readonly onEvent: () => void;
}

export interface Totals {
  readonly learners: number;
  readonly events: number;
  readonly lessons: number;
  readonly answers: number;
  readonly correct: number;
  /** Items a learner, on average. */
  readonly mastered: number;
  readonly seconds: number;
}

/** Plays a class as fast as the server allows, and closes the channel. */
export async function playClass(channel: Channel, venue: Venue, plan: SimulationPlan): Promise<Totals> {
  const playerNumbered = playerMaker(channel, venue, plan.seed);
  const tallies: Player["tally"][] = [];
  const startedAt = performance.now();
  const impatience = new AbortController();
  const patience = setTimeout(() => impatience.abort(), PATIENCE_MS);
  const stopped = Promise.race([
    failOn(impatience.signal, `The server has taken no event for ${PATIENCE_MS / 1000} seconds.`),
    failOn(plan.signal, "The simulation was interrupted."),
  ]);

  async function playInTurn(): Promise<void> {
    while (tallies.length < plan.learners) {
      const player = playerNumbered(venue.enrolled + tallies.length + 1);
      tallies.push(player.tally);
      for (let event = 1; event <= plan.events; event++) {
        await (event < plan.events ? player.act(event * EVENT_MS) : player.leave());
        patience.refresh();
        plan.onEvent();
      }
    }
  }
  try {
    await Promise.race([stopped, Promise.all(Array.from({ length: PLAYING_AT_ONCE }, playInTurn))]);
  } finally {
    clearTimeout(patience);
    channel.close();
  }
  const total = (field: keyof Player["tally"]): number => sum(tallies.map((tally) => tally[field]));
  return {
    learners: plan.learners,
    events: total("events"),
    lessons: total("lessons"),
    answers: total("answers"),
    correct: total("correct"),
    mastered: total("mastered") / plan.learners,
    seconds: (performance.now() - startedAt) / 1000,
  };
}

async function failOn(signal: AbortSignal, message: string): Promise<never> {
  if (!signal.aborted) await once(signal, "abort");
  throw new Refusal("stopped", message);
}
