import { setTimeout } from "node:timers/promises";
import { BUILT_IN_COURSE } from "../../server/importers/read.ts";
import { type Channel, overWebSocket } from "../channels.ts";
import { playersOf, printRatio, quantileOf } from "../measure.ts";
import { ADMIN_TOKEN, scratchFolder, startTutorbridge } from "../processes.ts";
import { type Player, workloadOf } from "../workload.ts";
import { megabytes } from "./scale.ts";

const LEARNERS = 10_000;
const PACE_MS = 2000;
const WARM_UP_MS = 10_000;
const MEASURED_MS = 60_000;
const WATCH_MS = 200;
const TRAIN_EVERY_MS = 15_000;

/** Ten thousand sockets at a human pace, with the rate limit on. A refusal ends the run. */
export async function crowd(): Promise<void> {
  const workload = await workloadOf(BUILT_IN_COURSE);
  const server = await startTutorbridge(workload.file, scratchFolder(), true);
  const admin = (method: string, path: string): Promise<Response> =>
    fetch(server.url + path, { method, headers: { Authorization: `Bearer ${ADMIN_TOKEN}` } });
  const channels: Channel[] = [];
  while (channels.length < LEARNERS)
    channels.push(...(await Promise.all(Array.from({ length: 200 }, () => overWebSocket(server.url)))));

  const startedAt = performance.now();
  const [measuredFrom, endsAt] = [startedAt + WARM_UP_MS, startedAt + WARM_UP_MS + MEASURED_MS];
  const latencies = { training: [] as number[], quiet: [] as number[] };
  let phase: keyof typeof latencies = "quiet";

  async function play(player: Player, index: number): Promise<void> {
    for (let due = startedAt + (index * PACE_MS) / LEARNERS; due < endsAt; due += PACE_MS) {
      await setTimeout(due - performance.now());
      const sentAt = performance.now();
      player.take(await channels[index]!.exchange(player.nextEvent()));
      if (sentAt > measuredFrom) latencies[phase].push(performance.now() - sentAt);
    }
  }
  // Fits start on the server's own schedule too, so the phase is read from the server.
  async function watch(): Promise<void> {
    for (let trainAt = measuredFrom; performance.now() < endsAt; await setTimeout(WATCH_MS)) {
      phase = /^tutorbridge_training 1/m.test(await (await admin("GET", "/metrics")).text()) ? "training" : "quiet";
      if (phase === "training") trainAt = performance.now() + TRAIN_EVERY_MS;
      else if (performance.now() > trainAt) admin("POST", "/v1/policies/train").catch(() => undefined);
    }
  }
  await Promise.all([watch(), ...playersOf(workload, LEARNERS).map(play)]);

  const { peakBytes, cpuMicroseconds } = await server.usage();
  const busy = cpuMicroseconds / 10 / (performance.now() - startedAt);
  for (const channel of channels) channel.close();
  await server.stop();
  console.log(`${LEARNERS} learners, none refused; peak memory ${megabytes(peakBytes)}; ${busy.toFixed(0)}% of a core`);
  for (const [name, times] of Object.entries(latencies)) {
    console.log(
      `${name}: ${times.length} events, p50 ${quantileOf(times, 0.5)?.toFixed(1)} ms, p99 ${quantileOf(times, 0.99)?.toFixed(1)} ms`,
    );
  }
  printRatio("memory, in GiB", peakBytes / 2 ** 30, { atMost: 1 });
  printRatio("p99, training over quiet", quantileOf(latencies.training, 0.99) / quantileOf(latencies.quiet, 0.99), {
    atMost: 2,
  });
}
