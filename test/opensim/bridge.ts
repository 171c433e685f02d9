import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { readLogOf } from "../../server/log/open.ts";
import { packagePath } from "../../server/support/package-root.ts";
import { loggedEvents } from "../lsl/log.ts";

const CLI = ["--import", import.meta.resolve("tsx"), packagePath("server/cli/main.ts")];
const ENVIRONMENT = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith("TUTORBRIDGE_")),
);

/** `tutorbridge serve` with its default settings, and the commands that a teacher runs beside it. */
export class Bridge {
  #process;
  #exited;

  constructor(course, folder, port) {
    Object.assign(this, { course, folder, port });
  }

  async start() {
    const parameters = ["serve", this.course, "--language", "fr", "--data", this.folder, "--port", this.port];
    this.#process = spawn(process.execPath, [...CLI, ...parameters], { env: ENVIRONMENT });
    this.#exited = once(this.#process, "close");
    let errors = "";
    this.#process.stderr.on("data", (text) => (errors += text));
    const [first] = await Promise.race([once(this.#process.stdout, "data"), this.#exited]);
    assert.match(String(first), /listening on/, errors);
  }

  kill() {
    this.#process?.kill("SIGKILL");
    return this.#exited;
  }

  /** A command's JSON, whatever its exit status. */
  async run(...parameters) {
    const command = [...CLI, ...parameters, "--data", this.folder, "--json"];
    const running = promisify(execFile)(process.execPath, command, { env: ENVIRONMENT });
    const { stdout, stderr } = await running.catch((failure) => failure);
    assert.ok(stdout, stderr);
    return JSON.parse(stdout);
  }

  events(avatar, type) {
    const log = readLogOf(this.folder);
    const events = loggedEvents(log);
    log.database.$client.close();
    return events.filter((event) => event.learner === avatar.key && (!type || event.type === type));
  }
}
