import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { afterAll, expect, test, vi } from "vitest";
import { watchCourseFile } from "../../../server/importers/watch.ts";

const folder = mkdtempSync(join(tmpdir(), "tutorbridge-course-"));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const run = (...words) =>
  spawnSync(process.execPath, ["--import", "tsx", "server/cli/main.ts", ...words], { encoding: "utf8" });
const words = saved("words.csv", "une lampe;lamp\nverbes;verbs\nranger;to tidy\nun lit;\n");

test("check shows what was understood, a dialog, the headings and the problems", () => {
  const { stdout, status } = run("check", words);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /3 items.*French.*lamp +une lampe.*│ Which one means “lamp”\?.*words.csv:2: "verbes".*words.csv:4: "un lit"/s,
  );
});

test("check --json gives items and problems also for a file that it refuses, and fails", () => {
  const { stdout, stderr, status } = run("check", join(folder, "absent.csv"), "--json");
  expect(JSON.parse(stdout)).toMatchObject({
    items: [],
    problems: [{ line: 1, message: expect.stringContaining("no such file") }],
  });
  expect([status, stderr.trim().split("\n").length]).toEqual([1, 1]);
});

test("check --json words its problems and notes for the terminal", () => {
  expect(JSON.parse(run("check", words, "--json").stdout).notes).toEqual([
    { line: 2, message: expect.stringMatching(/section heading.* --headings/) },
  ]);
});

test("init writes a YAML course with the same items, and never replaces a file unasked", () => {
  const out = join(folder, "course.yaml");
  expect(run("init", words, "--headings", "--out", out).status).toBe(0);
  const itemsOf = (...file) => JSON.parse(run("check", ...file, "--json").stdout).items;
  expect(itemsOf(out)).toEqual(itemsOf(words, "--headings"));
  expect(run("init", "--out", out)).toMatchObject({ status: 1, stderr: expect.stringContaining("--force") });
  expect(readFileSync(out, "utf8")).toContain("topic: verbes");
});

test("the watcher sees every save, in place or by rename", async () => {
  const path = saved("watched.csv", "0");
  const seen = [];
  const stop = watchCourseFile(path, () => seen.push(readFileSync(path, "utf8")));
  await setTimeout(100);
  for (const text of ["1", "2", "3"]) {
    if (text === "3") writeFileSync(path, text);
    else renameSync(saved("next.tmp", text), path);
    await vi.waitFor(() => expect(seen.at(-1)).toBe(text), 20_000);
  }
  stop();
});
