import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { command as exportCommand } from "../../../server/cli/export.ts";
import { openFolder, readLogOf } from "../../../server/log/open.ts";
import { backUp } from "../../../server/store/backup.ts";
import { lockFolder } from "../../../server/store/lock.ts";
import { writePrivately } from "../../../server/support/private-files.ts";
import { storedFolder } from "../../fixtures/folders.ts";
import { temporaryFolder } from "../harness.ts";

// Windows is a mock here: these tests show what is asked of it, and not what it does.

const SID = "S-1-5-21-1-2-3-1001";
const system = vi.hoisted(() => ({ run: undefined }));

vi.mock("node:child_process", async (original) => ({
  ...(await original()),
  execFileSync: (...args) => system.run(...args),
}));

/** Gives the calls to icacls as they come, each with the size that its file had then. */
function onWindows(icacls = () => "") {
  const calls = [];
  // The native module is found by platform, so it is loaded first.
  new Sqlite(":memory:").close();
  const { platform } = process;
  Object.defineProperty(process, "platform", { value: "win32" });
  onTestFinished(() => void Object.defineProperty(process, "platform", { value: platform }));
  system.run = (program, [path, ...args], options) => {
    expect(options.shell).toBeUndefined();
    if (program === "C:\\Windows\\System32\\whoami.exe") return `"école\\s-1-1-0","${SID}"\r\n`;
    calls.push({ program, path, args, size: statSync(path).size });
    return icacls();
  };
  return calls;
}

const grant = (path, rights) =>
  expect.objectContaining({
    program: "C:\\Windows\\System32\\icacls.exe",
    path,
    args: ["/inheritance:r", "/grant:r", `*${SID}:${rights}`, "/remove:g", "*S-1-1-0", "*S-1-5-11", "*S-1-5-32-545"],
  });

const start = (folder) => openFolder(folder, () => {}).$client.close();

test("every connection flushes the drive, clears what it frees and makes no temporary file", () => {
  const settings = [];
  const { close } = Sqlite.prototype;
  const spy = vi.spyOn(Sqlite.prototype, "close").mockImplementation(function () {
    const names = ["fullfsync", "checkpoint_fullfsync", "secure_delete", "temp_store"];
    settings.push(names.map((name) => this.pragma(name, { simple: true })));
    return close.call(this);
  });
  onTestFinished(() => spy.mockRestore());
  const folder = storedFolder("0.1.0-killed");
  lockFolder(folder)();
  readLogOf(folder).database.$client.close();
  start(folder);
  backUp(folder, temporaryFolder());
  expect(settings).toEqual(Array(10).fill([1, 1, 1, 2]));
});

test("on Windows a data folder and a backup are restricted to their owner before anything is put in them", () => {
  const [folder, copy, calls] = [temporaryFolder(), temporaryFolder(), onWindows()];
  start(folder);
  expect(calls[0]).toEqual(grant(folder, "(OI)(CI)F"));
  calls.length = 0;
  backUp(folder, copy);
  expect(calls).toEqual([grant(copy, "(OI)(CI)F"), grant(join(copy, "tutorbridge.db.partial"), "F")]);
  expect(calls[1].size).toBe(0);
});

test("on Windows a folder that holds other files keeps its readers, and only the database's files lose theirs", () => {
  const [folder, calls] = [temporaryFolder(), onWindows()];
  writeFileSync(join(folder, "timetable.docx"), "");
  start(folder);
  expect(new Set(calls.map(({ path }) => basename(path)))).toEqual(
    new Set(["tutorbridge.db", "tutorbridge.db-wal", "tutorbridge.db-shm"]),
  );
});

test("on Windows an export is restricted while it is still empty", async () => {
  const [out, folder, calls] = [join(temporaryFolder(), "marks.csv"), storedFolder("0.1.0"), onWindows()];
  await exportCommand.parseAsync(["gradebook", "--data", folder, "--out", out], { from: "user" });
  expect(calls).toEqual([grant(expect.stringContaining(".marks.csv."), "F")]);
  expect([calls[0].size, readFileSync(out, "utf8")]).toEqual([0, expect.stringContaining("Points")]);
});

test("where Windows cannot restrict a file, it is written with a warning", () => {
  const path = join(temporaryFolder(), "tutor.lsl");
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  onWindows(() => {
    throw new Error("Command failed");
  });
  writePrivately(path, "key");
  expect(existsSync(path)).toBe(true);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining(`may be able to read ${path}`));
});

test("a private file does not keep the readers of the one that it replaces", () => {
  const path = join(temporaryFolder(), "tutor.lsl");
  writeFileSync(path, "old", { mode: 0o644 });
  writePrivately(path, "key");
  expect([statSync(path).mode & 0o777, readFileSync(path, "utf8")]).toEqual([0o600, "key"]);
});
