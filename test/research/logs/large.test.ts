import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeBanditLog, describeTutoringLog } from "../../../server/cli/describe-log.ts";
import { readAnyLog, readLog } from "../../../server/importers/tutor-log.ts";
import { evaluateBanditLog } from "../../../src/research/evaluation/bandit-log.ts";
import { evaluateTutoringLog } from "../../../src/research/evaluation/tutoring-log.ts";
import { LearnerSample } from "../../../src/research/logs/sample.ts";
import { createRandom, shuffled } from "../../../src/support/random.ts";
import { temporaryFolder, tutorbridge } from "../../server/harness.ts";
import { logFile } from "./files.ts";

const table = (header, count, rowAt) =>
  logFile([header, ...Array.from({ length: count }, (_, n) => rowAt(n))].join("\n"));

/** Learner n has `lengths[n]` steps, at times from 0. */
const stepsOf = (lengths) =>
  lengths.flatMap((length, learner) => Array.from({ length }, (_, time) => ({ learner, time })));

function sampleOf(steps, seed = 1) {
  const sample = new LearnerSample({ steps: 1000, learners: 10 }, seed, ({ time }) => time);
  for (const step of steps) sample.add(`learner ${step.learner}`, step);
  return sample.finish().sort((first, second) => first.learner - second.learner || first.time - second.time);
}

test("a log that fits is kept whole, however unevenly its learners share it", () => {
  expect(sampleOf(stepsOf([990, 9, 1]))).toEqual(stepsOf([990, 9, 1]));
});

test("a sample holds whole learners from all over the log, and depends on the seed but not on the order", () => {
  const steps = stepsOf(Array(2000).fill(5));
  const kept = sampleOf(steps);
  const learners = new Set(kept.map(({ learner }) => learner));
  expect([kept.length, learners.size]).toEqual([1000, 200]);
  expect(Math.abs([...learners].filter((learner) => learner < 1000).length - 100)).toBeLessThan(25);
  expect(sampleOf(shuffled(createRandom(1), steps))).toEqual(kept);
  expect(sampleOf(steps, 2).filter(({ learner }) => learners.has(learner)).length).toBeLessThan(250);
});

test("long histories keep their earliest steps, even from a file that has the latest first", () => {
  expect(sampleOf(stepsOf([5000, 100, 7000]).reverse())).toEqual(stepsOf([450, 100, 450]));
  const crowd = sampleOf(stepsOf(Array(30).fill(400)).reverse());
  expect([crowd.length, Math.max(...crowd.map(({ time }) => time))]).toEqual([1000, 99]);
});

test("train reads a log that would not fit in its memory, and says that it took a sample", async () => {
  const path = table("learner,item,correct", 1_500_000, (n) => `u${n % 5000},w${n % 7},${["study", 0, 1][n % 3]}`);
  const { status, stdout, stderr } = await tutorbridge(
    ["train", "--log", path, "--data", join(temporaryFolder(), "d")],
    {
      NODE_OPTIONS: "--max-old-space-size=200",
    },
  );
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/Fitted to 500 learners.*sample.* 150000 of the file's 1500000 .*is stored/s);
});

test("evaluate says when its counts are of a sample", async () => {
  const whole = await readLog(table("learner,item,correct", 20, (n) => `u${n % 5},w,${n % 2}`));
  const describe = (log) => describeTutoringLog(evaluateTutoringLog(log, 1));
  expect(describe(whole)).not.toContain("sample");
  expect(describe({ ...whole, sampledFrom: 900 })).toContain("20 of the file's 900 lessons and answers");
});

test("a large bandit's log is sampled evenly, and keeps every action", async () => {
  const log = await readAnyLog(table("action,reward", 750_000, (n) => `${n < 100 ? n : "a"},${Number(n >= 375_000)}`));
  const report = evaluateBanditLog(log);
  expect(report).toMatchObject({ rows: 500_000, sampledFrom: 750_000, actions: 101 });
  expect(report.observed.mean).toBeCloseTo(0.5, 2);
  expect(describeBanditLog(report)).toContain("sample of the file's 750000 rows");
});

test("a fault is found in a row that the sample leaves out", async () => {
  const path = table("learner,item,correct", 200_000, (n) => `u${n},w,${n === 199_999 ? "maybe" : 1}`);
  await expect(readLog(path)).rejects.toThrow('line 200001: the outcome "maybe"');
});

test("long names are kept whole until there are too many, and then stay distinct", async () => {
  const path = table("learner,item,correct", 240, (n) => `a,${"x".repeat(100_000)}${n % 120},1`);
  const { items } = (await readLog(path)).course;
  expect([items.length, items[0].id.length]).toEqual([120, 100_001]);
  expect(items.at(-1).id.length).toBeLessThan(80);
});

test("where items have too many words in all, the later ones keep only their ids", async () => {
  const path = table("learner,item,correct,correct answer", 10_000, (n) => `a,w${n},1,${"x|".repeat(99)}x`);
  const { items } = (await readLog(path)).course;
  expect([items[0].answers.length, items.at(-1).answers.length, items.at(-1).id]).toEqual([100, 1, "w9999"]);
});

test.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["Windows-1252", (text) => Buffer.from(text, "latin1")],
])("%s is decoded where its first accent comes late, and across the pieces of a file", async (_, encode) => {
  const text = `learner,item,correct\r\n${"a,lit,1\r\n".repeat(20_000)}${'a,"ééé\r\nééé",0\r\n'.repeat(70_000)}`;
  const { course, steps } = await readLog(logFile(encode(text)));
  expect([course.items.map(({ id }) => id), steps.length]).toEqual([["lit", "ééé\r\nééé"], 90_000]);
});

test("what is past a limit is refused, with the limit", async () => {
  const huge = logFile("learner,item,correct\n");
  truncateSync(huge, 400 * 2 ** 20 + 1);
  await expect(readLog(huge)).rejects.toThrow("over 400 MiB");
  for (const rest of [`"${"b,x,1\n".repeat(2 ** 19)}`, ",".repeat(2 ** 22)])
    await expect(readLog(logFile(`learner,item,correct\na,x,1\n${rest}`))).rejects.toThrow(/line 3: .*over 1 MiB/);
  await expect(readAnyLog(table("action,reward", 100_001, (n) => `${n},1`))).rejects.toThrow(
    "100000 different actions",
  );
});
