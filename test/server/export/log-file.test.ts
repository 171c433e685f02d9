import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { streamOf } from "../../../server/reports/export/stream.ts";
import { temporaryFolder, tutorbridge } from "../harness.ts";
import { download, playedClass, replayOf } from "./class.ts";

test.each(["log", "log?identified=true", "log?class=main"])("%s replays without a mismatch", async (path) => {
  const bridge = await playedClass();
  const { events } = (await bridge.admin("GET", "/v1/classes")).classes[0];
  expect(await replayOf(await download(bridge, path))).toMatchObject({ events, mismatches: 0 });
});

test("a log file is read however it was saved, and what has been changed in it is found", async () => {
  const text = (await download(await playedClass(), "log")).toString();
  const lines = text.split("\n");
  expect(await replayOf(`\uFEFF${lines.join("\r\n\r\n")}`)).toEqual(await replayOf(text));
  expect((await replayOf(text.replace(/"probability":[\d.]+/, '"probability":0.123'))).mismatches).toBe(1);
  for (const [content, fault] of [
    [lines.slice(0, 20).join("\n"), "cut short"],
    [lines.toSpliced(-3, 1).join("\n"), "but was exported with"],
    [lines.with(4, "{").join("\n"), "line 5: That is not valid JSON"],
    [lines.with(4, lines[3]).join("\n"), "out of order"],
    [text + text, "one export at a time"],
    [text.replace('"format":2', '"format":3'), "newer release"],
    ["term,meaning\n", "export log"],
    ["", "export log"],
  ]) {
    await expect(replayOf(content)).rejects.toThrow(fault);
  }
});

test("the command writes what the route does, beside a running server and with none", async () => {
  const bridge = await playedClass();
  const [data, folder] = [["--data", bridge.folder], temporaryFolder()];
  const [events, workbook, gradebook] = await Promise.all(
    ["events", "gradebook?format=xlsx", "gradebook"].map((path) => download(bridge, path)),
  );
  const beside = await Promise.all([
    tutorbridge(["export", "events", ...data]),
    tutorbridge(["export", "gradebook", "--out", join(folder, "marks.xlsx"), ...data]),
  ]);
  expect(beside[0]).toEqual({ status: 0, stdout: events.toString(), stderr: "" });
  expect(statSync(join(folder, "marks.xlsx"))).toMatchObject({ size: workbook.length, mode: 0o100600 });

  await bridge.stop();
  const [, , overDatabase] = await Promise.all([
    tutorbridge(["export", "gradebook", "--out", join(folder, "marks.csv"), ...data]),
    tutorbridge(["export", "log", "--out", join(folder, "log.jsonl"), ...data]),
    tutorbridge(["export", "log", "--out", join(bridge.folder, "tutorbridge.db"), ...data]),
  ]);
  expect(overDatabase).toMatchObject({ status: 1, stderr: expect.stringContaining("outside the data folder") });
  expect(readFileSync(join(folder, "marks.csv"))).toEqual(gradebook);
  expect(readdirSync(folder).sort()).toEqual(["log.jsonl", "marks.csv", "marks.xlsx"]);

  const [here, elsewhere] = await Promise.all([
    tutorbridge(["replay", "--json", ...data]),
    tutorbridge(["replay", "--json", "--log", join(folder, "log.jsonl")]),
  ]);
  expect(elsewhere).toEqual(here);
  expect(JSON.parse(here.stdout).mismatches).toBe(0);
});

test("an export makes no more than its reader takes, and stops when the reader goes", async () => {
  const made = { chunks: 0, ended: false };
  function* endless() {
    try {
      for (; ; made.chunks++) yield "x".repeat(100_000);
    } finally {
      made.ended = true;
    }
  }
  const reader = streamOf(endless())[Symbol.asyncIterator]();
  await reader.next();
  await sleep(100);
  expect(made.chunks).toBeLessThan(4);
  await reader.return();
  await expect.poll(() => made.ended).toBe(true);
});
