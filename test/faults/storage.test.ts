import { once } from "node:events";
import { statSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { keyIdOf } from "../../server/access/keys.ts";
import { databasePath } from "../../server/store/database.ts";
import { sign } from "../../server/transports/lsl/wire.ts";
import { ADMIN_TOKEN, spawnBridge, startBridge, temporaryFolder, WORLD_KEY } from "../server/harness.ts";
import { Crowd } from "./crowd.ts";
import { expectExactReplay, transportsOf } from "./evidence.ts";
import { limitFileSize, lowerLimits } from "./lower-limits.ts";

const touch = { id: "e1", type: "touch", learner: "one", object: "lamp" };

test.runIf(process.platform === "linux")(
  "when the kernel refuses writes, events are refused until there is room",
  async () => {
    const bridge = await spawnBridge(temporaryFolder());
    const crowd = new Crowd(9);
    await crowd.play(bridge, 5);

    limitFileSize(bridge.child, statSync(join(bridge.folder, "tutorbridge.db-wal")).size + 100_000);
    await crowd.play(bridge);
    expect(crowd.refusals.map(({ code }) => code)).toEqual(Array(9).fill("storage_failed"));
    expect(await bridge.admin("GET", "/v1/decisions")).toHaveProperty("decisions");
    expect((await bridge.call("GET", "/healthz", "")).status).toBe(200);

    limitFileSize(bridge.child, "unlimited");
    await crowd.play(bridge, 10);
    expect(crowd.refusals).toHaveLength(9);
    expect(crowd.receipts.expectKeptIn(bridge.folder)).toBe(crowd.receipts.count);
    expectExactReplay(bridge.folder);
  },
);

test("a full database refuses clearly on every transport, keeps nothing of what it refused, and resumes", async () => {
  const bridge = await startBridge();
  const client = bridge.services.core.database.$client;
  const crowd = new Crowd(9);
  await crowd.play(bridge, 5);
  client.pragma("max_page_count = 1");
  await crowd.play(bridge);
  // A batch was refused, but the last page may still have room for an event or two.
  let fillers = 0;
  while ((await bridge.post({ ...touch, id: `filler-${fillers}` })).status === 200) expect(++fillers).toBeLessThan(50);

  const newcomer = { ...touch, object: "x".repeat(1000), name: "A newcomer", learner: "ü".repeat(200) };
  const refusal = { code: "storage_failed", message: expect.stringMatching(/Nothing was stored.*disk is full.*again/) };
  expect(await bridge.post(newcomer)).toEqual({ status: 429, body: { id: "e1", error: refusal } });
  expect(bridge.services.core.enrolments.of(newcomer.learner)).toEqual([]);
  expect(bridge.services.core.objects.touched("main")).not.toContain(newcomer.object);
  expect(bridge.services.core.journal.lastSeq).toBe(bridge.services.core.log.lastSeq());

  client.pragma("max_page_count = 1000000");
  await crowd.play(bridge, 10);
  expect(crowd.refusals).toEqual(Array(9).fill(refusal));
  expect(crowd.receipts.expectKeptIn(bridge.folder)).toBe(crowd.receipts.count + fillers);
  expectExactReplay(bridge.folder);
});

test("a script's input that was not stored gets no acknowledgement, so the script sends it again", async () => {
  const bridge = await startBridge();
  const signed = `from|1|${keyIdOf(WORLD_KEY)}||${Math.floor(Date.now() / 1000)}|lamp||\ninput|first|avatar||touch`;
  const body = `${sign(WORLD_KEY, signed)}\n${signed}`;
  const post = async () => (await fetch(`${bridge.url}/lsl`, { method: "POST", body })).text();
  bridge.services.core.database.$client.pragma("query_only = ON");
  expect(await post()).toMatch(/^error\|storage_failed\|.*\nend$/);
  bridge.services.core.database.$client.pragma("query_only = OFF");
  expect(await post()).toMatch(/^ack\|first\n/);
});

test("while another program holds the file, events wait for it and monitoring answers", async () => {
  const bridge = await startBridge();
  const other = new Sqlite(databasePath(bridge.folder)).exec("BEGIN IMMEDIATE");
  onTestFinished(() => other.close());
  const reply = bridge.send(touch);
  for (let asked = 0; asked < 5; asked++) expect((await bridge.admin("GET", "/v1/decisions")).decisions).toEqual([]);
  other.exec("COMMIT");
  expect((await reply).commands.at(-1).item).toBe("lamp");

  lowerLimits({ writeWaitMs: 50 });
  other.exec("BEGIN IMMEDIATE");
  expect((await bridge.send({ ...touch, id: "e2" })).error.message).toMatch(/Nothing was stored.*locked/);
  other.exec("COMMIT");
});

test("a job that breaks halfway leaves nothing behind, and the events that shared its commit are served", async () => {
  const { services, folder } = await startBridge();
  const submit = (learner) =>
    services.transports.gateway.submit(services.access.keys.callerOf(WORLD_KEY), { ...touch, learner }, "ws");
  const [before, broken, after] = await Promise.all([
    submit("one"),
    services.core.committer
      .write(() => services.core.classes.open({ id: "broken", name: "Broken" }, { course: {} }))
      .catch((error) => error),
    submit("two"),
  ]);
  expect(broken).toBeInstanceOf(TypeError);
  expect([before, after].map(({ commands }) => commands.at(-1).item)).toEqual(["lamp", "lamp"]);
  expect(services.core.classes.has("broken")).toBe(false);
  expect(services.core.journal.classroom("main").live.events).toBe(2);
  expectExactReplay(folder);
});

test("a crash in training leaves the old policy serving, and the next training works", async () => {
  const bridge = await startBridge();
  const crowd = new Crowd(6);
  await crowd.play(bridge, 10);
  const before = await bridge.admin("GET", "/v1/policies");
  const training = bridge.admin("POST", "/v1/policies/train");
  process.kill(
    await vi.waitUntil(() => bridge.services.core.trainer.processId, { interval: 1, timeout: 30_000 }),
    "SIGKILL",
  );
  expect((await training).error).toMatchObject({
    code: "training_failed",
    message: expect.stringContaining("SIGKILL"),
  });

  expect(await bridge.admin("GET", "/v1/policies")).toEqual(before);
  await crowd.play(bridge, 5);
  expect(crowd.refusals).toEqual([]);
  expect(await bridge.admin("POST", "/v1/policies/train")).toHaveProperty("promoted");
});

test("SIGTERM answers every event that it stored and exits with 0, despite a feed, a fit and a stalled client", async () => {
  const bridge = await spawnBridge(temporaryFolder());
  const crowd = new Crowd(18);
  await crowd.play(bridge, 5);
  const closed = once((await bridge.connect()).socket, "close");
  const feed = await fetch(`${bridge.url}/v1/decisions/live`, { headers: { Authorization: `Bearer ${ADMIN_TOKEN}` } });
  const stalled = connect(Number(new URL(bridge.url).port), "127.0.0.1").on("error", () => undefined);
  stalled.write("POST /lsl HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n");
  const training = bridge.admin("POST", "/v1/policies/train").catch(() => undefined);
  const playing = crowd.play(bridge);
  await vi.waitUntil(() => crowd.receipts.count > 200, { interval: 1, timeout: 30_000 });

  expect(await bridge.kill("SIGTERM")).toBe(0);
  await Promise.all([playing, training, feed.text().catch(() => "")]);
  expect((await closed)[0]).toBe(1001);
  expect(crowd.refusals.filter(({ code }) => code !== "stopping")).toEqual([]);
  expect(crowd.receipts.expectKeptIn(bridge.folder)).toBe(crowd.receipts.count);
  expect(bridge.output.stderr).not.toMatch(/"level":[56]0|Error/);
});

test("one learner on two objects and three transports at once has each event counted once, in one order", async () => {
  const bridge = await startBridge();
  const crowd = new Crowd(6);
  for (const device of crowd.devices) device.learner = "everywhere";
  await crowd.play(bridge, 15);
  const transports = await transportsOf(bridge);
  const replies = await Promise.all(transports.map((send) => send({ ...touch, learner: "everywhere" })));
  for (const reply of replies) crowd.receipts.note({ ...touch, learner: "everywhere" }, reply);

  expect(crowd.receipts.expectKeptIn(bridge.folder)).toBe(91);
  const { sessions } = await bridge.admin("GET", "/v1/sessions");
  const steps = await Promise.all(sessions.map(({ id }) => bridge.admin("GET", `/v1/sessions/${id}`)));
  const marked = steps.flatMap(({ steps }) => steps).filter(({ mark }) => mark);
  expect(new Set(marked.map(({ event }) => event.command)).size).toBe(marked.length);
  expect((await bridge.admin("GET", "/v1/learners")).learners).toMatchObject([{ answers: marked.length }]);
  expectExactReplay(bridge.folder);
});
