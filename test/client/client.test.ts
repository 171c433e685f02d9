import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { LIMITS } from "../../server/support/limits.ts";
import { packagePath } from "../../server/support/package-root.ts";
import { TutorClient } from "../../src/client/index.ts";
import { startBridge, temporaryFolder, WORLD_KEY } from "../server/harness.ts";

const TOUCH = { type: "touch", learner: "one", object: "lamp" };

function clientAt(url, options = {}) {
  const client = new TutorClient({ url, token: WORLD_KEY, WebSocket, ...options });
  onTestFinished(() => client.close());
  return client;
}

const eventsTaken = async (bridge) => (await bridge.admin("GET", "/v1/classes")).classes[0].events;

/** Stands between a client and the server, and can lose what the server sends on the connections made so far. */
async function startRelay(bridge) {
  const pairs = [];
  const relay = createServer((near) => {
    const far = connect(bridge.address.port, "127.0.0.1");
    for (const socket of [near, far]) socket.on("error", () => undefined);
    near.pipe(far).pipe(near);
    pairs.push({ near, far });
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    for (const socket of pairs.flatMap(Object.values)) socket.destroy();
  };
  onTestFinished(() => {
    cut();
    relay.close();
  });
  const loseReplies = () => {
    for (const { near, far } of pairs) far.unpipe(near);
  };
  return { url: `http://127.0.0.1:${relay.address().port}`, cut, loseReplies };
}

test("an event whose reply was lost with the connection is sent again and counts once", async () => {
  const bridge = await startBridge();
  const relay = await startRelay(bridge);
  const statuses = [];
  const client = clientAt(relay.url, { onStatus: (status) => statuses.push(status) });
  await client.ready;
  relay.loseReplies();
  const reply = client.send(TOUCH);
  await vi.waitFor(async () => expect(await eventsTaken(bridge)).toBe(1), 20_000);
  relay.cut();
  expect((await reply).at(-1).item).toBe("lamp");
  expect(await eventsTaken(bridge)).toBe(1);
  expect(statuses).toEqual(["open", "connecting", "open"]);
});

test("a connection that goes silent is replaced", async () => {
  const bridge = await startBridge();
  const relay = await startRelay(bridge);
  const client = clientAt(relay.url, { silenceMs: 500 });
  await client.ready;
  relay.loseReplies();
  expect((await client.send(TOUCH)).at(-1).item).toBe("lamp");
  expect(await eventsTaken(bridge)).toBe(1);
});

test("events sent while the server is away arrive, in order, once it is back", async () => {
  const first = await startBridge();
  const client = clientAt(first.url);
  await client.send(TOUCH);
  await first.stop();
  const replies = ["sofa", "rug", "bed"].map((object) => client.send({ ...TOUCH, object }));
  const second = await first.restart();
  await Promise.all(replies);
  const { decisions } = await second.admin("GET", "/v1/decisions");
  expect(decisions.map(({ item }) => item)).toEqual(["lamp", "sofa", "rug", "bed"]);
});

test("events over the rate limit are sent again until they are taken", async () => {
  const bridge = await startBridge({ rateLimit: true });
  const { tally } = bridge.services.transports.gateway;
  const client = clientAt(bridge.url);
  let sent = LIMITS.learnerEvents.burst;
  await Promise.all(Array.from({ length: sent }, (_, id) => bridge.send({ ...TOUCH, id: String(id) })));
  for (; tally.ws.refused === 0; sent++) await client.send(TOUCH);
  expect(await eventsTaken(bridge)).toBe(sent);
});

test("a faulty event is rejected with its cause, and the learner's next one still goes", async () => {
  const client = clientAt((await startBridge()).url);
  const sent = [{ ...TOUCH, object: 3 }, { ...TOUCH, name: "é".repeat(9000) }, TOUCH].map((event) =>
    client.send(event),
  );
  const [faulty, huge, good] = await Promise.allSettled(sent);
  expect(faulty.reason).toMatchObject({ code: "bad_event", message: expect.stringContaining("object") });
  expect(huge.reason.code).toBe("too_large");
  expect(good.status).toBe("fulfilled");
});

test("a wrong or revoked key closes the client for good", async () => {
  const bridge = await startBridge();
  await expect(clientAt(bridge.url, { token: "wrong" }).send(TOUCH)).rejects.toMatchObject({ code: "unauthorized" });

  const { secret, id } = await bridge.admin("POST", "/v1/keys", { name: "game" });
  const onStatus = vi.fn();
  const client = clientAt(bridge.url, { token: secret, onStatus });
  await client.send(TOUCH);
  await bridge.admin("DELETE", `/v1/keys/${id}`);
  await vi.waitFor(() => expect(onStatus).toHaveBeenLastCalledWith("closed", expect.any(Error)), 20_000);
  await expect(client.send(TOUCH)).rejects.toMatchObject({ code: "unauthorized" });
});

test("a learner's link tells its learner, who gets the teacher's messages", async () => {
  const bridge = await startBridge();
  const { token } = await bridge.admin("POST", "/v1/links", { learner: "one" });
  const onPush = vi.fn();
  const client = clientAt(`${bridge.url}/`, { token, onPush });
  expect((await client.ready).learner).toBe("one");
  await client.send(TOUCH);
  await bridge.admin("POST", "/v1/messages", { text: "Five minutes left" });
  const message = expect.objectContaining({ text: expect.stringContaining("Five minutes left") });
  await vi.waitFor(() => expect(onPush).toHaveBeenCalledWith("one", [message]), 20_000);
});

test("closing rejects what has no reply, even before the socket has opened", async () => {
  const client = clientAt((await startBridge()).url);
  const reply = client.send(TOUCH);
  client.close();
  await expect(reply).rejects.toMatchObject({ code: "closed" });
});

test("the example game plays a lesson and a quiz to the end", async () => {
  const bridge = await startBridge();
  const outfile = join(temporaryFolder(), "game.mjs");
  await build({
    entryPoints: [packagePath("examples", "terminal-game.js")],
    alias: { "tutorbridge/client": packagePath("src", "client", "index.ts") },
    banner: { js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);' },
    ...{ bundle: true, platform: "node", format: "esm", outfile },
  });
  const game = spawn(process.execPath, [outfile, "lamp", bridge.url], { env: { TUTORBRIDGE_WORLD_KEY: WORLD_KEY } });
  game.stdin.end("une lampe\n".repeat(30));
  const [shown, [status]] = await Promise.all([game.stdout.toArray(), once(game, "close")]);
  const [{ id }] = (await bridge.admin("GET", "/v1/sessions")).sessions;
  const { steps, correct } = await bridge.admin("GET", `/v1/sessions/${id}`);
  expect(status).toBe(0);
  expect(correct).toBeGreaterThan(0);
  expect(steps.at(-1).commands.at(-1).type).toBe("done");
  for (const { text } of steps.flatMap(({ commands }) => commands))
    expect(Buffer.concat(shown).toString()).toContain(text);
});
