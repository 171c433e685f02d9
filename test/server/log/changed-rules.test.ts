import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { packagePath } from "../../../server/support/package-root.ts";
import { Crowd } from "../../faults/crowd.ts";
import { crashImageOf } from "../../faults/evidence.ts";
import { KILLED, storedFolder } from "../../fixtures/folders.ts";
import { player } from "../../words.ts";
import { spawnBridge, startBridge, temporaryFolder, tutorbridge } from "../harness.ts";

const CHANGES = [
  ["src/support/tuning.ts", "FIRST_TEACH_CHANCE = 0.9", "FIRST_TEACH_CHANCE = 0.8"],
  ["src/support/tuning.ts", "typed: 10, chosen: 5", "typed: 7, chosen: 3"],
  ["src/support/tuning.ts", "MASTERED_CHANCE = 0.7", "MASTERED_CHANCE = 0.3"],
  ["src/support/tuning.ts", "SHARE_TO_OPEN_LEVEL = 0.6", "SHARE_TO_OPEN_LEVEL = 0.9"],
  ["src/support/tuning.ts", "SESSION_GAP_MS = 30 * 60_000", "SESSION_GAP_MS = 1"],
  ["src/locales/en.ts", '"Right!"', '"Well done!"'],
  ["src/course/generate/word-exercises.ts", '"choice"', '"pick"'],
  ...["support/tuning", "knowledge/model", "knowledge/tracing"].map((file) => [
    `src/${file}.ts`,
    "headStart",
    "advantage",
  ]),
];

/** This package with other constants, another phrase, a renamed exercise and a renamed rate. Returns its command. */
function laterRelease() {
  const root = temporaryFolder();
  for (const part of ["package.json", "src", "server", "courses"])
    cpSync(packagePath(part), join(root, part), { recursive: true });
  symlinkSync(packagePath("node_modules"), join(root, "node_modules"));
  for (const [file, before, after] of CHANGES) {
    const text = readFileSync(join(root, file), "utf8");
    expect(text, file).toContain(before);
    writeFileSync(join(root, file), text.replaceAll(before, after));
  }
  return join(root, "server/cli/main.ts");
}

const TOTALS = [
  "/v1/learners",
  "/v1/sessions?limit=1000",
  "/v1/insights/mastery",
  "/v1/insights/marks?limit=1000",
  "/v1/insights/items",
  "/v1/decisions?limit=200",
];
const totalsOf = ({ admin }) => Promise.all(TOTALS.map((path) => admin("GET", path)));

test("under other constants, phrases and names, a killed folder keeps every total, and teaches on", async () => {
  const main = laterRelease();
  const bridge = await startBridge();
  const crowd = new Crowd(9);
  await crowd.play(bridge, 40);
  await bridge.services.core.checkpointer.save();
  const { version } = await bridge.admin("POST", "/v1/policies/train");
  await bridge.admin("POST", `/v1/policies/${version}/promote`);
  await bridge.admin("POST", "/v1/studies", { arms: ["default", "random"], preTest: true, questions: 3 });
  await crowd.play(bridge, 20);
  await bridge.admin("POST", `/v1/studies/${(await bridge.admin("GET", "/v1/studies")).studies[0].id}/end`);
  const waiting = player(bridge.send, "waiting");
  while (waiting.last?.exercise !== "choice") await waiting.respond("@course", false);
  const before = await totalsOf(bridge);
  expect(before[0].learners.some(({ mastered }) => mastered > 0)).toBe(true);

  const folder = crashImageOf(bridge.folder);
  const later = await spawnBridge(folder, [], {}, main);
  expect(await totalsOf(later)).toEqual(before);

  // The question no longer exists, so it is closed unmarked and the learner goes on.
  waiting.send = later.send;
  const [asked, answers] = [waiting.last, before[0].learners.at(-1).answers];
  expect((await waiting.respond()).commands[0].text).toContain("nothing was marked");
  expect((await later.admin("GET", "/v1/learners")).learners.at(-1).answers).toBe(answers);
  expect((await waiting.touch("@course")).commands.at(-1)).toMatchObject({ type: expect.stringMatching(/teach|quiz/) });
  const { sessions } = await later.admin("GET", "/v1/sessions?learner=waiting");
  const compared = await later.admin(
    "GET",
    `/v1/sessions/${sessions.at(-1).id}/alternatives?version=${(await refitOf(later, version)).version}`,
  );
  expect(compared.caveat).toContain("Another release");
  expect(
    (await later.admin("GET", `/v1/sessions/${sessions.at(-1).id}`)).steps.flatMap(({ commands }) => commands),
  ).toContainEqual(asked);

  // The fitted version names a rate that is gone.
  const { policies, activities } = await later.admin("GET", "/v1/policies");
  expect(policies.find((each) => each.version === version).problem).toContain("rates");
  expect(activities.every(({ estimate }) => Number.isFinite(estimate))).toBe(true);
  expect((await later.admin("POST", `/v1/policies/${version}/evaluate`)).error.message).toContain("cannot serve");

  await crowd.play(later, 10);
  expect(crowd.refusals).toEqual([]);
  crowd.receipts.expectKeptIn(folder);
  const report = JSON.parse((await tutorbridge(["replay", "--json", "--data", folder], {}, main)).stdout);
  expect(report).toMatchObject({ mismatches: 0, checked: 9 * 10 + 2, older: report.events - report.checked });
});

function refitOf({ admin }, unusable) {
  const find = async () =>
    (await admin("GET", "/v1/policies")).policies.find(
      ({ version, source }) => version > unusable && source === "schedule",
    );
  return vi.waitUntil(find, { timeout: 60_000, interval: 200 });
}

test("a folder that 0.1.0 was killed in keeps every total under those rules too", async () => {
  const folder = storedFolder("0.1.0-killed");
  const later = await spawnBridge(folder, [], { TUTORBRIDGE_WORLD_KEY: "" }, laterRelease());
  for (const [index, view] of (await totalsOf(later)).entries())
    expect(view, TOTALS[index]).toMatchObject(KILLED.views[TOTALS[index]]);
  expect((await later.admin("GET", "/v1/studies")).studies).toMatchObject(
    KILLED.views["/v1/studies"].studies.map(({ id, status }) => ({ id, status })),
  );
});
