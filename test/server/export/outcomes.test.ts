import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { DECISION_COLUMNS } from "../../../server/reports/export/decisions.ts";
import { packagePath } from "../../../server/support/package-root.ts";
import { player } from "../../words.ts";
import { startBridge } from "../harness.ts";
import { download } from "./class.ts";

test("a quiz has its own answer as its outcome, and a lesson the next answer on its item", async () => {
  let now = Date.UTC(2030, 0);
  const bridge = await startBridge({ clock: () => now });
  const learner = player((event) => bridge.send(event).finally(() => (now += 10_000)), "one");
  const lamp = await learner.reachQuiz("lamp");
  await learner.reachQuiz("bed");
  await learner.respond("bed", true);
  await learner.act({ type: "answer", command: lamp.id, text: "no idea" });
  const rows = parse(await download(bridge, "decisions"), { columns: true, bom: true });
  const outline = ({ item, action, outcome, outcome_echo, outcome_seconds, reward }) =>
    [item, action, outcome, outcome_echo, outcome_seconds, reward].join();
  expect(rows.map(outline)).toEqual([
    "lamp,teach,wrong,false,50,0",
    "lamp,quiz,wrong,false,40,0",
    "bed,teach,right,true,20,0",
    "bed,quiz,right,true,10,0",
    "bed,move_on,,,,",
    "lamp,teach,,,,",
  ]);
  expect(rows.every(({ policy_reward }) => Number.isFinite(Number.parseFloat(policy_reward)))).toBe(true);
});

test("the manual explains every column", () => {
  const manual = readFileSync(packagePath("docs/research.md"), "utf8");
  expect(Object.keys(DECISION_COLUMNS).filter((column) => !manual.includes(`\`${column}\``))).toEqual([]);
});
