import { execFile } from "node:child_process";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import type { Browser } from "playwright-core";
import { ADMIN_ROUTES } from "../../server/api/admin/routes.ts";
import { Admin } from "../../server/cli/admin-client.ts";
import { formatTable } from "../../server/cli/output.ts";
import { BUILT_IN_COURSE } from "../../server/importers/read.ts";
import { EXPORT_NAMES } from "../../server/reports/export/catalogue.ts";
import { CHROMIUM, launchChromium } from "../../test/chromium.ts";
import { ADMIN_TOKEN, CLI, scratchFolder, startTutorbridge } from "../processes.ts";
import { workloadOf } from "../workload.ts";
import { fill } from "./scale.ts";

const CLASS_SIZES = [30, 300, 3000];
const EVENTS_EACH = 200;
const VIEWS = ["live", "why", "class", "replay", "policies", "control", "enrolment", "studies", "data"];

type Task = readonly [label: string, run: () => Promise<unknown>];

/** Every route that reads, every console view and every command on data, each timed at its first use. */
export async function sizes(): Promise<void> {
  const workload = await workloadOf(BUILT_IN_COURSE);
  const browser = CHROMIUM ? await launchChromium() : undefined;
  const times = new Map<string, string[]>();
  for (const learners of CLASS_SIZES) {
    const folder = scratchFolder();
    await fill(folder, workload, learners * EVENTS_EACH, learners);
    const server = await startTutorbridge(workload.file, folder);
    const admin = Admin.at(server.url, ADMIN_TOKEN);
    // Waits out any scheduled fit, which would take a core from what is timed.
    await admin.call("POST /v1/policies/train");
    const { sessions } = await admin.call("GET /v1/sessions", { query: { limit: 1 } });
    const [id, learner] = [sessions[0]!.id, sessions[0]!.learner!];
    const tasks = [
      ...routes(server.url, id, learner),
      ...(browser ? views(browser, server.url) : []),
      ...commands(folder, id, learner),
    ];
    for (const [label, run] of tasks) {
      const startedAt = performance.now();
      await run();
      times.set(label, [...(times.get(label) ?? []), (performance.now() - startedAt).toFixed(0)]);
    }
    await server.stop();
  }
  await browser?.close();
  const heading = ["ms, by learners", ...CLASS_SIZES.map(String)];
  console.log(formatTable([heading, ...[...times].map(([label, row]) => [label, ...row])]));
}

function routes(url: string, session: number, learner: string): Task[] {
  const plain = ADMIN_ROUTES.filter(
    ({ method, params, path }) => method === "get" && !params && !path.endsWith("decisions/live"),
  );
  const paths: Record<string, string> = {
    ...Object.fromEntries(plain.map(({ path }) => [path, path])),
    "/v1/decisions?learner=": `/v1/decisions?learner=${learner}`,
    "/v1/sessions/:id": `/v1/sessions/${session}`,
    "/v1/sessions/:id/alternatives": `/v1/sessions/${session}/alternatives?version=1`,
    "/v1/policies/:version": "/v1/policies/1",
    "/openapi.json": "/openapi.json",
  };
  return Object.entries(paths).map(([label, path]) => [
    `GET ${label}`,
    async () => {
      const response = await fetch(url + path, { headers: { Authorization: `Bearer ${ADMIN_TOKEN}` } });
      if (!response.ok) throw new Error(`GET ${path} gave ${response.status}`);
      return response.text();
    },
  ]);
}

function views(browser: Browser, url: string): Task[] {
  const opened = browser.newPage();
  return VIEWS.map((view, index) => [
    `console: ${view}`,
    async () => {
      const page = await opened;
      await page.goto(`${url}/console#${index === 0 ? `token=${ADMIN_TOKEN}` : view}`);
      await page.getByRole("heading", { level: 1, name: view }).waitFor();
      while ((await page.locator("[aria-busy=true]").count()) > 0) await setTimeout(5);
      if (index === VIEWS.length - 1) await page.close();
    },
  ]);
}

function commands(folder: string, session: number, learner: string): Task[] {
  const out = (name: string): string => join(scratchFolder(), name);
  const exported = EXPORT_NAMES.map((name) => [
    `export ${name}`,
    [...(name === "learner" ? [learner] : []), "--out", out(name)],
  ]);
  const lines = {
    keys: [],
    policy: [],
    kit: ["--no-sounds", "--out", out("kit")],
    doctor: [],
    ...Object.fromEntries(exported),
    replay: [],
    "replay --session": [String(session)],
    train: [],
    backup: [out("backup")],
    forget: [learner],
  } as Record<string, string[]>;
  return Object.entries(lines).map(([name, args]) => [
    name,
    () => promisify(execFile)(process.execPath, [CLI, ...name.split(" "), ...args, "--data", folder]),
  ]);
}
