import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shareInterval } from "../../../server/reports/insights/share.ts";
import { courseOf, player } from "../../words.ts";
import { startBridge } from "../harness.ts";
import { typeAnswer } from "./typing.ts";

const tallies = async ({ admin }) => ({
  curve: await admin("GET", "/v1/insights/curve"),
  items: await admin("GET", "/v1/insights/items"),
  wrong: await admin("GET", "/v1/insights/wrong-answers"),
});

async function counted(bridge) {
  await expect.poll(async () => (await bridge.admin("GET", "/v1/insights/curve")).counted, { timeout: 30_000 }).toBe(1);
  return tallies(bridge);
}

/** Every mark that the sessions show, which are read straight from the log. */
async function marksIn({ admin }) {
  const { sessions } = await admin("GET", "/v1/sessions");
  const visits = await Promise.all(sessions.map(({ id }) => admin("GET", `/v1/sessions/${id}`)));
  return visits.flatMap(({ steps }) => steps.flatMap(({ mark }) => mark ?? []));
}

function expectTalliesOf(marks, { curve, items }) {
  const countOf = (some) => ({ answers: some.length, correct: some.filter(({ correct }) => correct).length });
  expect(items.total).toBe(new Set(marks.map(({ item }) => item)).size);
  for (const row of items.items) expect(row).toMatchObject(countOf(marks.filter(({ item }) => item === row.item)));
  expect(curve.points.length).toBeGreaterThan(2);
  for (const point of curve.points) {
    expect(point).toMatchObject(countOf(marks.filter(({ attempt }) => attempt === point.attempt)));
  }
}

test("tallies equal the log, over many slices, later events and a restart", async () => {
  const bridge = await startBridge();
  const playAll = ({ send }, prefix) =>
    Promise.all(Array.from({ length: 15 }, (_, index) => player(send, `${prefix}${index}`).play(40)));
  await playAll(bridge, "early");
  expectTalliesOf(await marksIn(bridge), await counted(bridge));
  const restarted = await bridge.restart();
  await playAll(restarted, "late");
  expectTalliesOf(await marksIn(restarted), await counted(restarted));
});

test("an erased learner leaves every tally and every file, whether or not they had been counted", async () => {
  const bridge = await startBridge();
  const [kept, counting, unseen] = ["kept", "half-counted", "never-counted"].map((id) => player(bridge.send, id));
  await kept.play(60);
  await typeAnswer(kept, "shared mistake");
  const before = await counted(bridge);

  await typeAnswer(counting, "shared mistake");
  await typeAnswer(counting, "zanzibar secret");
  expect((await counted(bridge)).wrong.answers.map(({ answer }) => answer)).toContain("zanzibar secret");
  await counting.play(20);
  await typeAnswer(unseen, "zanzibar other");
  for (const learner of ["half-counted", "never-counted"]) {
    await bridge.admin("POST", "/v1/learners/forget", { learner });
  }

  expect(await counted(bridge)).toEqual(before);
  for (const file of readdirSync(bridge.folder)) {
    expect(readFileSync(join(bridge.folder, file)).includes("zanzibar"), file).toBe(false);
  }
});

test("wrong answers are gathered whatever their case and spacing, and an accepted one says so", async () => {
  const course = courseOf([["une lampe", "lamp", "salon"]]);
  const bridge = await startBridge({ course });
  const given = ["Un luminaire", " un  luminaire ", "un luminaire", "un truc", ""];
  for (const [index, text] of given.entries()) await typeAnswer(player(bridge.send, `learner${index}`), text);
  await bridge.admin("POST", "/v1/course/accepted", { item: "lamp", answer: "un luminaire" });
  expect((await counted(bridge)).wrong.answers).toMatchObject([
    { item: "lamp", exercise: "name", answer: "un luminaire", typed: true, times: 3, accepted: true },
    { item: "lamp", exercise: "name", answer: "un truc", typed: true, times: 1, accepted: false },
  ]);
});

test("items that have left the course, and other classes' answers, are not listed", async () => {
  const bridge = await startBridge();
  await player(bridge.send, "ana").play(40, "@course", () => false);
  await bridge.admin("POST", "/v1/classes", { id: "other" });
  expect((await counted(bridge)).wrong.answers).not.toEqual([]);
  expect((await bridge.admin("GET", "/v1/insights/items?class=other")).items).toEqual([]);
  await bridge.admin("PUT", "/v1/course?file=words.csv", "term,meaning\nun chat,cat\nun chien,dog\n");
  const { items, wrong } = await counted(bridge);
  expect([items.items, wrong.answers]).toEqual([[], []]);
});

test("a share's interval is Wilson's", () => {
  // The roots of (p - 0.8)² = 1.96² p (1 - p) / 10.
  const { low, high } = shareInterval(8, 10);
  expect(low).toBeCloseTo(0.4902, 4);
  expect(high).toBeCloseTo(0.9433, 4);
});
