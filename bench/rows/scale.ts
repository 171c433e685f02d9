import { fork } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { json } from "node:stream/consumers";
import { BUILT_IN_COURSE } from "../../server/importers/read.ts";
import { databasePath } from "../../server/store/database.ts";
import { overWebSocket } from "../channels.ts";
import { closedLoop, compare, playersOf, printRatio, quantileOf } from "../measure.ts";
import { CLI, scratchFolder, startTutorbridge } from "../processes.ts";
import { madeUpWorkload, type Workload, workloadOf } from "../workload.ts";

const LONG_HISTORY = 2_000_000;
const REPLAYED_EVENTS = [100_000, 400_000];
const STARTS = 5;

export const megabytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(0)} MiB`;

/** Plays events into a data folder, and returns how many a second the server took. */
export async function fill(folder: string, workload: Workload, events: number, learners?: number): Promise<number> {
  const server = await startTutorbridge(workload.file, folder);
  const startedAt = performance.now();
  await closedLoop({ server, open: overWebSocket }, playersOf(workload, learners), (sent) => sent >= events);
  const perSecond = events / ((performance.now() - startedAt) / 1000);
  await server.stop();
  return perSecond;
}

export async function courseSize(): Promise<void> {
  const contenders = [];
  for (const size of [100, 10_000]) {
    const workload = await madeUpWorkload(size);
    contenders.push({
      label: `${size} items`,
      server: await startTutorbridge(workload.file),
      open: overWebSocket,
      workload,
    });
  }
  const [small, large] = await compare(contenders);
  printRatio("CPU per event, large over small", large!.cpuMicroseconds / small!.cpuMicroseconds, { atMost: 2 });
}

export async function history(): Promise<void> {
  const workload = await workloadOf(BUILT_IN_COURSE);
  const [emptyFolder, fullFolder] = [scratchFolder(), scratchFolder()];
  await fill(fullFolder, workload, LONG_HISTORY);
  console.log(`${LONG_HISTORY} events take ${megabytes(statSync(databasePath(fullFolder)).size)} on disk`);

  const starts = [emptyFolder, fullFolder].map((folder) => ({ folder, times: [] as number[], bytes: 0 }));
  for (let count = 0; count < STARTS; count++) {
    for (const start of starts) {
      const server = await startTutorbridge(workload.file, start.folder);
      start.times.push(server.startMs);
      start.bytes = (await server.usage()).peakBytes;
      await server.stop();
    }
  }
  const [emptyStart, fullStart] = starts.map(({ times }) => quantileOf(times, 0.5));
  console.log(`start-up: ${emptyStart!.toFixed(0)} ms empty, ${fullStart!.toFixed(0)} ms full`);
  console.log(`memory at start: ${megabytes(starts[0]!.bytes)} empty, ${megabytes(starts[1]!.bytes)} full`);

  const [empty, full] = await compare([
    { label: "empty", server: await startTutorbridge(workload.file, emptyFolder), open: overWebSocket, workload },
    { label: "full", server: await startTutorbridge(workload.file, fullFolder), open: overWebSocket, workload },
  ]);
  printRatio("CPU per event, full over empty", full!.cpuMicroseconds / empty!.cpuMicroseconds, { atMost: 1.25 });
  printRatio("start-up, full over empty", fullStart! / emptyStart!, { atMost: 3 });
}

export async function replay(): Promise<void> {
  const workload = await workloadOf(BUILT_IN_COURSE);
  for (const events of REPLAYED_EVENTS) {
    const folder = scratchFolder();
    const liveRate = await fill(folder, workload, events);
    const startedAt = performance.now();
    const execArgv = ["--import", new URL("../probe.js", import.meta.url).href];
    const child = fork(CLI, ["replay", "--data", folder, "--json"], {
      execArgv,
      silent: true,
      env: { REPORT_AT_EXIT: "1" },
    });
    const [report, [usage]] = await Promise.all([json(child.stdout!), once(child, "message")]);
    const { events: replayed, mismatches } = report as { events: number; mismatches: number };
    if (mismatches > 0) throw new Error(`Replay found ${mismatches} mismatches`);
    const rate = replayed / ((performance.now() - startedAt) / 1000);
    console.log(
      `${events} events: live ${liveRate.toFixed(0)}/s, replay ${rate.toFixed(0)}/s in ${megabytes(usage.peakBytes)}`,
    );
    printRatio("replay's rate, over the live one", rate / liveRate, { atLeast: 5 });
  }
}
