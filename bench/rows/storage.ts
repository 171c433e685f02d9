import { readFileSync, statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { Admin } from "../../server/cli/admin-client.ts";
import { BUILT_IN_COURSE } from "../../server/importers/read.ts";
import { databasePath } from "../../server/store/database.ts";
import { overWebSocket } from "../channels.ts";
import { closedLoop, printRatio, quantileOf } from "../measure.ts";
import type { ServerProcess } from "../processes.ts";
import { ADMIN_TOKEN, scratchFolder, startTutorbridge } from "../processes.ts";
import type { Workload } from "../workload.ts";
import { madeUpWorkload, Player, workloadOf } from "../workload.ts";
import { fill, megabytes } from "./scale.ts";

const FOLDED_EVENTS = [250_000, 1_000_000];
/** A school year: so many events for each learner, on so many items. */
const YEAR = { events: 12_000, items: 2000 };
const UPLOADED_ITEMS = [500, 10_000, 50_000];
const EDITS = 500;
const STARTS = 5;
const STARTS_AFTER_EDITS = 3;

function withDatabase<Result>(folder: string, task: (database: Sqlite.Database) => Result): Result {
  const database = new Sqlite(databasePath(folder));
  try {
    return task(database);
  } finally {
    database.close();
  }
}

const bytesEach = (folder: string, events: number): number => statSync(databasePath(folder)).size / events;

/** Disk for an event; a start that has to fold the whole log, as after an upgrade; and an erasure in that log. */
export async function fold(): Promise<void> {
  const workload = await workloadOf(BUILT_IN_COURSE);
  for (const events of FOLDED_EVENTS) {
    const folder = scratchFolder();
    const liveRate = await fill(folder, workload, events);
    printRatio(`${events} events: bytes on disk for each`, bytesEach(folder, events), { atMost: 300 });
    const cleanMs = await timeStart(workload, folder);
    withDatabase(folder, (database) => database.exec("UPDATE checkpoints SET release = 'another'"));
    const server = await startTutorbridge(workload.file, folder);
    const rate = events / ((server.startMs - cleanMs) / 1000);
    console.log(
      `  live ${liveRate.toFixed(0)}/s, folded ${rate.toFixed(0)}/s in ${megabytes((await server.usage()).peakBytes)}`,
    );
    printRatio("the fold's rate, over the live one", rate / liveRate, { atLeast: 10 });
    const { learners } = await adminOf(server).call("GET /v1/learners", { query: { limit: 1 } });
    await printWait("an erasure", server, [new Player(workload)], () => forget(server, learners[0]!.id!));
    await server.stop();
  }
}

/** Starts after SIGKILL, with 20 learners of a school year, and then after many edits of their course. */
export async function crash(): Promise<void> {
  const workload = await madeUpWorkload(YEAR.items);
  const { folder, players } = await playYear(workload, 20);
  const snapshotBytes = withDatabase(
    folder,
    (database) => database.prepare("SELECT max(length(state)) FROM snapshots").pluck().get() as number,
  );
  printRatio("bytes on disk for an event", bytesEach(folder, players.length * YEAR.events), { atMost: 300 });
  printRatio("a learner's snapshot, in kB", snapshotBytes / 1000, { atMost: 150 });

  const ratios = { load: [] as number[], edits: [] as number[] };
  for (let round = 0; round < STARTS; round++) {
    const server = await startTutorbridge(workload.file, folder);
    // Each kill comes at another point between checkpoints.
    await closedLoop({ server, open: overWebSocket }, players, (sent) => sent >= 15_000 + 1700 * round);
    ratios.load.push(await startAfterKill(server, workload, folder));
  }
  for (let round = 0; round < STARTS_AFTER_EDITS; round++) {
    const server = await startTutorbridge(workload.file, folder);
    await edit(server, workload, players[0]!, EDITS + round);
    ratios.edits.push(await startAfterKill(server, workload, folder));
  }
  for (const [label, each] of Object.entries(ratios)) {
    printRatio(
      `start after a kill under ${label}, over a clean one (worst ${Math.max(...each).toFixed(2)})`,
      quantileOf(each, 0.5),
      { atMost: 1.5 },
    );
  }
  const server = await startTutorbridge(workload.file, folder);
  await printWait("an erasure after those edits", server, players.slice(1, 2), () =>
    forget(server, players[0]!.learner),
  );
  await server.stop();
}

/** Checkpoints of 300 learners of a school year. */
export async function waits(): Promise<void> {
  const workload = await madeUpWorkload(YEAR.items);
  const { folder, players } = await playYear(workload, 300);
  const server = await startTutorbridge(workload.file, folder);
  const checkpoint = (): unknown =>
    withDatabase(folder, (database) => database.prepare("SELECT seq FROM checkpoints").pluck().get());
  const before = checkpoint();
  await printWait("a checkpoint of 300 learners", server, players, async () => {
    while (checkpoint() === before) await setTimeout(500);
  });
  console.log(`  memory with all of them loaded: ${megabytes((await server.usage()).peakBytes)}`);
  await printWait("an erasure of one of them", server, players.slice(1), () => forget(server, players[0]!.learner));
  await server.stop();
}

/** Each course shares no word with the one before, which is the most work for matching their items. */
export async function uploads(): Promise<void> {
  const workload = await workloadOf(BUILT_IN_COURSE);
  const server = await startTutorbridge(workload.file, scratchFolder());
  const players = Array.from({ length: 30 }, () => new Player(workload, Number.POSITIVE_INFINITY));
  const { id } = await adminOf(server).call("POST /v1/classes", { body: { id: "other" } });
  for (const count of UPLOADED_ITEMS) {
    const words = Array.from({ length: count }, (_, item) => (count * 1000 + item * 7919).toString(36));
    const body = JSON.stringify({ items: words.map((word) => ({ term: `${word}term`, meaning: `${word} meaning` })) });
    await printWait(`an upload of ${count} items`, server, players, () =>
      upload(server, body, `?file=words.json&class=${id}`),
    );
  }
  await server.stop();
}

async function upload({ url }: ServerProcess, body: string, query = ""): Promise<void> {
  const headers = { Authorization: `Bearer ${ADMIN_TOKEN}` };
  const response = await fetch(`${url}/v1/course${query}`, { method: "PUT", headers, body });
  if (!response.ok) throw new Error(`A course was refused: ${await response.text()}`);
}

async function playYear(workload: Workload, learners: number): Promise<{ folder: string; players: Player[] }> {
  const folder = scratchFolder();
  const players = Array.from({ length: learners }, () => new Player(workload, Number.POSITIVE_INFINITY));
  const server = await startTutorbridge(workload.file, folder);
  await closedLoop({ server, open: overWebSocket }, players, (sent) => sent >= learners * YEAR.events);
  await server.stop();
  return { folder, players };
}

/** A learner acts between edits, so that each version is used. The last one puts the file's own course back. */
async function edit(server: ServerProcess, { file }: Workload, player: Player, edits: number): Promise<void> {
  const text = readFileSync(file, "utf8");
  const channel = await overWebSocket(server.url);
  for (let left = edits - 1; left >= 0; left--) {
    const body = left > 0 ? `${text}\nextra${left},one more ${left}` : text;
    await upload(server, body);
    player.take(await channel.exchange({ id: `${performance.now()}`, type: "progress", learner: player.learner }));
  }
  channel.close();
}

async function timeStart({ file }: Workload, folder: string): Promise<number> {
  const server = await startTutorbridge(file, folder);
  await server.stop();
  return server.startMs;
}

async function startAfterKill(server: ServerProcess, workload: Workload, folder: string): Promise<number> {
  await server.stop("SIGKILL");
  return (await timeStart(workload, folder)) / (await timeStart(workload, folder));
}

const adminOf = ({ url }: ServerProcess): Admin => Admin.at(url, ADMIN_TOKEN);
const forget = (server: ServerProcess, learner: string): Promise<unknown> =>
  adminOf(server).call("POST /v1/learners/forget", { body: { learner } });

/** The players act in turn, one at a time, for as long as `task` takes. */
async function printWait(
  label: string,
  server: ServerProcess,
  players: readonly Player[],
  task: () => Promise<unknown>,
): Promise<void> {
  const channel = await overWebSocket(server.url);
  let turn = 0;
  const act = async (): Promise<number> => {
    const [player, sentAt] = [players[turn++ % players.length]!, performance.now()];
    player.take(await channel.exchange(player.nextEvent()));
    return performance.now() - sentAt;
  };
  // The first events of a process also pay for compiling it.
  while (turn < 50) await act();
  const startedAt = performance.now();
  let [longest, isOver] = [0, false];
  const done = task().finally(() => {
    isOver = true;
  });
  while (!isOver) longest = Math.max(longest, await act());
  await done;
  channel.close();
  printRatio(
    `longest wait in ms during ${label}, which took ${((performance.now() - startedAt) / 1000).toFixed(1)} s`,
    longest,
    { atMost: 100 },
  );
}
