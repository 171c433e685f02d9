import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sign } from "../../../server/transports/lsl/wire.ts";
import { replay, tracesIn } from "../../faults/evidence.ts";
import { expectAllAsBefore, KILLED, storedFolder, unpack } from "../../fixtures/folders.ts";
import { spawnBridge, startBridge, temporaryFolder, tutorbridge } from "../harness.ts";

const EVENTS = KILLED.views["/v1/classes"].classes.reduce((total, { events }) => total + events, 0);

/** Its classes are left untrained, so that only the upgrade can have changed them. */
async function open(folder = storedFolder("0.1.0-killed")) {
  const bridge = await startBridge({ folder, course: KILLED.course, worldKey: undefined, clock: () => KILLED.now });
  bridge.services.core.trainer.trainIfDue = () => undefined;
  return bridge;
}

test("a folder that 0.1.0 was killed in shows every view and export as 0.1.0 did", async () => {
  await expectAllAsBefore(await open());
});

test("its events get their first replies when resent, and its open questions are still marked", async () => {
  const bridge = await open();
  for (const { event, reply } of Object.values(KILLED.replies).flat())
    expect(await bridge.send(event, KILLED.key)).toEqual(reply);
  const questions = Object.entries(KILLED.questions);
  expect(new Set(questions.map(([, { inTest }]) => inTest)).size).toBe(2);
  for (const [learner, { quiz, text }] of questions) {
    await bridge.send({ id: "after", type: "answer", learner, command: quiz.id, text }, KILLED.key);
    const { steps } = await bridge.admin(
      "GET",
      `/v1/sessions/${(await bridge.admin("GET", `/v1/sessions?learner=${learner}`)).sessions[0].id}`,
    );
    expect(steps.at(-1).mark, learner).toMatchObject({ item: quiz.item, correct: true });
  }
  expect(replay(bridge.folder)).toMatchObject({ older: EVENTS, checked: questions.length, mismatches: 0 });
});

test("its links and paired HUDs still act for their learners", async () => {
  const bridge = await open();
  expect(
    await bridge.send({ id: "by link", type: "progress", learner: KILLED.link.learner }, KILLED.link.token),
  ).toHaveProperty("commands");
  const { wearer, keyId, secret } = KILLED.hud;
  const signed = `from|1|${keyId}|${wearer}|${Math.floor(KILLED.now / 1000)}|HUD||\ninput|hud-1|||hello`;
  const reply = await (
    await fetch(`${bridge.url}/lsl`, { method: "POST", body: `${sign(secret, signed)}\n${signed}` })
  ).text();
  const { points } = KILLED.views["/v1/learners"].learners.find(({ id }) => id === wearer);
  expect(decodeURIComponent(reply)).toContain(`${points} points`);
});

test("whoever 0.1.0 erased stays erased, and someone that it recorded can be erased now", async () => {
  const bridge = await open();
  expect(tracesIn(bridge.folder, ["zq-erased", "Zq erased", "zq typed", "zq whisper"])).toEqual([]);
  const traces = ["learner-1", "Simulated learner 1", "A private word"];
  expect(new Set(tracesIn(bridge.folder, traces).map((found) => found.split(": ")[1])).size).toBe(traces.length);
  await bridge.admin("POST", "/v1/learners/forget", { learner: "learner-1" });
  expect(tracesIn(bridge.folder, traces)).toEqual([]);
});

test.each([
  ["the first rows", { after: 'insert into "log"', statements: 3 }],
  ["the middle of the log", { after: 'insert into "log"', statements: 1500 }],
  ["the other tables", { after: "insert into learners", statements: 2 }],
  ["the first fold of the new file", { after: 'insert into "snapshots"', statements: 4 }],
])("an upgrade that is killed in %s loses nothing", async (_, tripwire) => {
  const folder = storedFolder("0.1.0-killed");
  const NODE_OPTIONS = `--no-deprecation --import ${import.meta.resolve("tsx")} --import ${import.meta.resolve("../../faults/tripwire.ts")}`;
  const environment = {
    NODE_OPTIONS,
    TRIPWIRE: JSON.stringify(tripwire),
    TUTORBRIDGE_WORLD_KEY: "",
    TUTORBRIDGE_LOG_LEVEL: "error",
  };
  await expect(spawnBridge(folder, [], environment)).rejects.toThrow(/^$/);
  await expectAllAsBefore(await open(folder));
  expect(readdirSync(folder).filter((name) => name.includes("upgrading"))).toEqual([]);
});

test("replay, export and backup read such a folder and leave it for 0.1.0 to open", async () => {
  const [folder, copy] = [storedFolder("0.1.0-killed"), join(temporaryFolder(), "copy")];
  const bytes = () =>
    ["db", "db-wal"].map((suffix) => readFileSync(join(folder, `tutorbridge.${suffix}`)).toString("base64"));
  const before = bytes();
  const [replayed, events, transcript] = await Promise.all(
    [
      ["replay"],
      ["export", "events"],
      ["replay", "--session", `${KILLED.views["/v1/sessions?limit=1000"].sessions[0].id}`],
      ["backup", copy],
    ].map((words) => tutorbridge([...words, "--data", folder])),
  );
  expect(replayed).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`${EVENTS} of the events were served by another release`),
  });
  expect(events.stdout).toBe(KILLED.files.events);
  expect(transcript.stdout).toMatch(/^Session \d+: Simulated learner.*quiz: /s);
  expect(bytes()).toEqual(before);
  await expectAllAsBefore(await open(copy));
});

test("a log that 0.1.0 exported is counted, and one exported after the upgrade replays", async () => {
  const [old, upgraded] = ["old", "upgraded"].map((name) => join(temporaryFolder(), name));
  writeFileSync(old, unpack("log-0.1.0.jsonl.gz"));
  const bridge = await open();
  await bridge.send({ id: "after", type: "touch", learner: "learner-2", object: "@course" }, KILLED.key);
  await tutorbridge(["export", "log", "--out", upgraded, "--data", bridge.folder]);
  const reportOn = async (file) => JSON.parse((await tutorbridge(["replay", "--json", "--log", file])).stdout);
  expect(await reportOn(old)).toMatchObject({ events: EVENTS, older: EVENTS, checked: 0, mismatches: 0 });
  expect(await reportOn(upgraded)).toMatchObject({ events: EVENTS + 1, older: EVENTS, checked: 1, mismatches: 0 });
});

test("a comparison on one of its sessions says what it cannot tell", async () => {
  const { admin } = await open();
  const { id, events } = KILLED.views["/v1/sessions?limit=1000"].sessions.find(
    (session) => session.class === "main" && session.events > 10,
  );
  const { steps, caveat } = await admin("GET", `/v1/sessions/${id}/alternatives?version=1`);
  expect(caveat).toMatch(/Another release served.*cannot tell/);
  expect(steps.length).toBeGreaterThanOrEqual(events);
  expect(steps.every(({ older }) => older)).toBe(true);
  expect(steps.some(({ decisions }) => decisions.length > 0)).toBe(true);
});

test("its learners get personal codes, and its course keeps its versions", async () => {
  const { admin, call } = await open();
  const [{ code, learner }] = (await admin("GET", "/v1/links")).links;
  const { token } = (await call("POST", "/play/guests", "", { code })).body;
  expect((await call("GET", "/play/house", token)).body).toMatchObject({ learner, code });
  const [first] = (await admin("GET", "/v1/course/versions")).versions.toReversed();
  await admin("POST", `/v1/course/versions/${first.version}/restore`);
  expect((await admin("GET", "/v1/course")).course.items).toHaveLength(first.items);
});
