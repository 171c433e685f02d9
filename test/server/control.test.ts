import { expect, test } from "vitest";
import { player } from "../words.ts";
import { startBridge, tutorbridge } from "./harness.ts";

const textsOf = (reply) => reply.commands.map(({ text }) => text);

test("an object that matches nothing is flagged, and the teacher can bind it", async () => {
  const bridge = await startBridge();
  const learner = player(bridge.send, "one");
  await learner.touch("Old trunk");
  await learner.touch("salon");
  const { objects, itemsWithoutObject } = await bridge.admin("GET", "/v1/objects");
  expect(objects).toMatchObject([{ object: "Old trunk", match: "nothing" }, { match: "topic" }]);
  expect(itemsWithoutObject.map(({ id }) => id)).toEqual(["bed", "mirror", "wardrobe", "pillow"]);

  await bridge.admin("PUT", "/v1/objects/binding", { object: "old TRUNK", serves: { item: "wardrobe" } });
  expect((await learner.touch("Old trunk")).commands.at(-1).item).toBe("wardrobe");
});

test("a message is pushed to a socket once, and waits for the next reply elsewhere", async () => {
  const bridge = await startBridge();
  const socket = await bridge.connect();
  const [connected, polling] = [player(socket.send, "one"), player(bridge.send, "two")];
  for (const learner of [connected, polling]) await learner.touch("lamp");

  const pushed = socket.receive();
  await bridge.admin("POST", "/v1/messages", { text: "Five minutes left" });
  expect(await pushed).toMatchObject({
    type: "push",
    learner: "one",
    commands: [{ text: "From your teacher: Five minutes left" }],
  });
  expect(textsOf(await connected.respond()).join()).not.toContain("Five minutes");
  expect(textsOf(await polling.respond())[0]).toContain("Five minutes");

  await bridge.admin("POST", "/v1/messages", { text: "Well done", learner: "two" });
  expect((await connected.act({ type: "poll" })).commands).toEqual([]);
  expect(textsOf(await polling.act({ type: "poll" }))).toEqual(["From your teacher: Well done"]);
});

test("an answer that the teacher accepts is right from then on", async () => {
  const bridge = await startBridge();
  await bridge.admin("POST", "/v1/course/accepted", { item: "lamp", answer: "une loupiote" });
  const learner = player(bridge.send, "one");
  await learner.reachQuiz("lamp");
  expect((await learner.answer("Une loupiote")).commands[0].correct).toBe(true);
});

test("classes keep their own course and learners, reached by key or by join code", async () => {
  const bridge = await startBridge();
  await bridge.admin("POST", "/v1/classes", { id: "german", joinCode: "Berlin" });
  await bridge.admin("PUT", "/v1/course?class=german", "term,meaning\ndie Lampe,lamp\ndas Bett,bed\n");
  const { secret } = await bridge.admin("POST", "/v1/keys", { name: "second region", class: "german" });

  const byKey = player((event) => bridge.send(event, secret), "one");
  expect((await byKey.touch("lamp")).commands).toMatchObject([{ type: "done", needs: "code" }]);
  expect((await byKey.act({ type: "join", code: "Paris" })).error.code).toBe("wrong_code");
  const byCode = player(bridge.send, "two");
  for (const learner of [byKey, byCode]) {
    await learner.act({ type: "join", code: " berlin " });
    await learner.reachQuiz("lamp");
    expect((await learner.answer("?")).commands[0].text).toContain("die Lampe");
  }
  await player(bridge.send, "three").touch("lamp");
  const idsIn = async (id) => (await bridge.admin("GET", `/v1/learners?class=${id}`)).learners.map(({ id }) => id);
  expect([await idsIn("german"), await idsIn("main")]).toEqual([["one", "two"], ["three"]]);
});

test("a faulty upload changes nothing, and a good one outlives a restart", async () => {
  const bridge = await startBridge();
  expect((await bridge.admin("PUT", "/v1/course", "\n\n")).error.code).toBe("bad_course");
  expect((await bridge.admin("GET", "/v1/course")).version).toBe(1);
  await bridge.admin("PUT", "/v1/course", "term,meaning\ndie Lampe,lamp\n");
  const restarted = await bridge.restart({ course: undefined });
  expect((await restarted.admin("GET", "/v1/course")).course.items).toMatchObject([{ answers: ["die Lampe"] }]);
});

test("every intervention is logged, so that replay stays exact", async () => {
  const bridge = await startBridge();
  const learner = player((await bridge.connect()).send, "one");
  for (const [method, path, body] of [
    ["PATCH", "/v1/classes/main", { paused: true }],
    ["PATCH", "/v1/classes/main", { paused: false }],
    ["POST", "/v1/test", { questions: 20 }],
    ["DELETE", "/v1/test"],
    ["PUT", "/v1/objects/binding", { object: "trunk", serves: { topic: "salon" } }],
    ["POST", "/v1/course/accepted", { item: "lamp", answer: "no idea" }],
    ["PUT", "/v1/policies/shadow", { version: 1 }],
  ]) {
    expect(await bridge.admin(method, path, body)).not.toHaveProperty("error");
    await learner.touch("trunk");
    await learner.play(5, "trunk");
  }
  const { stdout } = await tutorbridge(["replay", "--data", bridge.folder, "--json"]);
  // The result of the test was pushed, which is an event too.
  expect(JSON.parse(stdout)).toMatchObject({ events: 43, mismatches: 0 });
});
