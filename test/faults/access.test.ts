import { once } from "node:events";
import { expect, test, vi } from "vitest";
import { learnerToken } from "../../server/access/links.ts";
import { sameSecret } from "../../server/access/secrets.ts";
import { ADMIN_ROUTES } from "../../server/api/admin/routes.ts";
import { LIMITS } from "../../server/support/limits.ts";
import { ADMIN_TOKEN, spawnBridge, startBridge, temporaryFolder, tutorbridge, WORLD_KEY } from "../server/harness.ts";
import { sendOverLsl, tracesIn } from "./evidence.ts";
import { lowerLimits } from "./lower-limits.ts";

const { timingSafeEqual } = vi.hoisted(() => ({ timingSafeEqual: vi.fn() }));
vi.mock("node:crypto", async (importOriginal) => {
  const crypto = await importOriginal();
  return { ...crypto, timingSafeEqual: timingSafeEqual.mockImplementation(crypto.timingSafeEqual) };
});

const touch = { id: "e1", type: "touch", learner: "one", object: "lamp" };
const bearer = (token) => ({ Authorization: `Bearer ${token}` });
const linkFor = async (bridge, learner) => (await bridge.admin("POST", "/v1/links", { learner })).token;

test("a revoked key stops at once on every transport, open sockets and links included, and other keys go on", async () => {
  const bridge = await startBridge();
  const key = await bridge.admin("POST", "/v1/keys", { name: "autumn" });
  const link = learnerToken(key, "one");
  const [byHeader, byMessage, other] = [
    await bridge.connect(bearer(key.secret)),
    await bridge.connect({}),
    await bridge.connect(),
  ];
  await byMessage.send({ type: "auth", token: link });
  expect(await byHeader.send(touch)).toHaveProperty("commands");
  const closed = [byHeader, byMessage].map(async ({ socket }) => (await once(socket, "close"))[0]);

  const { stdout } = await tutorbridge(["keys", "--revoke", "autumn", "--data", bridge.folder]);
  expect(stdout).toMatch(/autumn +any +revoked/);
  expect(await Promise.all(closed)).toEqual([4401, 4401]);
  expect((await bridge.post(touch, link)).status).toBe(401);
  expect((await sendOverLsl(bridge.url, touch, key.secret)).error.code).toBe("unauthorized");
  expect(await other.send(touch)).toHaveProperty("commands");
  expect((await (await bridge.restart()).post(touch, key.secret)).status).toBe(401);
});

test("an event that waits behind a revocation is refused", async () => {
  const {
    access: { keys },
    transports: { gateway },
  } = (await startBridge()).services;
  const caller = keys.callerOf(WORLD_KEY);
  const [, reply] = await Promise.all([keys.revoke("default"), gateway.submit(caller, touch, "ws")]);
  expect(reply.error.code).toBe("unauthorized");
});

test("a revoked default key stays revoked, though the environment still gives it", async () => {
  const bridge = await startBridge();
  await bridge.admin("DELETE", "/v1/keys/default");
  const restarted = await bridge.restart();
  expect((await restarted.post(touch)).status).toBe(401);
  expect(restarted.services.access.keys.usable()).toEqual([]);
});

test("no teacher's route opens to a world key, a link, no token, or the token in a query string", async () => {
  lowerLimits({ wrongSecretDelayMs: 0 });
  const bridge = await startBridge();
  const link = await linkFor(bridge, "one");
  for (const { method, path } of ADMIN_ROUTES) {
    const address = `${path.replace(/:\w+/g, "1")}?token=${ADMIN_TOKEN}&access_token=${ADMIN_TOKEN}`;
    for (const token of [WORLD_KEY, link, ""])
      expect((await bridge.call(method.toUpperCase(), address, token)).status, `${method} ${path}`).toBe(401);
  }
  expect((await bridge.call("POST", `/v1/events?key=${WORLD_KEY}&token=${WORLD_KEY}`, "", touch)).status).toBe(401);
});

test("the world key may not be the admin token", async () => {
  await expect(startBridge({ adminToken: WORLD_KEY })).rejects.toThrow("must differ");
});

test("a learner's link acts for that learner alone, and cannot be edited into another's", async () => {
  const bridge = await startBridge();
  await bridge.send({ ...touch, learner: "two" });
  const link = await linkFor(bridge, "one");
  const socket = await bridge.connect(bearer(link));
  expect(await socket.send(touch)).toHaveProperty("commands");
  // A resent id would otherwise be answered with the other learner's first reply.
  expect((await socket.send({ ...touch, learner: "two" })).error.code).toBe("forbidden");
  expect((await bridge.post({ ...touch, learner: "two" }, link)).status).toBe(403);
  const edited = link.replace(`.${btoa("one")}.`, `.${btoa("two")}.`);
  expect(edited).not.toBe(link);
  expect((await bridge.post({ ...touch, learner: "two" }, edited)).status).toBe(401);
});

test("a link can neither fill the list of objects nor enter another class", async () => {
  const bridge = await startBridge();
  await bridge.admin("POST", "/v1/classes", { id: "other", joinCode: "open sesame" });
  const link = await linkFor(bridge, "one");
  expect(await bridge.send({ ...touch, object: "made up" }, link)).toHaveProperty("commands");
  expect((await bridge.admin("GET", "/v1/objects")).objects).toEqual([]);
  const join = { id: "e2", type: "join", learner: "one", code: "open sesame" };
  expect((await bridge.send(join, link)).error.code).toBe("wrong_code");
});

test("a class's key cannot read the replies that a learner got in another class", async () => {
  const bridge = await startBridge();
  await bridge.admin("POST", "/v1/classes", { id: "other" });
  const { secret } = await bridge.admin("POST", "/v1/keys", { name: "other", class: "other" });
  await bridge.send(touch);
  expect((await bridge.send({ ...touch, object: "bed" }, secret)).commands.at(-1).item).toBe("bed");
});

test("join codes cannot be guessed at speed, and right ones cost nothing", async () => {
  const bridge = await startBridge();
  await bridge.admin("PATCH", "/v1/classes/main", { joinCode: "1234" });
  let count = 0;
  const join = (learner, code) => bridge.send({ id: `e${++count}`, type: "join", learner, code });
  for (let guess = 0; guess < LIMITS.wrongCodes.burst; guess++) await join("guesser", `000${guess}`);
  expect((await join("guesser", "1234")).error.code).toBe("too_many_codes");
  for (let again = 0; again <= LIMITS.wrongCodes.burst; again++)
    expect(await join("classmate", "1234")).toHaveProperty("commands");
});

test("tokens and signatures go through a constant-time comparison, whatever their length", async () => {
  const bridge = await startBridge();
  const link = await linkFor(bridge, "one");
  const attempts = [
    () => bridge.call("GET", "/v1/keys", "short"),
    () => bridge.post(touch, link.slice(0, -5)),
    () => sendOverLsl(bridge.url, touch),
  ];
  for (const attempt of attempts) {
    timingSafeEqual.mockClear();
    await attempt();
    expect(timingSafeEqual).toHaveBeenCalled();
  }
  expect([sameSecret("ab", "ab"), sameSecret("ab", "abc"), sameSecret("", "ab")]).toEqual([true, false, false]);
});

test("secrets, names and answers stay out of the server's output, and given secrets out of its files", async () => {
  const bridge = await spawnBridge(temporaryFolder(), [], { TUTORBRIDGE_LOG_LEVEL: "trace" });
  const { secret } = await bridge.admin("POST", "/v1/keys", { name: "autumn" });
  const { token, path } = await bridge.admin("POST", "/v1/links", { learner: "private-id" });
  expect(new URL(path, bridge.url).search).toBe("");
  const answer = { id: "e1", type: "answer", learner: "private-id", name: "Private Name", command: "1-1" };
  await bridge.send({ ...answer, text: "private answer" }, token);
  await bridge.send(`{"token": "${secret}", private`, secret);
  await bridge.call("GET", `/v1/sessions?token=${secret}`, "nearly-the-token");
  await bridge.admin("POST", "/v1/policies/train");
  await bridge.kill("SIGTERM");

  const output = bridge.output.stdout + bridge.output.stderr;
  expect(output).toContain('"level"');
  for (const text of [WORLD_KEY, ADMIN_TOKEN, secret, token, "nearly-the-token", "rivate"])
    expect(output).not.toContain(text);
  expect(tracesIn(bridge.folder, [WORLD_KEY, ADMIN_TOKEN, token])).toEqual([]);
});

test("a page on another origin can use neither the teacher's routes nor a socket, even with the secret", async () => {
  const bridge = await startBridge({ allowedOrigins: ["https://game.example"] });
  const ask = (Origin, method = "GET") =>
    fetch(`${bridge.url}/v1/keys`, { method, headers: { ...bearer(ADMIN_TOKEN), Origin } });
  for (const origin of ["https://other.example", "null", "http://127.0.0.1:1", "https://game.example"]) {
    for (const response of [await ask(origin), await ask(origin, "OPTIONS")]) {
      expect(response.status).toBe(403);
      expect(response.headers.get("access-control-allow-origin")).toBeNull();
    }
  }
  expect((await ask(bridge.url)).status).toBe(200);
  await expect(bridge.connect({ ...bearer(WORLD_KEY), Origin: "https://other.example" })).rejects.toThrow("403");
  for (const Origin of [bridge.url, "https://game.example"])
    expect(await (await bridge.connect({ Origin })).send({ type: "auth", token: WORLD_KEY })).toEqual({
      type: "ready",
    });
});

test("repeated wrong secrets wait on every route, while the right one from the same address goes ahead", async () => {
  lowerLimits({ wrongSecrets: { ...LIMITS.wrongSecrets, perSecond: 0.001 }, wrongSecretDelayMs: 2000 });
  const bridge = await startBridge();
  const slow = vi.spyOn(bridge.services.access.guard, "slow");
  for (let mistake = 0; mistake < LIMITS.wrongSecrets.burst; mistake++) await bridge.post(touch, "wrong");
  const answered = [];
  const wrong = [
    bridge.post(touch, "wrong"),
    bridge.call("GET", "/v1/keys", "wrong"),
    sendOverLsl(bridge.url, touch, "wrong"),
    bridge.connect(bearer("wrong")).catch(() => undefined),
    bridge.connect({}).then(({ send }) => send({ type: "auth", token: "wrong" })),
  ].map((attempt) => attempt.then(() => answered.push("wrong")));
  await vi.waitUntil(() => slow.mock.calls.length === LIMITS.wrongSecrets.burst + wrong.length, {
    interval: 1,
    timeout: 30_000,
  });
  answered.push((await bridge.post(touch)).status);
  await Promise.all(wrong);
  expect(answered).toEqual([200, "wrong", "wrong", "wrong", "wrong", "wrong"]);
});

test("wrong secrets beyond the number that may wait are refused without holding memory", async () => {
  lowerLimits({ wrongSecrets: { burst: 0, perSecond: 0.001 }, wrongSecretsWaiting: 2, wrongSecretDelayMs: 20 });
  const { guard } = (await startBridge()).services.access;
  const order = [];
  await Promise.all([1, 2, 3].map((attempt) => guard.slow("address").then(() => order.push(attempt))));
  expect(order).toEqual([3, 1, 2]);
});

test("a visitor to the browser game cannot guess join codes in parallel", async () => {
  lowerLimits({ wrongSecretDelayMs: 0 });
  const bridge = await startBridge();
  await bridge.admin("PATCH", "/v1/classes/main", { joinCode: "1234" });
  const enter = async (code) => (await bridge.call("POST", "/play/guests", "", { code })).body;
  expect(await enter("1234")).toHaveProperty("token");
  await Promise.all(Array.from({ length: LIMITS.wrongCodes.burst + 5 }, (_, guess) => enter(`000${guess}`)));
  expect((await enter("1234")).error.code).toBe("too_many_codes");
});
