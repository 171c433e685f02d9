import { formatTable } from "../server/cli/output.ts";
import { quantile } from "../src/support/statistics.ts";
import type { Channel, OpenChannel } from "./channels.ts";
import type { ServerProcess } from "./processes.ts";
import { Player, type Workload } from "./workload.ts";

const CLIENTS = 64;
const WARM_UP_MS = 3000;
const ROUND_MS = 2000;
const ROUNDS = 5;

export interface Contender {
  readonly label: string;
  readonly server: ServerProcess;
  readonly open: OpenChannel;
  readonly workload: Workload;
}

export interface Figures {
  readonly perSecond: number;
  readonly cpuMicroseconds: number;
  readonly p50: number;
  readonly p99: number;
}

export function quantileOf(values: readonly number[], share: number): number {
  return quantile(
    values.toSorted((low, high) => low - high),
    share,
  );
}

/** Sends as fast as replies come, until told to stop. Returns each event's latency in milliseconds. */
export async function closedLoop(
  { server, open }: Omit<Contender, "label" | "workload">,
  players: readonly Player[],
  isOver: (events: number) => boolean,
): Promise<number[]> {
  const latencies: number[] = [];
  async function play(player: Player, channel: Channel): Promise<void> {
    while (!isOver(latencies.length)) {
      const [event, sentAt] = [player.nextEvent(), performance.now()];
      player.take(await channel.exchange(event));
      latencies.push(performance.now() - sentAt);
    }
    channel.close();
  }
  const channels = await Promise.all(players.map(() => open(server.url)));
  await Promise.all(players.map((player, index) => play(player, channels[index]!)));
  return latencies;
}

export function playersOf(workload: Workload, count: number = CLIENTS): Player[] {
  return Array.from({ length: count }, () => new Player(workload));
}

async function round(contender: Contender, players: readonly Player[], milliseconds: number): Promise<Figures> {
  // The clock starts at the first event, once every client has connected.
  let [startedAt, before] = [0, Promise.resolve({ cpuMicroseconds: 0 })];
  const latencies = await closedLoop(contender, players, () => {
    if (startedAt === 0) [startedAt, before] = [performance.now(), contender.server.usage()];
    return performance.now() - startedAt > milliseconds;
  });
  const seconds = (performance.now() - startedAt) / 1000;
  const cpu = (await contender.server.usage()).cpuMicroseconds - (await before).cpuMicroseconds;
  return {
    perSecond: latencies.length / seconds,
    cpuMicroseconds: cpu / latencies.length,
    p50: quantileOf(latencies, 0.5),
    p99: quantileOf(latencies, 0.99),
  };
}

/** Measures the contenders in turn, round after round, prints their medians, and stops their servers. */
export async function compare(contenders: readonly Contender[]): Promise<Figures[]> {
  const entries = contenders.map((contender) => ({
    contender,
    players: playersOf(contender.workload),
    rounds: [] as Figures[],
  }));
  for (const { contender, players } of entries) await round(contender, players, WARM_UP_MS);
  for (let count = 0; count < ROUNDS; count++) {
    for (const { contender, players, rounds } of entries) rounds.push(await round(contender, players, ROUND_MS));
  }
  await Promise.all(contenders.map(({ server }) => server.stop()));
  const medians = entries.map(({ rounds }): Figures => {
    const median = (figure: keyof Figures): number =>
      quantileOf(
        rounds.map((figures) => figures[figure]),
        0.5,
      );
    return {
      perSecond: median("perSecond"),
      cpuMicroseconds: median("cpuMicroseconds"),
      p50: median("p50"),
      p99: median("p99"),
    };
  });
  const rows = medians.map(({ perSecond, cpuMicroseconds, p50, p99 }, index) => [
    contenders[index]!.label,
    ...[perSecond.toFixed(0), cpuMicroseconds.toFixed(1), p50.toFixed(1), p99.toFixed(1)],
  ]);
  console.log(formatTable([["", "events/s", "CPU µs/event", "p50 ms", "p99 ms"], ...rows]));
  return medians;
}

export function printRatio(label: string, ratio: number, target: { atLeast: number } | { atMost: number }): void {
  const [words, holds] =
    "atLeast" in target
      ? [`at least ${target.atLeast}`, ratio >= target.atLeast]
      : [`at most ${target.atMost}`, ratio <= target.atMost];
  console.log(`  ${label}: ${ratio.toFixed(2)} (target: ${words}; ${holds ? "met" : "MISSED"})`);
}
