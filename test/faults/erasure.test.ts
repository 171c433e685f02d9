import { statSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { ADMIN_ROUTES } from "../../server/api/admin/routes.ts";
import { backUp } from "../../server/store/backup.ts";
import { databasePath } from "../../server/store/database.ts";
import { createRandom, randomIndex, shuffled } from "../../src/support/random.ts";
import { ADMIN_TOKEN, spawnBridge, startBridge, temporaryFolder, tutorbridge, WORLD_KEY } from "../server/harness.ts";
import { courseOf, player, WORDS } from "../words.ts";
import { Crowd } from "./crowd.ts";
import { crashImageOf, expectExactReplay, tracesIn, transportsOf } from "./evidence.ts";
import { limitFileSize } from "./lower-limits.ts";

const DAY_MS = 86_400_000;
const LEAVER = "zq-leaver-id";
const TRACES = [LEAVER, "Zq Former", "Zq Name", "zq typed", "zq long", "zq command", "zq whisper"];
const touch = { id: "e1", type: "touch", learner: "one", object: "lamp" };

/** Leaves the leaver's text wherever text can go, among other learners' rows. */
async function leaveTraces(bridge, crowd) {
  const leaver = player(bridge.send, LEAVER, { name: "Zq Name" });
  await leaver.act({ type: "touch", object: "Zq Name's HUD", name: "Zq Former" });
  for (let round = 0; round < 12; round++) {
    await leaver.reachQuiz("@course");
    await leaver.answer(round % 4 ? `zq typed ${round}` : "zq long ü ".repeat(200));
    await leaver.respond();
    await crowd.play(bridge, 2);
    if (round % 5 === 0) await bridge.services.core.checkpointer.save();
  }
  await leaver.act({ type: "answer", command: "zq command", object: "Zq Former's HUD", text: "zq typed too late" });
  await bridge.admin("POST", "/v1/messages", { learner: LEAVER, text: "zq whisper" });
  await leaver.play(4);
  await readEveryView(bridge);
  const found = tracesIn(bridge.folder, TRACES).join();
  for (const trace of TRACES) expect(found).toContain(trace);
  return leaver;
}

/** Some views fill tables of their own as they are read. */
async function readEveryView(bridge) {
  const views = ADMIN_ROUTES.filter(({ method, path }) => method === "get" && !/:|live/.test(path));
  const headers = { Authorization: `Bearer ${ADMIN_TOKEN}` };
  const responses = await Promise.all(views.map(({ path }) => fetch(bridge.url + path, { headers })));
  expect(responses.filter(({ status }) => status >= 500).map(({ url }) => url)).toEqual([]);
  return (await Promise.all(responses.map((response) => response.text()))).join("\n");
}

test("a learner's first reply, and only the first, says what is recorded and how to have it erased", async () => {
  const bridge = await startBridge();
  for (const [index, send] of (await transportsOf(bridge)).entries()) {
    const event = { ...touch, learner: `learner-${index}` };
    expect((await send(event)).commands[0]).toMatchObject({
      type: "say",
      text: expect.stringMatching(/records.*erased/),
    });
    expect(JSON.stringify(await send({ ...event, id: "e2" }))).not.toContain("erased");
  }
});

test("where a class requires consent, nothing of a learner reaches the disk until they give it", async () => {
  const bridge = await startBridge();
  await bridge.admin("PATCH", "/v1/classes/main", { consentRequired: true, joinCode: "sesame" });
  const learner = player(bridge.send, LEAVER, { name: "Zq Name" });
  expect((await learner.touch("lamp")).commands).toMatchObject([{ type: "done", needs: "code" }]);
  const asked = [
    { type: "say", text: expect.stringContaining("records") },
    { type: "done", needs: "consent" },
  ];
  expect((await learner.act({ type: "join", code: "Sesame" })).commands).toMatchObject(asked);
  expect((await learner.act({ type: "answer", command: "1-1", text: "zq typed" })).commands).toMatchObject(asked);
  expect(tracesIn(bridge.folder, TRACES)).toEqual([]);

  await learner.act({ type: "consent" });
  learner.send = (await bridge.restart()).send;
  expect((await learner.touch("lamp")).commands.at(-1).item).toBe("lamp");
});

test("`forget` beside a busy server leaves no trace in any file or view, and everyone else replays and plays on", async () => {
  const bridge = await startBridge();
  const crowd = new Crowd(9);
  await leaveTraces(bridge, crowd);
  const outcome = await crowd.playDuring(bridge, tutorbridge(["forget", LEAVER, "--data", bridge.folder, "--json"]));

  expect(JSON.parse(outcome.stdout)).toMatchObject({ learners: 1 });
  expect(tracesIn(bridge.folder, TRACES)).toEqual([]);
  expect(await readEveryView(bridge)).not.toMatch(/zq[ -]/i);
  const recovered = await startBridge({ folder: crashImageOf(bridge.folder) });
  await crowd.play(recovered, 10);
  expect(crowd.refusals).toEqual([]);
  crowd.receipts.expectKeptIn(recovered.folder);
  expectExactReplay(recovered.folder);
  expect(tracesIn(recovered.folder, TRACES)).toEqual([]);
});

test("`forget` works on the folder of a crashed server, in every class, and says when nobody has that id", async () => {
  const bridge = await startBridge();
  const leaver = await leaveTraces(bridge, new Crowd(3));
  await bridge.admin("POST", "/v1/classes", { id: "other", joinCode: "sesame" });
  await leaver.act({ type: "join", code: "sesame" });
  await leaver.play(5);
  const folder = crashImageOf(bridge.folder);

  expect((await tutorbridge(["forget", LEAVER, "--data", folder])).stdout).toMatch(/^Erased: learners 1,/);
  expect(tracesIn(folder, TRACES)).toEqual([]);
  expectExactReplay(folder);
  const unknown = await bridge.call("POST", "/v1/learners/forget", ADMIN_TOKEN, { learner: "Zq Name" });
  expect(unknown).toMatchObject({ status: 404, body: { error: { message: expect.stringContaining("not an id") } } });
});

test("a learner's own request waits for the teacher, and they can then start afresh", async () => {
  const bridge = await startBridge();
  const learner = player(bridge.send, "one");
  await learner.play(8);
  await learner.act({ type: "erase" });
  expect((await bridge.admin("GET", "/v1/learners")).learners).toMatchObject([{ id: "one", askedToBeErased: true }]);
  expect(await bridge.admin("POST", "/v1/learners/forget", { learner: "one" })).toEqual({ learners: 1, events: 9 });
  expect((await learner.touch("lamp")).commands[0].text).toContain("records");
  expect((await bridge.admin("GET", "/v1/learners")).learners).toMatchObject([{ answers: 0, askedToBeErased: false }]);
});

test("erasing a learner with a one-letter id, after the course and its bindings changed, alters no decision", async () => {
  const bridge = await startBridge();
  const { committer, courses } = bridge.services.core;
  const [leaver, stayer] = [player(bridge.send, "a", { name: "l" }), player(bridge.send, "ab")];
  await bridge.admin("PUT", "/v1/objects/binding", { object: "a box", serves: { item: "bed" } });
  for (const object of ["wardrobe", "a box", "table", "salon"]) {
    for (const learner of [leaver, stayer]) await learner.reachQuiz(object).then(() => learner.respond(object));
  }
  await stayer.touch("a chair");
  await bridge.admin("PUT", "/v1/objects/binding", { object: "a box", serves: null });
  const later = { ...WORDS, items: [WORDS.items[0], ...courseOf([["une table", "table", "cuisine"]]).items] };
  await committer.write(() => courses.set("main", later, { source: "upload" }));

  await bridge.admin("POST", "/v1/learners/forget", { learner: "a" });
  expectExactReplay(bridge.folder);
  expect((await bridge.admin("GET", "/v1/learners")).learners).toMatchObject([{ id: "ab" }]);
  const { objects } = await bridge.admin("GET", "/v1/objects");
  expect(objects.map(({ object }) => object).sort()).toEqual(["a box", "a chair", "salon", "table", "wardrobe"]);
});

test("an erasure waits for a program that is still reading the old pages, and lessons go on meanwhile", async () => {
  const bridge = await startBridge();
  const crowd = new Crowd(3);
  await leaveTraces(bridge, crowd);
  const reader = new Sqlite(databasePath(bridge.folder), { readonly: true }).exec("BEGIN; SELECT count(*) FROM log");
  onTestFinished(() => reader.close());
  const pragma = vi.spyOn(bridge.services.core.database.$client, "pragma");
  const erased = bridge.admin("POST", "/v1/learners/forget", { learner: LEAVER });
  await vi.waitUntil(() => pragma.mock.calls.length > 1, { timeout: 60_000 });
  await crowd.play(bridge, 2);
  expect(crowd.refusals).toEqual([]);
  reader.exec("COMMIT");
  expect(await erased).toMatchObject({ learners: 1 });
  expect(tracesIn(bridge.folder, TRACES)).toEqual([]);
});

test("an erasure cut short by a stop says so, and the next start finishes it", async () => {
  const bridge = await startBridge();
  await leaveTraces(bridge, new Crowd(3));
  const erased = bridge.admin("POST", "/v1/learners/forget", { learner: LEAVER });
  await vi.waitUntil(() => bridge.services.core.enrolments.of(LEAVER).length === 0, { interval: 1, timeout: 30_000 });
  await bridge.stop();
  expect((await erased).error.message).toMatch(/may still hold traces.*next start/);
  await bridge.restart();
  expect(tracesIn(bridge.folder, TRACES)).toEqual([]);
});

test.runIf(process.platform === "linux")(
  "an erasure that runs out of room says so, and the next one finishes it",
  async () => {
    const first = await startBridge();
    const { folder } = first;
    const crowd = new Crowd(9);
    await leaveTraces(first, crowd);
    await crowd.play(first, 150);
    await first.stop();
    const bridge = await spawnBridge(folder);
    const forget = () => bridge.admin("POST", "/v1/learners/forget", { learner: LEAVER });
    // Room for the erasure's commits, but not for a second copy of the file.
    limitFileSize(bridge.child, Math.round(statSync(databasePath(folder)).size * 0.9));
    expect((await forget()).error.message).toMatch(/may still hold traces/);

    limitFileSize(bridge.child, "unlimited");
    expect((await forget()).error.message).toContain("erased already");
    expect(tracesIn(folder, TRACES)).toEqual([]);
    expectExactReplay(folder);
  },
);

test("retention's dry run changes nothing and counts just what the real run removes", async () => {
  let now = Date.now() - 400 * DAY_MS;
  const bridge = await startBridge({ clock: () => now });
  const [gone, alsoGone, returning] = [LEAVER, "zq-leaver-id-2", "returning"].map((id) => player(bridge.send, id));
  for (const [index, learner] of [gone, alsoGone, returning].entries()) await learner.play(5 + index);
  now += 400 * DAY_MS;
  await returning.play(1);
  const forget = async (...flags) =>
    JSON.parse(
      (await tutorbridge(["forget", "--older-than", "365", ...flags, "--data", bridge.folder, "--json"])).stdout,
    );

  expect(await forget("--dry-run")).toMatchObject({ learners: 2, events: 11, who: [{ id: LEAVER }, {}] });
  expect((await bridge.admin("GET", "/v1/learners")).total).toBe(3);
  expect(await forget()).toEqual({ learners: 2, events: 11 });
  expect((await bridge.admin("GET", "/v1/learners")).learners).toMatchObject([{ id: "returning" }]);
  expect(tracesIn(bridge.folder, TRACES)).toEqual([]);
  expectExactReplay(bridge.folder);
});

test("among thousands of learners whose rows and names keep moving, in a restored backup too, no byte is left", async () => {
  const random = createRandom(1);
  let bridge = await startBridge();
  const mark = (learner) => `zq${String(learner).padStart(4, "0")}`;
  const padded = (learner, most) => `${mark(learner)}${"x".repeat(randomIndex(random, most))}${mark(learner)}`;
  async function playRound(round) {
    const { transports, access } = bridge.services;
    const submit = (learner, event) =>
      transports.gateway.submit(
        access.keys.callerOf(WORLD_KEY),
        { id: `${mark(learner)}-${round}-${event.type}`, learner: `${mark(learner)}-id`, ...event },
        "ws",
      );
    const learners = shuffled(random, [...Array(1500).keys()]);
    await Promise.all(
      learners.map((learner) =>
        submit(learner, { type: "touch", name: padded(learner, 150), object: padded(learner, 300) }),
      ),
    );
    await Promise.all(
      learners.map((learner) =>
        submit(learner, { type: "answer", command: "x", text: padded(learner, 1900).replaceAll("x", "語") }),
      ),
    );
    await readEveryView(bridge);
  }
  for (const round of [1, 2]) {
    await playRound(round);
    const leavers = Array.from({ length: 25 }, (_, index) => 60 * index + round);
    for (const learner of leavers) await bridge.services.core.erasure.forget(`${mark(learner)}-id`);
    expect(tracesIn(bridge.folder, leavers.map(mark))).toEqual([]);
    expect(tracesIn(bridge.folder, [mark(0)])).not.toEqual([]);
    const copy = temporaryFolder();
    backUp(bridge.folder, copy);
    bridge = await startBridge({ folder: copy });
  }
  const [{ id: first }] = (await bridge.admin("GET", "/v1/learners?limit=1")).learners;
  await bridge.services.core.erasure.forget(first);
  expect(tracesIn(bridge.folder, [first.slice(0, 6)])).toEqual([]);
});

test("an erasure changes no row of the log", async () => {
  const bridge = await startBridge();
  await leaveTraces(bridge, new Crowd(3));
  const rows = () => bridge.services.core.database.$client.prepare("SELECT * FROM log").all();
  const before = rows();
  await bridge.admin("POST", "/v1/learners/forget", { learner: LEAVER });
  expect(rows().slice(0, before.length)).toEqual(before);
});
