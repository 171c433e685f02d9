import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { replySchema } from "../../src/protocol/commands.ts";
import { player, rightAnswer } from "../words.ts";
import { ADMIN_TOKEN, startBridge, tutorbridge, WORLD_KEY } from "./harness.ts";

const TRANSPORTS = {
  HTTP: async (bridge) => bridge.send,
  WebSocket: async (bridge) => (await bridge.connect()).send,
};
const touch = { id: "e1", type: "touch", learner: "one", object: "lamp" };

describe.each(Object.entries(TRANSPORTS))("over %s", (_name, open) => {
  test("a touch leads to a question, and its answer to feedback", async () => {
    const learner = player(await open(await startBridge()), "one");
    const quiz = await learner.reachQuiz("LAMP");
    expect(quiz).toMatchObject({ type: "quiz", item: "lamp" });
    const reply = await learner.answer(`  ${rightAnswer(quiz).toUpperCase()} `);
    expect(reply.commands[0]).toMatchObject({ type: "feedback", item: "lamp", correct: true, verdict: "right" });
  });

  test("every reply fits the protocol and ends with a lesson, a question or done", async () => {
    const learner = player(await open(await startBridge()), "one");
    for (const reply of [...(await learner.play(40, "lamp")), ...(await learner.play(80, "nothing like it"))]) {
      expect(replySchema.parse(reply)).toEqual(reply);
      expect(["teach", "quiz", "done"]).toContain(reply.commands.at(-1).type);
    }
  });

  test("a resent event gets its first reply and counts once, even after a restart", async () => {
    const bridge = await startBridge();
    const send = await open(bridge);
    const first = await send(touch);
    await player(send, "one").play(99);
    expect(await send(touch)).toEqual(first);
    const restarted = await bridge.restart();
    expect(await (await open(restarted))({ ...touch, object: "bed" })).toEqual(first);
    expect((await restarted.admin("GET", "/v1/classes")).classes[0].events).toBe(100);
  });

  test.each([
    [{ ...touch, learner: undefined }, "learner"],
    [{ ...touch, object: 7 }, "object"],
    [{ ...touch, type: "poke" }, "type"],
    [{ ...touch, id: "" }, "id"],
    [{ ...touch, name: "\ud83d" }, "name"],
    [{ ...touch, type: "answer", command: "1-1" }, "text"],
    ["{not json", "JSON"],
    ["null", "object"],
  ])("the malformed event %j is refused by naming %s, and stores nothing", async (event, field) => {
    const bridge = await startBridge();
    const before = bridge.services.core.log.lastSeq();
    expect((await (await open(bridge))(event)).error.message).toContain(field);
    expect(bridge.services.core.log.lastSeq()).toBe(before);
    expect((await bridge.admin("GET", "/v1/learners")).total).toBe(0);
  });
});

test("the same event twice in one commit counts once", async () => {
  const bridge = await startBridge();
  const [first, second] = await Promise.all([bridge.send(touch), bridge.send(touch)]);
  expect(second).toEqual(first);
  expect((await bridge.admin("GET", "/v1/classes")).classes[0].events).toBe(1);
});

test("two learners may use the same event id", async () => {
  const bridge = await startBridge();
  await bridge.send(touch);
  expect((await bridge.send({ ...touch, learner: "two", object: "bed" })).commands.at(-1).item).toBe("bed");
});

test("commits are synchronous, in a write-ahead log", async () => {
  const client = (await startBridge()).services.core.database.$client;
  expect(client.pragma("synchronous", { simple: true })).toBe(2);
  expect(client.pragma("journal_mode", { simple: true })).toBe("wal");
});

test("events need the world key, and monitoring the admin token", async () => {
  const bridge = await startBridge();
  for (const key of ["", "wrong", ADMIN_TOKEN]) expect((await bridge.post(touch, key)).status).toBe(401);
  expect((await bridge.call("GET", "/v1/decisions", WORLD_KEY)).status).toBe(401);
  expect((await bridge.call("GET", "/healthz", "")).status).toBe(200);
  await expect(bridge.connect({ Authorization: "Bearer wrong" })).rejects.toThrow("401");
});

test("a socket without the header authenticates in its first message", async () => {
  const bridge = await startBridge();
  const browser = await bridge.connect({});
  expect(await browser.send({ type: "auth", token: WORLD_KEY })).toEqual({ type: "ready" });
  expect((await browser.send(touch)).commands.at(-1).item).toBe("lamp");

  const stranger = await bridge.connect({});
  const closed = once(stranger.socket, "close");
  expect((await stranger.send(touch)).error.code).toBe("unauthorized");
  expect((await closed)[0]).toBe(4401);
});

test("after a restart a learner carries on where they were, and the log replays", async () => {
  const bridge = await startBridge();
  const learner = player(bridge.send, "one");
  await learner.play(30);
  const quiz = await learner.reachQuiz("lamp");
  await learner.act({ type: "leave" });

  learner.send = (await bridge.restart()).send;
  expect((await learner.touch("lamp")).commands).toEqual([quiz]);
  expect((await learner.respond()).commands[0].correct).toBe(true);
  await learner.play(30);
  const { stdout } = await tutorbridge(["replay", "--data", bridge.folder, "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({ mismatches: 0, decisions: expect.toSatisfy((count) => count > 60) });
});
