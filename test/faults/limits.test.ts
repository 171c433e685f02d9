import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "../../server/support/limits.ts";
import { encodeEvent, encodeRequest } from "../../server/transports/lsl/client.ts";
import { PROTOCOL_LIMITS } from "../../src/protocol/limits.ts";
import { ADMIN_TOKEN, startBridge, WORLD_KEY } from "../server/harness.ts";
import { player } from "../words.ts";
import { expectExactReplay, sendOverLsl, transportsOf } from "./evidence.ts";
import { lowerLimits } from "./lower-limits.ts";

const touch = { id: "e1", type: "touch", learner: "one", object: "lamp" };
const PATIENCE = { interval: 5, timeout: 30_000 };

async function rawConnection({ address }) {
  const socket = connect(address.port, address.host).on("error", () => undefined);
  onTestFinished(() => socket.destroy());
  await once(socket, "connect");
  return socket;
}

const closing = (socket) => new Promise((resolve) => socket.once("close", resolve));

/** Sends part of a body and never its end, so an answer shows that the server did not wait for the rest. */
async function sendUnending(bridge, path, token, headers, bytes) {
  const outgoing = request(bridge.url + path, {
    method: "POST",
    headers: { Authorization: `Bearer ${token}`, ...headers },
  });
  onTestFinished(() => outgoing.destroy());
  outgoing.on("error", () => undefined).write(Buffer.alloc(bytes, " "));
  const [response] = await once(outgoing, "response");
  return { status: response.statusCode, body: await text(response) };
}

test.each([
  ["/v1/events", WORLD_KEY, 413],
  ["/v1/messages", ADMIN_TOKEN, 413],
  ["/lsl", "", 200],
])("a body over the limit of %s is refused before its end, declared or chunked", async (path, token, status) => {
  const bridge = await startBridge();
  const refusal = { status, body: expect.stringMatching(/too_large.*limit of \d+ bytes/) };
  expect(await sendUnending(bridge, path, token, { "Content-Length": 2 ** 33 }, 10)).toEqual(refusal);
  expect(await sendUnending(bridge, path, token, {}, 70_000)).toEqual(refusal);
});

test("a client that sends a whole oversized body still gets to read the refusal", async () => {
  const bridge = await startBridge();
  for (let attempt = 0; attempt < 10; attempt++)
    expect((await bridge.post({ ...touch, padding: "x".repeat(5_000_000) })).status).toBe(413);
});

test("a body sent a byte at a time is refused before its pieces can fill the memory", async () => {
  const socket = await rawConnection(await startBridge());
  socket.write(
    `POST /lsl HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n${"1\r\nx\r\n".repeat(LIMITS.bodyPieces + 1)}`,
  );
  expect(await text(socket)).toContain("pieces");
});

test("an event that comes with an offer of HTTP/2 is answered like any other", async () => {
  const bridge = await startBridge();
  const headers = { Authorization: `Bearer ${WORLD_KEY}`, Connection: "Upgrade", Upgrade: "h2c" };
  for (const id of ["e1", "e2"]) {
    const outgoing = request(`${bridge.url}/v1/events`, { method: "POST", headers });
    outgoing.flushHeaders();
    const [response] = await once(outgoing.end(JSON.stringify({ ...touch, id })), "response");
    expect(JSON.parse(await text(response))).toMatchObject({ id, commands: expect.any(Array) });
  }
});

test("a message over the limit closes its own socket with 1009, and no other", async () => {
  const bridge = await startBridge();
  const [large, other] = [await bridge.connect(), await bridge.connect()];
  const padded = (bytes) => JSON.stringify(touch).padEnd(bytes);
  expect(await large.send(padded(PROTOCOL_LIMITS.eventBytes))).toHaveProperty("commands");
  large.socket.send(padded(PROTOCOL_LIMITS.eventBytes + 1));
  expect(await closing(large.socket)).toBe(1009);
  expect(await other.send(touch)).toHaveProperty("commands");
});

test("deep nesting is refused by name, in events and in a teacher's upload", async () => {
  const bridge = await startBridge();
  const nested = (levels) => "[".repeat(levels) + "]".repeat(levels);
  const withExtra = (levels) => `${JSON.stringify(touch).slice(0, -1)},"extra":${nested(levels)}}`;
  expect((await bridge.post(withExtra(LIMITS.nesting - 1))).status).toBe(200);
  expect((await bridge.send(withExtra(LIMITS.nesting))).error.message).toContain("nested");
  expect((await bridge.admin("POST", "/v1/policies", `{"evidence":${nested(500_000)}}`)).error.message).toContain(
    "nested",
  );
});

test.each([
  ["id", PROTOCOL_LIMITS.nameCharacters],
  ["learner", PROTOCOL_LIMITS.nameCharacters],
  ["name", PROTOCOL_LIMITS.nameCharacters],
  ["object", PROTOCOL_LIMITS.objectCharacters],
  ["text", PROTOCOL_LIMITS.answerCharacters],
])("%s takes %i characters, and one more is refused by name", async (field, limit) => {
  const bridge = await startBridge();
  const answer = { ...touch, type: "answer", command: "1-1", text: "" };
  for (const send of await transportsOf(bridge)) {
    expect(await send({ ...answer, [field]: "é".repeat(limit) })).toHaveProperty("commands");
    expect((await send({ ...answer, [field]: "é".repeat(limit + 1) })).error.message).toMatch(`${field}: `);
  }
});

test("names that mean something to JavaScript, SQL or the wire are plain text, across a restart", async () => {
  const names = [
    "__proto__",
    "constructor",
    "toString",
    "'; DROP TABLE log; --",
    "a\0b",
    "a\0c",
    "007",
    "7",
    "a|b%0A\n",
    "😀",
  ];
  const bridge = await startBridge();
  const eventOf = (name) => ({ id: name, type: "touch", learner: name, name, object: name });
  const replies = [];
  for (const name of names) replies.push(await bridge.send(eventOf(name)));
  for (const name of names) await player(bridge.send, name).play(6, name);
  await bridge.send(`{"__proto__": {"polluted": true}, "id": "e1", "type": "guide", "learner": "7"}`);
  expect({}.polluted).toBeUndefined();

  const restarted = await bridge.restart();
  for (const [index, name] of names.entries())
    expect(await sendOverLsl(restarted.url, eventOf(name))).toEqual(replies[index]);
  expect((await restarted.admin("GET", "/v1/learners")).learners.map(({ id }) => id)).toEqual(names);
  expectExactReplay(bridge.folder);
});

test("a connection over the limit is told so, those within it are served, and there is room once one closes", async () => {
  lowerLimits({ connections: 2 });
  const bridge = await startBridge();
  const [first, second] = [await bridge.connect(), await bridge.connect()];
  expect(await bridge.post(touch)).toMatchObject({ status: 429, body: { error: { code: "rate_limited" } } });
  expect((await sendOverLsl(bridge.url, touch)).error.message).toContain("too many connections");
  await expect(bridge.connect()).rejects.toThrow("429");
  expect(await first.send(touch)).toHaveProperty("commands");
  second.socket.terminate();
  await vi.waitUntil(async () => (await bridge.post(touch)).status === 200, PATIENCE);
});

test("a connection that says nothing, stops halfway or never authenticates is closed", async () => {
  lowerLimits({ greetingMs: 100, requestMs: 200 });
  const bridge = await startBridge();
  const [silent, halfway, stranger] = [
    await rawConnection(bridge),
    await rawConnection(bridge),
    await bridge.connect({}),
  ];
  halfway.write("POST /lsl HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n");
  const [code] = await Promise.all([stranger.socket, silent.resume(), halfway.resume()].map(closing));
  expect(code).toBe(4401);
});

test("a flooding learner is refused event by event, and a classmate on the same key and socket is served", async () => {
  const bridge = await startBridge({ rateLimit: true });
  const [, send] = await transportsOf(bridge);
  const flood = Array.from({ length: 3000 }, (_, index) => send({ ...touch, id: `flood-${index}` }));
  expect(await send({ ...touch, learner: "classmate" })).toHaveProperty("commands");
  const codes = (await Promise.all(flood)).map(({ error }) => error?.code);
  expect(codes.indexOf("rate_limited")).toBeGreaterThanOrEqual(LIMITS.learnerEvents.burst);
  expect(codes.filter((code) => code === "rate_limited").length).toBeGreaterThan(2500);
  expect(bridge.services.core.journal.classroom("main").live.events).toBe(codes.filter((code) => !code).length + 1);
});

test("a key that floods under many learners' ids is refused, and another key is served", async () => {
  lowerLimits({ keyEvents: { burst: 5, perSecond: 0.001 } });
  const bridge = await startBridge({ rateLimit: true });
  const { secret } = await bridge.admin("POST", "/v1/keys", { name: "other" });
  const statuses = [];
  for (const learner of "abcdefg") statuses.push((await bridge.post({ ...touch, learner })).status);
  expect(statuses).toEqual([200, 200, 200, 200, 200, 429, 429]);
  expect((await bridge.post(touch, secret)).status).toBe(200);
});

test("a flood of garbage on one socket does not get ahead of an event on another", async () => {
  const bridge = await startBridge();
  const [flooder, other] = [await bridge.connect(), await bridge.connect()];
  for (let sent = 0; sent < 20_000; sent++) flooder.socket.send("x");
  await flooder.receive();
  expect(await other.send(touch)).toHaveProperty("commands");
  expect(bridge.services.transports.gateway.tally.ws.refused).toBeLessThan(10_000);
  flooder.socket.terminate();
});

test("a socket that does not read its replies is closed", async () => {
  const bridge = await startBridge();
  const { socket } = await bridge.connect();
  socket.on("error", () => undefined).pause();
  const echoed = JSON.stringify({ id: "x".repeat(16_000) });
  await vi.waitUntil(() => {
    for (let sent = 0; sent < 100; sent++) socket.send(echoed, () => undefined);
    return bridge.services.transports.sockets.count === 0;
  }, PATIENCE);
  expect(await bridge.send(touch)).toHaveProperty("commands");
});

test("pings are answered, but not piled up for a client that does not read", async () => {
  const { socket, send } = await (await startBridge()).connect();
  const pings = 120_000;
  let pongs = 0;
  socket.on("pong", () => pongs++).pause();
  for (let sent = 1; sent < pings; sent++) socket.ping("x".repeat(125));
  await new Promise((resolve) => socket.ping("last", undefined, resolve));
  socket.resume();
  await send(touch);
  expect(pongs).toBeGreaterThan(0);
  expect(pongs).toBeLessThan(pings);
});

test("an HTTP pipeline is answered in order, and closed when it grows past the limit", async () => {
  const bridge = await startBridge();
  const requestOf = (id, key) => {
    const body = JSON.stringify({ ...touch, id });
    return `POST /v1/events HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${key}\r\nContent-Length: ${body.length}\r\n\r\n${body}`;
  };
  const socket = await rawConnection(bridge);
  let received = "";
  socket.on("data", (chunk) => (received += chunk));
  socket.write(["p1", "p2", "p3"].map((id) => requestOf(id, WORLD_KEY)).join(""));
  await vi.waitUntil(() => /"p1".*"p2".*"p3"/s.test(received), PATIENCE);
  socket.write(requestOf("p4", "wrong").repeat(4 * LIMITS.eventsInFlight));
  await closing(socket);
  expect(received.split("unauthorized").length).toBeLessThan(LIMITS.eventsInFlight);
});

test("work beyond what may wait for a commit is refused at once", async () => {
  const {
    transports: { gateway },
    access: { keys },
  } = (await startBridge()).services;
  lowerLimits({ waitingWrites: 2 });
  const replies = await Promise.all(
    [..."abc"].map((id) => gateway.submit(keys.callerOf(WORLD_KEY), { ...touch, id }, "ws")),
  );
  expect(replies.map(({ error }) => error?.code)).toEqual([undefined, undefined, "storage_failed"]);
});

test("a stream of newcomers does not fill the memory, and those let go carry on where they were", async () => {
  lowerLimits({ learnersInMemory: 10, objects: 5 });
  const bridge = await startBridge();
  const early = player(bridge.send, "early");
  const quiz = await early.reachQuiz("lamp");
  for (let index = 0; index < 30; index++)
    await bridge.send({ ...touch, learner: `new-${index}`, object: `thing ${index}` });
  await vi.waitUntil(() => bridge.services.core.enrolments.people <= 10, PATIENCE);
  expect((await early.touch("lamp")).commands).toEqual([quiz]);
  expect((await bridge.admin("GET", "/v1/objects")).objects).toHaveLength(5);
  expectExactReplay(bridge.folder);
});

test("whatever goes wrong, a script gets a 200 in plain text", async () => {
  const bridge = await startBridge();
  const {
    transports: { gateway },
    core: { database },
  } = bridge.services;
  const ask = async (init, path = "/lsl") => {
    const response = await fetch(bridge.url + path, { method: "POST", redirect: "manual", ...init });
    expect([response.status, response.headers.get("content-type")]).toEqual([200, "text/plain; charset=utf-8"]);
    return response.text();
  };
  const body = encodeEvent(WORLD_KEY, touch);
  expect(await ask({ method: "GET" })).toContain("post_only");
  expect(await ask({}, "/lsl/")).toContain("malformed");
  expect(await ask({ body: Buffer.from([0xff, 0xfe, 0, 10]) })).toContain("malformed");
  expect(await ask({ body: "x".repeat(70_000) })).toContain("too_large");
  expect(await ask({ body: encodeEvent("wrong", touch) })).toContain("unauthorized");
  expect(await ask({ body: encodeRequest(WORLD_KEY, [["one", "event {"]]) })).toContain("bad_json");
  vi.spyOn(bridge.services.core.journal, "record").mockImplementationOnce(() => null.bug);
  expect(await ask({ body })).toContain("internal");
  database.$client.pragma("query_only = ON");
  expect(await ask({ body })).toContain("storage_failed");
  gateway.stop();
  expect(await ask({ body })).toContain("stopping");
});
