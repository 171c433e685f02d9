import { expect, test, vi } from "vitest";
import { BUILT_IN_POLICIES } from "../../../src/policy/built-in.ts";
import { expectExactReplay } from "../../faults/evidence.ts";
import { courseOf, player } from "../../words.ts";
import { startBridge, WORLD_KEY } from "../harness.ts";

const course = courseOf(Array.from({ length: 30 }, (_, item) => [`word ${item}`, `meaning ${item}`]));

async function studyOf(arms) {
  const bridge = await startBridge({ course });
  const { transports, access } = bridge.services;
  const send = (event) => transports.gateway.submit(access.keys.callerOf(WORLD_KEY), event, "ws");
  const study = await bridge.admin("POST", "/v1/studies", { arms });
  return { ...bridge, study, learner: (id) => player(send, id, { course }) };
}

test("each named arm is a different tutor for the same learner, seed and answers", async () => {
  const runs = {};
  for (const name of BUILT_IN_POLICIES.keys()) {
    const bridge = await studyOf([name, name]);
    for (const id of ["a", "b"]) await bridge.learner(id).play(60);
    // It tosses a coin, as `random` does, until its first fit.
    if (name === "two-number") await bridge.admin("POST", "/v1/policies/train");
    runs[name] = JSON.stringify((await bridge.learner("c").play(60)).map(({ commands }) => commands.at(-1).text));
  }
  expect(Object.keys(runs).filter((name, index) => Object.values(runs).indexOf(runs[name]) < index)).toEqual([]);
});

test("an arm is fitted on schedule to its own learners alone, and a stored version stays as it is", async () => {
  const bridge = await studyOf(["two-number", "random", 1]);
  const learners = ["a", "b", "c", "d", "e", "f"].map(bridge.learner);
  for (const learner of learners) await learner.play(1);
  await Promise.all(learners.map((learner) => learner.play(509)));
  const reportOf = () => bridge.admin("GET", `/v1/studies/${bridge.study.id}`);
  await vi.waitUntil(async () => (await reportOf()).arms[0].version !== bridge.study.arms[0].version, {
    timeout: 60_000,
    interval: 100,
  });
  const { arms } = await reportOf();
  expect(arms.slice(1).map(({ version }) => version)).toEqual([bridge.study.arms[1].version, 1]);
  expect(arms.map(({ assigned }) => assigned)).toEqual([2, 2, 2]);
  const fitted = await bridge.admin("GET", `/v1/policies/${arms[0].version}`);
  expect(fitted).toMatchObject({ name: "two-number", reason: expect.stringContaining("arm 1") });
  expect(fitted.policy.turns).toBeGreaterThan(750);
  expect(fitted.policy.turns).toBeLessThanOrEqual(2 * 510);

  await Promise.all(learners.map((learner) => learner.play(4)));
  const { decisions } = await bridge.admin("GET", "/v1/decisions?order=latest&limit=40");
  expect(decisions.map(({ policyVersion }) => policyVersion)).toContain(arms[0].version);
  expect((await bridge.admin("GET", "/v1/policies")).serving).toBe(1);
  expectExactReplay(bridge.folder);
});
