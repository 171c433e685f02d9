import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { readLogOf } from "../../server/log/open.ts";
import { personFinder } from "../../server/log/people.ts";
import { Verifier } from "../../server/log/verify.ts";
import { openForReading } from "../../server/store/database.ts";
import { builtInCode } from "../../server/support/code.ts";
import { decodeReply, encodeEvent } from "../../server/transports/lsl/client.ts";
import { temporaryFolder, WORLD_KEY } from "../server/harness.ts";

export function readDatabase(folder, read) {
  const database = openForReading(folder);
  try {
    return read(database);
  } finally {
    database.$client.close();
  }
}

export function withLog(folder, read) {
  const log = readLogOf(folder);
  try {
    return read(log);
  } finally {
    log.database.$client.close();
  }
}

export function replay(folder, code = builtInCode()) {
  const verifier = new Verifier(code);
  withLog(folder, (log) => verifier.takeFolder(log));
  return verifier.report;
}

export function expectExactReplay(folder) {
  const { firstMismatch, decisions, events, checked } = replay(folder);
  expect(firstMismatch).toBeUndefined();
  expect(decisions).toBeGreaterThan(0);
  expect(checked).toBe(events);
}

/** The folder as a crash at this instant would leave it. */
export function crashImageOf(folder) {
  const image = temporaryFolder();
  // By another process: closing a file here would drop the locks that a server in this one holds on it.
  execFileSync("cp", ["-R", `${folder}/.`, image]);
  return image;
}

/** Each place where one of `texts` stands in the bytes of a file. */
export function tracesIn(folder, texts) {
  const image = crashImageOf(folder);
  return readdirSync(image).flatMap((file) => {
    const bytes = readFileSync(join(image, file));
    return texts.filter((text) => bytes.includes(text)).map((text) => `${file}: ${text}`);
  });
}

export async function sendOverLsl(url, event, key = WORLD_KEY) {
  const response = await fetch(`${url}/lsl`, { method: "POST", body: encodeEvent(key, event) });
  return decodeReply(await response.text());
}

/** A `send` for each transport. The socket's rejects once it has closed, as the others do. */
export async function transportsOf(bridge) {
  const { socket } = await bridge.connect();
  const waiting = new Map();
  socket.on("message", (message) => {
    const reply = JSON.parse(message);
    waiting.get(reply.id)?.resolve(reply);
    waiting.delete(reply.id);
  });
  socket.on("error", () => undefined);
  socket.on("close", () => {
    for (const { reject } of waiting.values()) reject(new Error("the socket closed"));
  });
  const overSocket = (event) =>
    new Promise((resolve, reject) => {
      waiting.set(event.id, { resolve, reject });
      socket.send(JSON.stringify(event), (error) => error && reject(error));
    });
  return [bridge.send, overSocket, (event) => sendOverLsl(bridge.url, event)];
}

/** Every reply that clients were given, to hold the log against. */
export class Receipts {
  #commands = new Map();

  get count() {
    return this.#commands.size;
  }

  /** Fails if the event has had another reply before. */
  note({ learner, id }, { commands }) {
    const [key, text] = [`${learner} ${id}`, JSON.stringify(commands)];
    if (this.#commands.has(key)) expect(text, `the second reply to ${key}`).toBe(this.#commands.get(key));
    this.#commands.set(key, text);
  }

  drop(learner) {
    for (const key of this.#commands.keys()) if (key.startsWith(`${learner} `)) this.#commands.delete(key);
  }

  /** Nothing is in the log twice, and whatever was acknowledged is there as it was answered. Returns the log's count. */
  expectKeptIn(folder) {
    const rows = withLog(folder, (log) => {
      const personOf = personFinder(log.database);
      return [...log.steps({})].flatMap(({ step }) => {
        const [person, exchange] = [personOf(step.learner), log.exchangeOf(step)];
        return person && exchange.transport !== "server"
          ? [[`${person.id} ${exchange.sent.id}`, JSON.stringify(exchange.commands)]]
          : [];
      });
    });
    const stored = new Map(rows);
    expect(rows.length - stored.size, "events stored twice").toBe(0);
    const lost = [...this.#commands].filter(([key, commands]) => stored.get(key) !== commands).map(([key]) => key);
    expect(lost, "events lost or changed").toEqual([]);
    expect(this.count).toBeGreaterThan(0);
    return stored.size;
  }
}
