import { existsSync, readdirSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { Admin } from "../../../server/cli/admin-client.ts";
import { CHANNELS } from "../../../server/cli/simulate/channels.ts";
import { playClass } from "../../../server/cli/simulate/run.ts";
import { withVenue } from "../../../server/cli/simulate/venue.ts";
import { LIMITS } from "../../../server/support/limits.ts";
import { courseOf } from "../../words.ts";
import { download, parseLines, replayOf } from "../export/class.ts";
import { ADMIN_TOKEN, spawnBridge, startBridge, temporaryFolder, tutorbridge } from "../harness.ts";

const TRANSPORTS = Object.keys(CHANNELS);

function simulate(bridge, { transport = "ws", ...options } = {}) {
  const plan = { learners: 4, events: 30, seed: 1, signal: new AbortController().signal, onEvent() {}, ...options };
  return withVenue(Admin.at(bridge.url, ADMIN_TOKEN), plan, async (venue) => ({
    class: venue.classId,
    ...(await playClass(CHANNELS[transport](bridge.url, venue.secret), venue, plan)),
  }));
}

async function eventsByClass(bridge) {
  return Object.fromEntries((await bridge.admin("GET", "/v1/classes")).classes.map(({ id, events }) => [id, events]));
}

test.each(TRANSPORTS)(
  "a class plays over %s in a class of its own, and its totals are the server's",
  async (transport) => {
    const bridge = await startBridge();
    const totals = await simulate(bridge, { transport });
    const { learners } = await bridge.admin("GET", "/v1/learners?class=simulated");
    const total = (field) => learners.reduce((sum, learner) => sum + learner[field], 0);
    expect(totals).toMatchObject({ learners: 4, events: 120, answers: total("answers"), correct: total("correct") });
    expect(totals.correct).toBeGreaterThan(0);
    expect(totals.correct).toBeLessThan(totals.answers);
    expect(await eventsByClass(bridge)).toEqual({ main: 0, simulated: 120 });
    expect(new Set(parseLines(await download(bridge, "events")).map((event) => event.transport))).toEqual(
      new Set([transport]),
    );
    expect((await bridge.admin("GET", "/v1/keys")).keys.map(({ name }) => name)).toEqual(["default"]);
    expect((await replayOf(await download(bridge, "log?identified=true"))).mismatches).toBe(0);
  },
);

test.each(TRANSPORTS)(
  "over %s, a class waits out the rate limit and a restart, and loses no event",
  async (transport) => {
    const bridge = await startBridge({ rateLimit: true });
    const { tally } = bridge.services.transports.gateway;
    const plan = { transport, learners: 1, events: LIMITS.learnerEvents.burst * 2 - 10 };
    const playing = simulate(bridge, plan);
    await vi.waitFor(() => expect(tally[transport].refused).toBeGreaterThan(1), 60_000);
    const next = await bridge.restart();
    await playing;
    expect((await eventsByClass(next)).simulated).toBe(plan.events);
  },
);

test("a real class is played in only when it is named, whatever it is called and whatever it requires", async () => {
  const bridge = await startBridge();
  await bridge.admin("POST", "/v1/classes", { id: "simulated", joinCode: "sesame" });
  await bridge.admin("PATCH", "/v1/classes/simulated", { consentRequired: true });
  await simulate(bridge);
  expect(await eventsByClass(bridge)).toEqual({ main: 0, simulated: 0, "simulated-2": 120 });
  expect((await simulate(bridge, { class: "simulated" })).answers).toBeGreaterThan(0);
  expect((await bridge.admin("GET", "/v1/learners?class=simulated")).total).toBe(4);
});

test("runs add new learners to one class until the course changes", async () => {
  const first = await startBridge();
  await simulate(first);
  await simulate(first);
  const { learners } = await first.admin("GET", "/v1/learners?class=simulated");
  expect(new Set(learners.map(({ name }) => name)).size).toBe(8);
  const bridge = await first.restart({ course: courseOf([["un four", "oven", "cuisine"]]) });
  expect((await simulate(bridge)).class).toBe("simulated-2");
});

test("a seed fixes what a learner does", async () => {
  async function answersWith(seed) {
    const bridge = await startBridge({ clock: () => 1e12 });
    await simulate(bridge, { learners: 1, events: 60, seed });
    return parseLines(await download(bridge, "events")).map(({ text, object }) => text ?? object);
  }
  const answers = await answersWith(5);
  expect(await answersWith(5)).toEqual(answers);
  expect(await answersWith(6)).not.toEqual(answers);
});

test("an interrupted run stops and leaves no key behind", async () => {
  const bridge = await startBridge();
  const interruption = new AbortController();
  const plan = { events: 1e6, signal: interruption.signal, onEvent: () => interruption.abort() };
  await expect(simulate(bridge, plan)).rejects.toThrow("interrupted");
  expect((await bridge.admin("GET", "/v1/keys")).keys).toHaveLength(1);
});

test("the command finds the server by its folder or its address, and says when there is none", async () => {
  const bridge = await startBridge();
  const run = (...where) => tutorbridge(["simulate", "--learners", "2", "--events", "5", "--json", ...where]);
  for (const where of [
    ["--data", bridge.folder],
    ["--url", bridge.url],
  ]) {
    const { stdout, stderr } = await run(...where);
    expect(JSON.parse(stdout)).toMatchObject({ class: "simulated", events: 10 });
    expect(stderr).toContain("10/10");
  }
  await bridge.stop();
  expect(await run("--data", bridge.folder)).toMatchObject({ status: 1, stderr: expect.stringContaining("No server") });
});

test("serve --demo has a class with a past and a present, on data that is gone afterwards", async () => {
  const [data, scratch] = [`${temporaryFolder()}/data`, temporaryFolder()];
  const demo = await spawnBridge(data, ["--demo"], { TMPDIR: scratch, TUTORBRIDGE_RATE_LIMIT: "" });
  const demoFolders = () => readdirSync(scratch).filter((name) => name.startsWith("tutorbridge"));
  await vi.waitFor(
    async () => {
      const { sessions } = await demo.admin("GET", "/v1/sessions");
      const daysAgo = sessions.map(({ startedAt }) => Math.round((Date.now() - startedAt) / 86_400_000));
      expect([...new Set(daysAgo)]).toEqual([0, 1, 3, 6]);
    },
    { timeout: 100_000, interval: 300 },
  );
  expect(demoFolders()).toHaveLength(1);
  expect(await demo.kill("SIGINT")).toBe(0);
  expect([demoFolders(), existsSync(data)]).toEqual([[], false]);
  expect(demo.output.stderr).not.toContain('"level":50');
});
