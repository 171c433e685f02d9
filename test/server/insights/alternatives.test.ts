import { expect, test } from "vitest";
import { Rewinder } from "../../../server/reports/insights/rewinder.ts";
import { builtInCode } from "../../../server/support/code.ts";
import { startingPolicy } from "../../../src/policy/stored.ts";
import { player } from "../../words.ts";
import { startBridge, WORLD_KEY } from "../harness.ts";

const outline = ({ decisions }) =>
  decisions.map(({ item, action, activity, exercise, reasons }) => ({ item, action, activity, exercise, reasons }));

/** Pinned, so that no fit changes the serving version part-way. */
async function startPinned() {
  const bridge = await startBridge();
  await bridge.admin("PATCH", "/v1/classes/main", { pinned: true });
  return bridge;
}

async function sessionOf({ admin }, learner) {
  const { sessions } = await admin("GET", `/v1/sessions?learner=${learner}`);
  return admin("GET", `/v1/sessions/${sessions[0].id}`);
}

test("the version that served decides every step again just as it did, and another differs", async () => {
  const bridge = await startPinned();
  const { send, admin } = bridge;
  await Promise.all(["ana", "ben", "erased"].map((id) => player(send, id).play(40)));
  await admin("POST", "/v1/learners/forget", { learner: "erased" });
  const { id, steps } = await sessionOf(bridge, "ben");
  const same = await admin("GET", `/v1/sessions/${id}/alternatives?version=1`);
  expect(same.steps.map(outline)).toEqual(steps.map(outline));

  const { version } = await admin("POST", "/v1/policies", {
    policy: startingPolicy("alternate"),
    reason: "To compare.",
    evidence: {},
  });
  const other = await admin("GET", `/v1/sessions/${id}/alternatives?version=${version}&after=${steps[9].seq}&limit=20`);
  expect(other.steps.map(({ seq }) => seq)).toEqual(steps.slice(10, 30).map(({ seq }) => seq));
  expect(other.next).toBe(steps[29].seq);
  expect(other.steps.flatMap(outline).map(({ reasons }) => reasons.rule)).toContain("alternate");
  expect((await sessionOf(bridge, "ben")).steps).toEqual(steps);
});

test("a learner in a study is compared from their own arm's state, tests included", async () => {
  const bridge = await startPinned();
  await bridge.admin("POST", "/v1/studies", { arms: ["default", "epsilon"], preTest: true, questions: 3 });
  const learners = ["ana", "ben", "cleo"];
  await Promise.all(learners.map((id) => player(bridge.send, id).play(25)));
  for (const learner of learners) {
    const { id, steps } = await sessionOf(bridge, learner);
    const again = await bridge.admin(
      "GET",
      `/v1/sessions/${id}/alternatives?version=${steps[0].decisions[0].policyVersion}`,
    );
    expect(again.steps.map(outline)).toEqual(steps.map(outline));
  }
});

test("a later comparison starts from a waypoint and is still exact", async () => {
  const bridge = await startPinned();
  const {
    transports: { gateway },
    access: { keys },
    core: { log, policies },
  } = bridge.services;
  const send = (event) => gateway.submit(keys.callerOf(WORLD_KEY), event, "http");
  await Promise.all(Array.from({ length: 260 }, (_, index) => player(send, `early${index}`).play(20)));
  await Promise.all(["ana", "ben"].map((id) => player(send, id).play(20)));

  const starts = [];
  const rewinder = new Rewinder(
    { lastSeq: () => log.lastSeq(), entries: (stretch) => starts.push(stretch.first - 1) && log.entries(stretch) },
    builtInCode(),
  );
  for (const learner of ["ana", "ben", "early259"]) {
    const { steps } = await sessionOf(bridge, learner);
    const again = rewinder.compare({ classId: "main", positions: steps.map(({ seq }) => seq), other: policies.get(1) });
    expect(again.map(outline)).toEqual(steps.map(outline));
  }
  expect(starts).toEqual([0, 5000, 0]);
});

test("a session or version that is unknown, or of another class, is refused", async () => {
  const bridge = await startBridge();
  await player(bridge.send, "ana").play(2);
  const { id } = await sessionOf(bridge, "ana");
  const { policyVersion } = await bridge.admin("POST", "/v1/classes", { id: "other" });
  const codeOf = async (session, version) =>
    (await bridge.admin("GET", `/v1/sessions/${session}/alternatives?version=${version}`)).error.code;
  expect([await codeOf(999, 1), await codeOf(id, 999), await codeOf(id, policyVersion)]).toEqual([
    "not_found",
    "not_found",
    "conflict",
  ]);
});

test("a decision comes with what the learner saw, until they are erased", async () => {
  const { send, admin } = await startBridge();
  const { commands } = await player(send, "ana").touch("lamp");
  const [decision] = (await admin("GET", "/v1/decisions")).decisions;
  const show = (id) => admin("GET", `/v1/insights/decisions/${id}`);
  expect(await show(decision.id)).toMatchObject({ decision, step: { event: { object: "lamp" }, commands } });
  await admin("POST", "/v1/learners/forget", { learner: "ana" });
  // The first row of the log opens the class, and is no event.
  for (const id of [decision.id, 10, 99_999]) expect((await show(id)).error.code).toBe("not_found");
});
