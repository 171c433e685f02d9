import { execFile } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { withAdmin } from "../../../server/cli/admin-client.ts";
import { EXPORT_NAMES } from "../../../server/reports/export/catalogue.ts";
import { backUp } from "../../../server/store/backup.ts";
import { connect } from "../../../server/store/connection.ts";
import { databasePath } from "../../../server/store/database.ts";
import { crashImageOf, replay } from "../../faults/evidence.ts";
import { storedFolder } from "../../fixtures/folders.ts";
import { player } from "../../words.ts";
import { download, PRIVATE, playedClass } from "../export/class.ts";
import { temporaryFolder, tutorbridge } from "../harness.ts";

const COMMAND = [
  process.execPath,
  "--import",
  import.meta.resolve("tsx"),
  join(import.meta.dirname, "../../../server/cli/main.ts"),
];
/** Root writes to a read-only folder unless it gives up that right. */
const AS_A_USER = process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override"] : [];

const contentsOf = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "base64")]);

/** Makes the folder read-only, and gives a way to run commands on it that checks that they leave nothing behind. */
function sealed(original) {
  // With characters that mean something in a URI.
  const folder = join(temporaryFolder(), "année 50% #1?");
  renameSync(original, folder);
  for (const name of readdirSync(folder)) chmodSync(join(folder, name), 0o400);
  chmodSync(folder, 0o500);
  onTestFinished(() => chmodSync(folder, 0o700));
  const [before, scratch] = [contentsOf(folder), temporaryFolder()];
  return async (...args) => {
    const [program, ...rest] = [...AS_A_USER, ...COMMAND, ...args, "--data", folder];
    const env = { ...process.env, TMPDIR: scratch, TSX_DISABLE_CACHE: "1" };
    const { stdout } = await promisify(execFile)(program, rest, { env, maxBuffer: 2 ** 28 });
    expect(contentsOf(folder)).toEqual(before);
    expect(readdirSync(scratch).filter((name) => !name.startsWith("tsx-"))).toEqual([]);
    return stdout;
  };
}

const gradebookIn = async (folder) => (await tutorbridge(["export", "gradebook", "--data", folder])).stdout;

const withoutMark = (text) => text.replace(/^\ufeff/, "");

/** Some of its scores are in no table yet. */
async function classInMidLesson() {
  const bridge = await playedClass();
  await bridge.admin("PATCH", "/v1/classes/main", { joinCode: null });
  const restarted = await bridge.restart();
  const send = (event) => restarted.send({ ...event, id: `later-${event.id}` });
  for (const id of [`first-${PRIVATE}`, "late"]) await player(send, id).play(9);
  return restarted;
}

const STATES = {
  async "cleanly stopped"(bridge) {
    await bridge.stop();
    return crashImageOf(bridge.folder);
  },
  killed: ({ folder }) => crashImageOf(folder),
  "killed, without its -shm"({ folder }) {
    const image = crashImageOf(folder);
    rmSync(`${databasePath(image)}-shm`);
    return image;
  },
  "backed up"({ folder }) {
    const copy = temporaryFolder();
    backUp(folder, copy);
    return copy;
  },
};

test.for(Object.keys(STATES))("a read-only folder, %s, is replayed, exported and backed up", async (state) => {
  const bridge = await classInMidLesson();
  const image = state === "cleanly stopped" ? undefined : await STATES[state](bridge);
  const [gradebook, events] = [await download(bridge, "gradebook"), await download(bridge, "events")];
  const replayed = replay(bridge.folder);
  const run = sealed(image ?? (await STATES[state](bridge)));
  expect(JSON.parse(await run("replay", "--json"))).toEqual(replayed);
  expect(withoutMark(await run("export", "gradebook"))).toBe(withoutMark(String(gradebook)));
  expect(await run("export", "events")).toBe(String(events));
  const copy = temporaryFolder();
  await run("backup", copy);
  expect(replay(copy)).toEqual(replayed);
});

test("every export works on a read-only folder that 0.1.0 left when it was killed", async () => {
  const run = sealed(storedFolder("0.1.0-killed"));
  const exported = {};
  for (const name of EXPORT_NAMES)
    exported[name] = await run(
      "export",
      name,
      ...(name === "learner" ? [JSON.parse(exported.events.split("\n")[0]).learner] : []),
    );
  expect(Object.values(exported)).not.toContain("");
  await withAdmin(storedFolder("0.1.0-killed"), async (upgraded) => {
    for (const name of ["gradebook", "events"]) {
      const response = await upgraded.request("GET /v1/exports/:name", { params: { name } });
      expect(withoutMark(exported[name]), name).toBe(await response.text());
    }
  });
  const copy = temporaryFolder();
  await run("backup", copy);
  expect(JSON.parse(await run("replay", "--json"))).toEqual(replay(copy));
});

test("the gradebook is up to date beside a running server, and where another release made the snapshots", async () => {
  const bridge = await classInMidLesson();
  const image = crashImageOf(bridge.folder);
  connect(databasePath(image)).exec("UPDATE checkpoints SET release = 'another'").close();
  const gradebooks = [await gradebookIn(bridge.folder), await gradebookIn(image)].map(withoutMark);
  expect(gradebooks).toEqual(Array(2).fill(withoutMark(String(await download(bridge, "gradebook")))));
});
