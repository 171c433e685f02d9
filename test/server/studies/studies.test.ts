import { expect, test } from "vitest";
import { differenceOfMeans } from "../../../server/reports/studies/difference.ts";
import { player } from "../../words.ts";
import { download, replayOf } from "../export/class.ts";
import { ADMIN_TOKEN, startBridge } from "../harness.ts";

const QUESTIONS = 4;

async function startStudy(bridge, design = {}) {
  return bridge.admin("POST", "/v1/studies", { arms: ["random", "default"], questions: QUESTIONS, ...design });
}

async function sitTest(learner, rightAnswers) {
  await learner.touch("lamp");
  await learner.play(QUESTIONS, "lamp", (question) => question < rightAnswers);
  expect(learner.last.type).toBe("done");
}

async function byArm(bridge, players) {
  const { learners } = await bridge.admin("GET", "/v1/learners");
  const armOf = (index) => learners.find(({ id }) => id === `learner-${index}`).arm;
  return [0, 1].map((arm) => players.filter((_, index) => armOf(index) === arm));
}

const enrol = (bridge, count) => Array.from({ length: count }, (_, index) => player(bridge.send, `learner-${index}`));

test("the interval is Welch's", () => {
  // scipy.stats.ttest_ind(equal_var=False).confidence_interval(); equal variances and sizes give whole freedom.
  const { mean, low, high } = differenceOfMeans([3, 5, 7, 9, 11], [1, 3, 5, 7, 9]);
  expect(mean).toBe(2);
  expect(low).toBeCloseTo(-2.612, 2);
  expect(high).toBeCloseTo(6.612, 2);
});

test("results that cannot show their spread give no interval", () => {
  expect(differenceOfMeans([1], [0, 1])).toBeUndefined();
  expect(differenceOfMeans([0.1, 0.1, 0.1], [0.7, 0.7, 0.7])).toBeUndefined();
});

test("a study compares gains between equal arms, and keeps its report after a restart and another study", async () => {
  const bridge = await startBridge();
  const { id } = await startStudy(bridge, { preTest: true });
  const players = enrol(bridge, 6);
  for (const learner of players) await sitTest(learner, 1);
  await Promise.all(players.map((learner) => learner.play(6)));
  const [control, treated] = await byArm(bridge, players);
  await bridge.admin("POST", `/v1/studies/${id}/post-test`);
  for (const [index, right] of [0, 1, 2].entries()) await sitTest(control[index], right);
  for (const [index, right] of [3, 4, 4].entries()) await sitTest(treated[index], right);

  const report = await bridge.admin("POST", `/v1/studies/${id}/end`);
  expect(report).toMatchObject({
    status: "ended",
    measure: "gain",
    arms: [
      { policy: "random", assigned: 3, tested: 3, preTest: 0.25, postTest: 0.25, events: 16 },
      { policy: "default", assigned: 3, tested: 3, preTest: 0.25, postTest: 11 / 12, events: 16 },
    ],
  });
  // A standard error of 1/6, at 3.2 degrees of freedom.
  const margin = 3.182 / 6;
  const [{ difference, inWords }] = report.comparisons;
  expect(Object.values(difference)).toEqual([0, -margin, margin].map((offset) => expect.closeTo(2 / 3 + offset)));
  expect(inWords).toContain("+66.7 percentage points (95% interval +13.6 to +119.7). Arm 2 did better.");

  const next = await startStudy(bridge, { arms: [report.arms[1].version, report.arms[0].version], preTest: true });
  for (const learner of players) await sitTest(learner, 4);
  const restarted = await bridge.restart();
  expect(await restarted.admin("GET", `/v1/studies/${id}`)).toEqual(report);
  expect((await restarted.admin("GET", "/v1/studies")).studies).toMatchObject([
    { id: next.id, status: "teaching" },
    { id, status: "ended" },
  ]);
  expect((await replayOf(await download(restarted, "log?identified=true"))).mismatches).toBe(0);
});

test("a learner is served by one arm until the study ends, through restarts and promotions", async () => {
  const first = await startBridge();
  const { id, arms } = await startStudy(first);
  const players = enrol(first, 4);
  for (const learner of players) await learner.play(4);
  await first.admin("POST", `/v1/policies/${arms[0].version}/promote`);
  const bridge = await first.restart();
  for (const learner of players) await learner.play(4);
  const { decisions } = await bridge.admin("GET", "/v1/decisions?limit=1000");
  const pairs = new Map(decisions.map(({ learner, policyVersion }) => [`${learner} ${policyVersion}`, policyVersion]));
  expect([...pairs.values()].sort()).toEqual(arms.flatMap(({ version }) => [version, version]));
  expect((await download(bridge, "datashop")).toString()).toContain(`arm 2\tstudy ${id}`);

  await bridge.admin("POST", `/v1/studies/${id}/end`);
  for (const learner of players) await learner.play(2);
  const later = await bridge.admin("GET", `/v1/decisions?after=${decisions.at(-1).id}`);
  expect(new Set(later.decisions.map(({ policyVersion }) => policyVersion))).toEqual(new Set([arms[0].version]));
});

test("latecomers, erased learners and tests that the end cut short are not counted as results", async () => {
  const bridge = await startBridge();
  const { id } = await startStudy(bridge);
  const [finished, erased, unfinished, late] = enrol(bridge, 4);
  for (const learner of [finished, erased, unfinished]) await learner.play(2);
  await bridge.admin("POST", `/v1/studies/${id}/post-test`);
  for (const learner of [finished, erased, late]) await sitTest(learner, 4);
  await unfinished.touch("lamp");
  await bridge.admin("POST", `/v1/studies/${id}/end`);
  await unfinished.respond();
  await bridge.admin("POST", "/v1/learners/forget", { learner: "learner-1" });
  const { arms, comparisons } = await bridge.admin("GET", `/v1/studies/${id}`);
  expect([arms[0].assigned + arms[1].assigned, arms[0].tested + arms[1].tested]).toEqual([2, 1]);
  expect(comparisons).toMatchObject([{ difference: null, inWords: expect.stringContaining("Too few") }]);
});

test("a study that cannot be run is refused and changes nothing", async () => {
  const bridge = await startBridge();
  const statusOf = async (path, body) => (await bridge.call("POST", `/v1/studies${path}`, ADMIN_TOKEN, body)).status;
  const { policyVersion: foreign } = await bridge.admin("POST", "/v1/classes", { id: "other" });
  const designs = [["default"], ["default", "best"], [1, 1], ["random", 99], ["random", foreign]];
  expect(await Promise.all(designs.map((arms) => statusOf("", { arms })))).toEqual([400, 400, 400, 404, 409]);
  expect((await bridge.admin("GET", "/v1/policies")).policies).toHaveLength(1);

  const { id } = await startStudy(bridge);
  expect(await statusOf("", { arms: ["default", "random"] })).toBe(409);
  expect([await statusOf(`/${id}/end`), await statusOf(`/${id}/end`)]).toEqual([200, 200]);
  expect([await statusOf(`/${id}/post-test`), await statusOf("/999/end")]).toEqual([409, 404]);
  expect((await bridge.admin("GET", "/v1/studies?class=other")).studies).toEqual([]);
});
