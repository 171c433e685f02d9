import { existsSync, mkdirSync, readdirSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { backUp } from "../../../server/store/backup.ts";
import { placeOutside } from "../../../server/store/outside.ts";
import { storedFolder } from "../../fixtures/folders.ts";
import { temporaryFolder, tutorbridge } from "../harness.ts";

const disk = vi.hoisted(() => ({ spell: (path) => path }));

vi.mock("node:fs", async (original) => {
  const fs = await original();
  // Some disks give back the spelling that they were asked with.
  const native = (path) => (disk.spell(path) === path ? fs.realpathSync.native(path) : path);
  return { ...fs, realpathSync: { native }, statSync: (path, options) => fs.statSync(disk.spell(path), options) };
});

function school() {
  const root = temporaryFolder();
  const at = (path) => `${root}/${path}`;
  renameSync(storedFolder("0.1.0"), at("data"));
  for (const folder of ["data/old", "elsewhere"]) mkdirSync(at(folder));
  const links = {
    alias: "data",
    deep: "data/old",
    dangling: "data/new",
    file: "data/tutorbridge.db",
    away: "elsewhere",
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, at(name));
  return at;
}

test.each([
  ["data", "alias/copy"],
  ["alias", "data/copy"],
  ["data", "deep/a/b/c"],
  ["data", "deep/../copy"],
  ["data", "missing/../deep/copy"],
  ["data", "dangling"],
  ["data", "dangling/copy"],
])("with --data %s, a backup to %s is refused and makes nothing", (data, destination) => {
  const at = school();
  expect(() => backUp(at(data), at(destination))).toThrow("outside the data folder");
  expect(readdirSync(at("data"), { recursive: true })).toEqual(["old", "tutorbridge.db"]);
});

test("a backup may go through a link that leads elsewhere, or to a name that starts like the folder's", () => {
  const at = school();
  for (const destination of ["away/a/b", "data-copy"]) backUp(at("alias"), at(destination));
  expect(["elsewhere/a/b", "data-copy"].map((copy) => readdirSync(at(copy)))).toEqual(
    Array(2).fill(["tutorbridge.db"]),
  );
});

test.each(["data/old/events.jsonl", "deep/events.jsonl", "file"])("export --out %s is refused", async (out) => {
  const at = school();
  const { status, stderr } = await tutorbridge(["export", "events", "--data", at("alias"), "--out", at(out)]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("outside the data folder")]);
  expect(existsSync(at("data/old/events.jsonl"))).toBe(false);
});

test("a database that is linked from another disk cannot be overwritten there", () => {
  const at = school();
  renameSync(at("data/tutorbridge.db"), at("elsewhere/real.db"));
  symlinkSync(at("elsewhere/real.db"), at("data/tutorbridge.db"));
  expect(() => placeOutside(at("data"), at("away/real.db"))).toThrow("outside the data folder");
  expect(placeOutside(at("data"), at("away/marks.csv"))).toContain(join("elsewhere", "marks.csv"));
});

test("on a disk that ignores case, another spelling of the folder is the folder", () => {
  const at = school();
  disk.spell = (path) => path.replace("/DATA", "/data");
  onTestFinished(() => {
    disk.spell = (path) => path;
  });
  expect(() => placeOutside(at("DATA"), at("data/copy"))).toThrow("outside the data folder");
});
