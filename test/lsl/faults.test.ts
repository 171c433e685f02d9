import { describe, expect, test } from "vitest";
import { WORLD_KEY } from "../server/harness.ts";
import { openClassroom, questionCourse } from "./classroom.ts";
import { isTyped, reachQuestion } from "./dialogs.ts";
import { OPENSIMULATOR, PLATFORMS } from "./world/platforms.ts";

async function atQuestion(platform, question = { prompt: "Type it" }, isWanted = isTyped) {
  const room = await openClassroom(platform, { course: questionCourse(question) });
  const station = await room.rez({ name: "station 0" });
  const learner = room.region.arrive();
  await reachQuestion(learner, station, isWanted);
  const typed = (text) => room.events("answer").filter((event) => event.typed === text);
  return { room, region: room.region, station, learner, typed };
}

const FAULTS = {
  "a lost reply": async (send) => void (await send()),
  "a dropped connection": async (send) => (await send()) && { status: 499, body: "" },
  "a cut reply": async (send) => ({ status: 200, body: (await send()).body.slice(0, -9) }),
  "a proxy's 503": () => ({ status: 503, body: "Service unavailable" }),
};

describe.each(PLATFORMS)("on $name", (platform) => {
  test("an answer given in ten minutes of outage is kept, and counts once", async () => {
    const { room, region, station, learner, typed } = await atQuestion(platform);
    await room.bridge.stop();
    const [requests, dialogs] = [region.requests.length, learner.dialogs.length];
    learner.respond("oui");
    await region.run(300);
    const latecomer = region.arrive();
    latecomer.touch(station);
    await region.run(300);
    expect(region.requests.length - requests).toBeLessThan(25);
    for (const { chat } of [learner, latecomer]) expect(chat).toEqual([expect.stringContaining("your answer is kept")]);
    expect(region.teacher.chat.slice(1)).toEqual([expect.stringContaining("Is the server running")]);
    await room.restart();
    await region.run(65);
    expect(typed("oui")).toMatchObject([{ mark: { correct: true } }]);
    expect([learner.dialogs.length - dialogs, latecomer.dialogs.length]).toEqual([1, 1]);
  });

  test.each(Object.keys(FAULTS))(
    "after %s, six times over, the answer counts once and is shown once",
    async (fault) => {
      const { region, learner, typed } = await atQuestion(platform);
      let faults = 6;
      region.network = (send) => (faults-- > 0 ? FAULTS[fault](send) : send());
      const dialogs = learner.dialogs.length;
      learner.respond("oui");
      await region.run(600);
      expect(faults).toBe(-1);
      expect(typed("oui")).toHaveLength(1);
      expect(learner.dialogs.slice(dialogs)).toMatchObject([{ text: expect.stringContaining("Points:") }]);
    },
  );

  test("a region that restarts with a request in flight sends it again", async () => {
    const { region, station, learner, typed } = await atQuestion(platform);
    learner.respond("oui");
    await region.until(() => typed("oui").length === 1);
    station.restartRegion();
    await region.until(() => learner.dialog.text.includes("Points:"), 3);
    expect(typed("oui")).toHaveLength(1);
  });

  test("an object with an accent in its name works, and keeps its name", async () => {
    const room = await openClassroom(platform);
    const sofa = await room.rez({ name: "Canapé en cœur", description: "sofa" });
    expect(await room.region.arrive().use(sofa)).toMatchObject({ title: "Canapé en cœur" });
    expect(room.events("touch")).toMatchObject([{ object: "sofa" }]);
  });
});

test("a response that never comes is given up for lost", async () => {
  const { region, station, learner, typed } = await atQuestion(OPENSIMULATOR);
  learner.respond("oui");
  await region.until(() => typed("oui").length === 1);
  station.life++;
  await region.until(() => learner.dialog.text.includes("Points:"), 100);
});

test("pages and lettered choices outlive a restart of the server", async () => {
  const choices = ["non ".repeat(100).trim(), "oui", "peut-être ".repeat(20).trim()];
  const isLastPage = ({ buttons }) => buttons?.includes("C");
  const { room, learner, typed } = await atQuestion(OPENSIMULATOR, { prompt: "Pick", choices }, isLastPage);
  await room.restart();
  expect((await learner.use("Back")).text).toContain("A. non non");
  await learner.use("More");
  await room.restart();
  await learner.use("B");
  expect(typed("oui")).toMatchObject([{ mark: { correct: true } }]);
});

test("an answer that the server cannot store is sent until it can", async () => {
  const { room, region, learner, typed } = await atQuestion(OPENSIMULATOR);
  room.bridge.services.core.database.$client.pragma("query_only = on");
  learner.respond("oui");
  await region.run(30);
  expect(learner.chat).toEqual([expect.stringContaining("your answer is kept")]);
  room.bridge.services.core.database.$client.pragma("query_only = off");
  await region.run(60);
  expect(typed("oui")).toHaveLength(1);
});

test("the key never travels, a request cannot be altered, and a captured one goes stale", async () => {
  const { room, region, learner, typed } = await atQuestion(OPENSIMULATOR);
  const { network } = region;
  region.network = () => ({ status: 499, body: "" });
  learner.respond("oui");
  await region.run(400);
  const captured = region.requests.find(({ body }) => body.endsWith("oui")).body;
  const send = async (body) => (await fetch(`${room.bridge.url}/lsl`, { method: "POST", body })).text();
  expect(await send(captured.replace(/oui$/, "non"))).toContain("error|unauthorized");
  expect(await send(captured)).toContain("error|wrong_time");
  expect([...typed("oui"), ...typed("non")]).toEqual([]);
  region.network = network;
  await region.run(65);
  expect(typed("oui")).toHaveLength(1);
  expect(region.requests.map(({ body }) => body).join()).not.toContain(WORLD_KEY);
});

test("a simulator whose clock is a day out still teaches", async () => {
  const room = await openClassroom(OPENSIMULATOR, { clock: () => Date.now() - 86_400_000 });
  await room.region.arrive().use(await room.rez({ name: "lamp" }));
  expect(room.events("touch")).toHaveLength(1);
});
