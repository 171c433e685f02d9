import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { startServer } from "../../server/api/start.ts";
import { WORDS } from "../words.ts";

export const WORLD_KEY = "world-key-for-tests";
export const ADMIN_TOKEN = "admin-token-for-tests";

const MAIN = join(import.meta.dirname, "../../server/cli/main.ts");
const LOADER = ["--import", import.meta.resolve("tsx")];
const ENVIRONMENT = {
  ...process.env,
  TUTORBRIDGE_WORLD_KEY: WORLD_KEY,
  TUTORBRIDGE_ADMIN_TOKEN: ADMIN_TOKEN,
  TUTORBRIDGE_RATE_LIMIT: "off",
};

/** A folder that is removed when the test ends. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "tutorbridge-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A real server in this process, on a free port. It stops when the test ends. */
export async function startBridge(options = {}) {
  const settings = {
    folder: options.folder ?? temporaryFolder(),
    host: "127.0.0.1",
    port: 0,
    course: WORDS,
    courseFile: null,
    seed: 1,
    worldKey: WORLD_KEY,
    adminToken: ADMIN_TOKEN,
    rateLimit: false,
    logLevel: "silent",
    ...options,
  };
  const server = await startServer(settings);
  onTestFinished(server.stop);
  async function restart(changes = {}) {
    await server.stop();
    return startBridge({ ...settings, port: server.address.port, ...changes });
  }
  return { ...server, ...clientOf(server.address.localUrl), folder: settings.folder, restart };
}

/** `tutorbridge serve` as a process of its own. It is killed when the test ends. */
export async function spawnBridge(folder, args = [], env = {}, main = MAIN) {
  const child = spawn(process.execPath, [...LOADER, main, "serve", "--data", folder, "--port", "0", ...args], {
    env: { ...ENVIRONMENT, ...env },
  });
  const exited = once(child, "close");
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (chunk) => (output[name] += chunk));
  async function kill(signal = "SIGKILL") {
    child.kill(signal);
    return (await exited)[0];
  }
  onTestFinished(() => kill());
  const url = await new Promise((resolve, reject) => {
    child.stdout.on("data", () => {
      const listening = /listening on (\S+)\n/.exec(output.stdout);
      if (listening) resolve(listening[1]);
    });
    exited.then(() => reject(new Error(output.stderr)));
  });
  return { ...clientOf(url), folder, child, output, kill };
}

/** Runs a command to its end. */
export function tutorbridge(args, env = {}, main = MAIN) {
  return new Promise((resolve) => {
    const options = { env: { ...ENVIRONMENT, ...env }, maxBuffer: 2 ** 28 };
    execFile(process.execPath, [...LOADER, main, ...args], options, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    );
  });
}

export function clientOf(url) {
  async function call(method, path, token, body) {
    const response = await fetch(url + path, {
      method,
      headers: { Authorization: `Bearer ${token}` },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    return { status: response.status, body: await response.json() };
  }

  /** A WebSocket whose `send` resolves to the next message. */
  async function connect(headers = { Authorization: `Bearer ${WORLD_KEY}` }) {
    const socket = new WebSocket(`${url.replace("http", "ws")}/v1/ws`, { headers });
    onTestFinished(() => socket.terminate());
    await once(socket, "open");
    const receive = async () => JSON.parse((await once(socket, "message"))[0]);
    function send(message) {
      socket.send(typeof message === "string" ? message : JSON.stringify(message));
      return receive();
    }
    return { socket, send, receive };
  }

  const post = (event, key = WORLD_KEY) => call("POST", "/v1/events", key, event);
  return {
    url,
    call,
    post,
    connect,
    send: async (event, key = WORLD_KEY) => (await post(event, key)).body,
    admin: async (method, path, body) => (await call(method, path, ADMIN_TOKEN, body)).body,
  };
}
