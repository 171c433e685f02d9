import { appendFileSync, copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BUILT_IN_COURSE, readCourseFile } from "../../server/importers/read.ts";
import { packagePath } from "../../server/support/package-root.ts";
import { startingPolicy } from "../../src/policy/stored.ts";
import { Crowd } from "../faults/crowd.ts";
import { player } from "../words.ts";
import { spawnBridge, temporaryFolder, tutorbridge } from "./harness.ts";

/** The example, far from the package. */
function examplePolicy() {
  const file = join(temporaryFolder(), "policy.mjs");
  copyFileSync(packagePath("examples/own-policy.js"), file);
  return file;
}

function saved(source) {
  const file = join(temporaryFolder(), "policy.mjs");
  writeFileSync(file, source);
  return file;
}

const replayOf = async (folder, ...flags) =>
  JSON.parse((await tutorbridge(["replay", "--json", "--data", folder, ...flags])).stdout);
const latest = async ({ admin }, limit = 20) =>
  (await admin("GET", `/v1/decisions?order=latest&limit=${limit}`)).decisions;
const rulesOf = (decisions) => new Set(decisions.map(({ reasons }) => reasons.rule));

test("the example teaches a class, is fitted, outlives a kill, and replays with its file", async () => {
  const [folder, file] = [temporaryFolder(), examplePolicy()];
  const bridge = await spawnBridge(folder, ["--policy", file]);
  const played = await tutorbridge([
    "simulate",
    "--learners",
    "4",
    "--events",
    "60",
    "--class",
    "main",
    "--data",
    folder,
  ]);
  expect(played.status, played.stderr).toBe(0);
  // Simulated learners master a word in so few steps only by luck.
  const { course } = await readCourseFile(BUILT_IN_COURSE, {});
  await player(bridge.send, "keen", { course }).play(80, course.items[0].topic, () => true);
  const { promoted, version } = await bridge.admin("POST", "/v1/policies/train");
  expect(promoted).toBe(true);
  await new Crowd(3).play(bridge, 12);
  await bridge.kill();

  const again = await spawnBridge(folder, ["--policy", file]);
  await player(again.send, "late").act({ type: "touch", object: "@course" });
  const [decision] = await latest(again);
  expect(decision).toMatchObject({
    policyVersion: version,
    reasons: { rule: "first-recall", values: { teach: expect.any(Number) } },
  });
  expect(decision.reasons.state.rightShare).not.toBe(0.5);
  expect(await again.admin("GET", "/v1/policies")).toMatchObject({ fault: null, serving: version });
  expect((await again.admin("GET", "/v1/learners")).learners.some(({ mastered }) => mastered > 0)).toBe(true);
  const compared = await again.admin("GET", `/v1/sessions/${decision.session}/alternatives?version=${version}`);
  expect(compared.steps[0].decisions).toMatchObject([{ action: decision.action, probability: decision.probability }]);

  const report = await replayOf(folder, "--policy", file);
  expect(report).toMatchObject({ checked: report.events, mismatches: 0 });
  expect(await replayOf(folder)).toMatchObject({ checked: 0, unloaded: report.events, mismatches: 0 });
  appendFileSync(file, "// edited\n");
  expect(await replayOf(folder, "--policy", file)).toMatchObject({ checked: 0, unloaded: report.events });
});

test("started without its file, the class is taught by the default, says so, and gets its policy back later", async () => {
  const [folder, file] = [temporaryFolder(), examplePolicy()];
  await (await spawnBridge(folder, ["--policy", file])).kill("SIGTERM");
  const without = await spawnBridge(folder);
  await new Crowd(3).play(without, 10);
  expect(without.output.stderr).toContain("is not loaded");
  expect(rulesOf(await latest(without))).toContain("starting-rule");
  expect((await without.admin("POST", "/v1/policies/train")).reason).toContain("not loaded");
  expect(await without.admin("GET", "/v1/policies")).toMatchObject({
    policies: [{ version: 1, problem: expect.stringContaining("not loaded") }],
  });
  await without.kill("SIGTERM");

  const back = await spawnBridge(folder, ["--policy", file]);
  await player(back.send, "late").touch("lamp");
  expect((await latest(back))[0]).toMatchObject({ policyVersion: 1, reasons: { rule: "first-recall" } });
  expect(await replayOf(folder, "--policy", file)).toMatchObject({ checked: 1, unloaded: 30, mismatches: 0 });
});

test("a loaded policy runs in shadow and as an arm of a study, by its name", async () => {
  const [folder, file] = [temporaryFolder(), examplePolicy()];
  const bridge = await spawnBridge(folder, ["--with-policy", file]);
  await tutorbridge(["policy", "--shadow", "first-recall", "--data", folder]);
  await player(bridge.send, "one").touch("lamp");
  expect((await latest(bridge))[0]).toMatchObject({ reasons: { rule: "welcome" }, shadow: { policy: 2 } });
  await bridge.admin("POST", "/v1/studies", { arms: ["alternate", "first-recall"] });
  for (const learner of ["two", "three"]) await player(bridge.send, learner).touch("lamp");
  expect(rulesOf(await latest(bridge, 2))).toEqual(new Set(["alternate", "first-recall"]));
  expect(await replayOf(folder, "--policy", file)).toMatchObject({ checked: 3, mismatches: 0 });
});

test("no route loads a file", async () => {
  const bridge = await spawnBridge(temporaryFolder());
  const file = saved("process.exit(3)");
  for (const [method, path, body] of [
    ["POST", "/v1/classes", { id: "other", policy: file }],
    ["POST", "/v1/studies", { arms: ["default", file] }],
    ["PUT", "/v1/policies/shadow", { version: file }],
    ["POST", "/v1/policies", { policy: startingPolicy(file), reason: "", evidence: {} }],
  ]) {
    expect((await bridge.admin(method, path, body)).error.code, path).toBe("bad_request");
  }
  expect((await bridge.admin("GET", "/v1/policies")).policies).toHaveLength(1);
  expect((await bridge.admin("GET", "/v1/classes")).classes).toHaveLength(1);
});

test("one that fails is reported in the server's log, the decision and the list, and its failing fit changes nothing", async () => {
  const file = saved(`export default {
    name: "shaky",
    choose: ({ knowledge }, { scope }) => ({ decisions: [{ item: scope[0], action: "teach", probability: knowledge.learner.steps ? 7 : 1 }] }),
    fit() { throw new Error("no idea how"); },
    schema: { parse: (weights) => weights },
  }`);
  const bridge = await spawnBridge(temporaryFolder(), ["--policy", file]);
  await new Crowd(4).play(bridge, 40);
  const [decision] = (await latest(bridge, 200)).filter(({ reasons }) => reasons.rule !== "test");
  expect(decision.fault).toEqual({ policy: "shaky", message: expect.stringContaining("probability") });
  expect((await bridge.admin("GET", "/v1/policies")).fault).toMatchObject(decision.fault);
  expect(bridge.output.stderr).toContain("a policy failed");
  expect((await tutorbridge(["policy", "--data", bridge.folder])).stdout).toContain('"shaky" has failed');
  await tutorbridge(["simulate", "--learners", "3", "--events", "30", "--class", "main", "--data", bridge.folder]);
  expect(await bridge.admin("POST", "/v1/policies/train")).toMatchObject({
    version: null,
    reason: expect.stringContaining("no idea how"),
  });
  expect(await replayOf(bridge.folder, "--policy", file)).toMatchObject({ unloaded: 0, mismatches: 0 });
});

test.each([
  ["is missing", () => "./no-such-policy.js", "no such file"],
  ["does not parse", () => saved("export default {"), "policy.mjs"],
  ["exports nothing", () => saved("export const policy = {}"), "export default"],
  ["has no choose", () => saved('export default { name: "mine" }'), "policy.choose"],
  ["is no file and no name", () => "best", "The policies are: default"],
])("a policy that %s stops the start with one line", async (_, policy, message) => {
  const { status, stderr } = await tutorbridge([
    "serve",
    "--policy",
    policy(),
    "--data",
    temporaryFolder(),
    "--port",
    "0",
  ]);
  expect([status, stderr.trim().split("\n")]).toEqual([1, [expect.stringContaining(message)]]);
});

test("the classroom experiment takes a file, and refuses to score one that fails", async () => {
  const run = (file) =>
    tutorbridge([
      "experiment",
      "classroom",
      "--family",
      "BKT",
      "--learners",
      "4",
      "--worlds",
      "2",
      "--scored",
      "2",
      "--json",
      "--policy",
      file,
    ]);
  const { policy, families } = JSON.parse((await run(examplePolicy())).stdout);
  expect(policy).toBe("first-recall");
  expect(families[0].stages.at(-1)).toMatchObject({
    promoted: 1,
    score: { mean: expect.toSatisfy((score) => score > 3) },
  });
  expect((await run(saved('export default { name: "broken", choose() {} }'))).stderr).toContain('"broken" failed');
});
