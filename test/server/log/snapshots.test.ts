import { serialize } from "node:v8";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { databasePath } from "../../../server/store/database.ts";
import { entriesOf } from "../../../src/support/sparse-array.ts";
import { DAY_MS } from "../../../src/support/tuning.ts";
import { Crowd } from "../../faults/crowd.ts";
import { expectExactReplay } from "../../faults/evidence.ts";
import { openClassroom } from "../../tutor/classroom.ts";
import { courseOf } from "../../words.ts";
import { startBridge } from "../harness.ts";

const VIEWS = [
  "/v1/learners",
  "/v1/sessions",
  "/v1/insights/mastery",
  "/v1/insights/marks",
  "/v1/policies",
  "/v1/studies",
];
const viewsOf = ({ admin }) => Promise.all(VIEWS.map((path) => admin("GET", path)));
const flipped = "CAST(substr(state, 1, 40) || 'x' || substr(state, 42) AS BLOB)";

test.each([
  ["a learner's snapshot is garbled", `UPDATE snapshots SET state = ${flipped} WHERE learner = 2`],
  ["every learner's snapshot is gone", "DELETE FROM snapshots"],
  ["a class's snapshot is cut short", "UPDATE class_snapshots SET state = substr(state, 1, 2)"],
  ["a class's snapshot is gone", "DELETE FROM class_snapshots"],
  ["another release made them", "UPDATE checkpoints SET release = 'another'; UPDATE learners SET points = 0"],
  [
    "every derived table is emptied",
    ["checkpoints", "snapshots", "sessions", "test_results", "participants"]
      .map((table) => `DELETE FROM ${table}`)
      .join(";"),
  ],
])("when %s, the log gives everything back", async (_, spoil) => {
  const bridge = await startBridge();
  const crowd = new Crowd(6);
  await bridge.admin("POST", "/v1/studies", { arms: ["default", "online"], preTest: true, questions: 2 });
  await crowd.play(bridge, 15);
  await bridge.admin("POST", "/v1/messages", { text: "For you alone", learner: "learner-0" });
  const before = await viewsOf(bridge);
  await bridge.stop();
  new Sqlite(databasePath(bridge.folder)).exec(spoil).close();

  const restarted = await bridge.restart({ port: 0 });
  expect(await viewsOf(restarted)).toEqual(before);
  expect((await restarted.send({ id: "p", type: "poll", learner: "learner-0" })).commands[0].text).toContain(
    "For you alone",
  );
  await crowd.play(restarted, 5);
  expectExactReplay(bridge.folder);
});

test("a learner's state after 12,000 events on 2,000 items is under 150 kB", async () => {
  const course = courseOf(Array.from({ length: 2000 }, (_, item) => [`word ${item}`, `meaning ${item}`]));
  const room = openClassroom({ course });
  room.clock.time = Date.UTC(2030, 0);
  const learner = room.learner(1);
  for (let day = 0; day < 200; day++, room.clock.time += DAY_MS / 4)
    await learner.play(60, "@course", (step) => step % 8 > 0);
  const { beliefs } = learner.state();
  expect([...entriesOf(beliefs.histories)].length).toBeGreaterThan(1000);
  expect(serialize(learner.state()).length).toBeLessThan(150_000);
});
