import { createHash } from "node:crypto";
import {
  chmodSync,
  closeSync,
  copyFileSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, test, vi } from "vitest";
import { backUp } from "../../server/store/backup.ts";
import { databasePath } from "../../server/store/database.ts";
import { spawnBridge, startBridge, temporaryFolder, tutorbridge, WORLD_KEY } from "../server/harness.ts";
import { Crowd } from "./crowd.ts";
import { crashImageOf, expectExactReplay } from "./evidence.ts";

const PAGE_BYTES = 4096;

async function usedFolder() {
  const bridge = await startBridge();
  await new Crowd(6).play(bridge, 20);
  await bridge.stop();
  return bridge.folder;
}

function change(path, statements) {
  new Sqlite(path).exec(statements).close();
}

function overwrite(path, position) {
  const handle = openSync(path, "r+");
  writeSync(handle, Buffer.alloc(PAGE_BYTES, 0x5a), 0, PAGE_BYTES, position);
  closeSync(handle);
}

/** The first page of the log, which a start does not read. */
function spoilOldEvents(path) {
  const client = new Sqlite(path);
  const offset = client.prepare("SELECT pgoffset FROM dbstat WHERE name = 'log' AND pagetype = 'leaf'").pluck().get();
  client.close();
  overwrite(path, offset);
}

function digestOf(path) {
  return createHash("sha256").update(readFileSync(path)).digest("hex");
}

test("a backup taken while serving holds all that was acknowledged before it, and serves on when restored", async () => {
  const bridge = await startBridge({ worldKey: undefined });
  const [{ secret }] = bridge.services.access.keys.usable();
  const serving = await bridge.restart({ worldKey: WORLD_KEY });
  const [earlier, meanwhile] = [new Crowd(6), new Crowd(3)];
  for (const device of meanwhile.devices) device.learner += "-meanwhile";
  await earlier.play(serving, 20);

  const copy = join(temporaryFolder(), "week-3");
  const outcome = await meanwhile.playDuring(
    serving,
    tutorbridge(["backup", copy, "--data", serving.folder, "--json"]),
  );
  expect(JSON.parse(outcome.stdout)).toEqual({ file: databasePath(copy) });
  expect(meanwhile.refusals).toEqual([]);
  expect(readdirSync(copy)).toEqual(["tutorbridge.db"]);
  expect(statSync(databasePath(copy)).mode & 0o077).toBe(0);

  const restored = await startBridge({ folder: copy });
  await earlier.play(restored, 10);
  earlier.receipts.expectKeptIn(copy);
  expectExactReplay(copy);
  const withStoredKey = await restored.restart({ worldKey: undefined });
  expect((await withStoredKey.post({ id: "e1", type: "guide", learner: "one" }, secret)).status).toBe(200);
});

test("a backup never replaces a database, lands in the data folder, or passes off a damaged one", async () => {
  const [folder, other, empty] = [await usedFolder(), await usedFolder(), temporaryFolder()];
  expect(() => backUp(folder, other)).toThrow("holds a database already");
  expect(() => backUp(folder, join(folder, "copies"))).toThrow("outside the data folder");
  spoilOldEvents(databasePath(folder));
  expect(() => backUp(folder, empty)).toThrow("is damaged");
  expect(readdirSync(empty)).toEqual([]);
});

test.each([
  ["cut short", (path) => truncateSync(path, statSync(path).size / 2), "is damaged"],
  ["with its header overwritten", (path) => overwrite(path, 0), "is damaged"],
  ["with old events overwritten", spoilOldEvents, "is damaged"],
  ["that is a word list", (path) => writeFileSync(path, "une lampe,lamp\n".repeat(99)), "is damaged"],
  ["of another program", (path) => change(path, "DROP TABLE __drizzle_migrations"), "not a Tutorbridge database"],
  [
    "from a newer release",
    (path) => change(path, "INSERT INTO __drizzle_migrations (hash, created_at) VALUES ('later', 9e12)"),
    "newer Tutorbridge",
  ],
])("a database %s is refused and left untouched", async (_kind, spoil, message) => {
  const folder = await usedFolder();
  spoil(databasePath(folder));
  const before = digestOf(databasePath(folder));
  await expect(startBridge({ folder })).rejects.toThrow(message);
  expect(digestOf(databasePath(folder))).toBe(before);
});

test.each([
  ["replaced by a backup", (path, backup) => copyFileSync(backup, path)],
  ["emptied", (path) => truncateSync(path)],
  ["deleted", (path) => rmSync(path)],
])(
  "a crashed server's write-ahead log is neither applied nor discarded when its database was %s",
  async (_kind, spoil) => {
    const bridge = await startBridge();
    const backup = backUp(bridge.folder, temporaryFolder());
    await new Crowd(3).play(bridge, 5);
    const folder = crashImageOf(bridge.folder);
    spoil(databasePath(folder), backup);
    const before = digestOf(`${databasePath(folder)}-wal`);
    await expect(startBridge({ folder })).rejects.toThrow("into an empty folder");
    expect(digestOf(`${databasePath(folder)}-wal`)).toBe(before);
  },
);

test("damage in a file too large to check first stops the server, and the next start refuses the file", async () => {
  const folder = await usedFolder();
  const path = databasePath(folder);
  change(path, "INSERT INTO settings VALUES ('padding', zeroblob(65 * 1024 * 1024))");
  spoilOldEvents(path);
  const { child, output } = await spawnBridge(folder);
  await vi.waitUntil(() => child.exitCode !== null, { timeout: 60_000 });
  expect(child.exitCode).toBe(1);
  expect(output.stderr).toMatch(/is damaged.*Restore a backup/);

  const before = digestOf(path);
  await expect(startBridge({ folder })).rejects.toThrow("is damaged");
  expect(digestOf(path)).toBe(before);
});

test("a second server on the same folder is refused, and the first serves on", async () => {
  const bridge = await startBridge();
  const second = await tutorbridge(["serve", "--data", bridge.folder, "--port", "0"]);
  expect(second).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: Another Tutorbridge process.*\n$/),
  });
  expect(existsSync(join(bridge.folder, "server.json"))).toBe(true);
  expect((await bridge.post({ id: "e1", type: "guide", learner: "one" })).status).toBe(200);
});

test("only the owner can read the data folder's files, even when they came back from a careless copy", async () => {
  const bridge = await startBridge({ folder: join(temporaryFolder(), "data") });
  const othersMay = (folder) =>
    ["", ...readdirSync(folder)].filter((file) => statSync(join(folder, file)).mode & 0o077);
  expect(readdirSync(bridge.folder)).toContain("tutorbridge.db-wal");
  expect(othersMay(bridge.folder)).toEqual([]);
  await bridge.stop();
  chmodSync(databasePath(bridge.folder), 0o644);
  expect(othersMay((await bridge.restart()).folder)).toEqual([]);
});
