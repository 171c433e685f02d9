import { expect, test } from "vitest";
import { player } from "../../words.ts";
import { ADMIN_TOKEN, startBridge } from "../harness.ts";

test("the live view has who is at which object, the stuck first, and drops those who left or went quiet", async () => {
  let now = 1_800_000_000_000;
  const { send, admin } = await startBridge({ clock: () => now });
  await player(send, "quiet").touch("rug");
  now += 11 * 60_000;
  await player(send, "a", { name: "Ana" }).touch("lamp");
  await player(send, "z", { name: "Zoé" }).play(20, "bed", () => false);
  await player(send, "t", { name: "Théo" }).act({ type: "test" });
  const leaver = player(send, "leaver");
  await leaver.touch("sofa");
  await leaver.act({ type: "leave" });

  expect(await admin("GET", "/v1/insights/live")).toMatchObject({
    present: 3,
    stuck: 1,
    totals: { learners: 5 },
    learners: [
      { name: "Zoé", object: "bed", stuck: { session: expect.any(Number) } },
      { name: "Ana", object: "lamp", stuck: null },
      { name: "Théo", object: null },
    ],
  });
});

test("names are sorted and found as people expect", async () => {
  const { send, admin } = await startBridge();
  const sorted = ["ana", "Émile", "Pupil 9", "Pupil 10", "Zoé"];
  for (const name of sorted.toReversed())
    await player(send, `id-${name.length}-${name.charCodeAt(0)}`, { name }).touch("lamp");
  const names = async (query) => (await admin("GET", `/v1/insights/mastery?${query}`)).learners.map(({ name }) => name);
  expect(await names("")).toEqual(sorted);
  expect(await names("offset=2&limit=2")).toEqual(["Pupil 9", "Pupil 10"]);
  expect(await names("search=EMI")).toEqual(["Émile"]);
  expect(await names("search=%25")).toEqual([]);
});

test("the mastery map shows each learner's status on each item, also after a restart", async () => {
  const first = await startBridge();
  await player(first.send, "reader").touch("lamp");
  await player(first.send, "struggler").play(12, "sofa", () => false);
  await player(first.send, "winner").play(120, "@course", () => true);
  const { admin } = await first.restart();
  const { items, learners, itemTotal } = await admin("GET", "/v1/insights/mastery?itemLimit=3");
  expect([items, itemTotal]).toEqual([["lamp", "sofa", "rug"], 8]);
  expect(learners.map(({ standings }) => standings)).toEqual([
    ["taught", "new", "new"],
    ["new", "struggling", "new"],
    ["mastered", "mastered", "mastered"],
  ]);
});

test("totals equal the gradebook's, with a learner who never answered and without one who was erased", async () => {
  const { send, admin, url } = await startBridge();
  await player(send, "silent").touch("lamp");
  for (const id of ["ana", "ben", "erased"]) await player(send, id).play(25);
  await admin("POST", "/v1/learners/forget", { learner: "erased" });

  const headers = { Authorization: `Bearer ${ADMIN_TOKEN}` };
  const exported = async (path) =>
    (await (await fetch(`${url}/v1/exports/${path}`, { headers })).text()).trim().split("\n");
  const answers = (await exported("events")).filter((line) => JSON.parse(line).type === "answer").length;
  const { totals, learners } = await admin("GET", "/v1/insights/mastery");
  expect(learners.map(({ id }) => id)).toEqual(["ana", "ben", "silent"]);
  expect(totals).toMatchObject({ learners: (await exported("gradebook?format=csv")).length - 1, answers });
  expect((await admin("GET", "/v1/insights/live")).totals).toEqual(totals);
});

test("a set test is listed with its marks, lowest first", async () => {
  const { send, admin } = await startBridge();
  const { id } = await admin("POST", "/v1/test", { questions: 3 });
  await player(send, "weak").play(4, "lamp", (step) => step === 1);
  await player(send, "strong").play(4, "lamp", () => true);
  await player(send, "unfinished").play(2);
  expect((await admin("GET", "/v1/insights/tests")).tests).toMatchObject([{ id, finished: 2, correct: 4, asked: 6 }]);
  expect((await admin("GET", `/v1/insights/marks?test=${id}`)).marks).toMatchObject([
    { id: "weak", correct: 1, asked: 3 },
    { id: "strong", correct: 3, asked: 3 },
  ]);
});

test("every view of a class that does not exist is refused", async () => {
  const { call } = await startBridge();
  for (const view of ["live", "mastery", "curve", "items", "wrong-answers", "tests", "marks"]) {
    expect((await call("GET", `/v1/insights/${view}?class=nowhere`, ADMIN_TOKEN)).status, view).toBe(404);
  }
});
