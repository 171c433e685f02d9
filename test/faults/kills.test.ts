import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { afterAll, expect, test } from "vitest";
import { databasePath } from "../../server/store/database.ts";
import { createRandom, randomIndex } from "../../src/support/random.ts";
import { spawnBridge, temporaryFolder } from "../server/harness.ts";
import { WORDS } from "../words.ts";
import { Crowd } from "./crowd.ts";
import { expectExactReplay, readDatabase, tracesIn } from "./evidence.ts";

// Each series kills one data folder's server once in each of these ways. `KILLS=200` runs 19 series.

const KILLS = {
  "the first start": (run) => run.startDoomed({ after: "create table `", statements: run.below(8) }),
  load: (run) => run.underLoad(undefined, () => run.killAfter(20 + run.below(300))),
  "a commit": (run) => run.underLoad({ after: 'insert into "log"', statements: 30 + run.below(200) }),
  training: (run) =>
    run.underLoad(undefined, async (bridge) => {
      const outcome = bridge.admin("POST", "/v1/policies/train").catch(() => "cut off");
      await run.killAfter(20 + run.below(60));
      expect(await outcome).toBe("cut off");
    }),
  "a migration": (run) => run.startDoomed({ after: "create table rebuilt", statements: run.below(5), migrates: true }),
  "a course reload": (run) =>
    run.underLoad({ after: "course", statements: run.below(4) }, () => run.saveCourse(3 + run.below(4))),
  "a checkpoint": (run) =>
    run.underLoad({ after: 'insert into "snapshots"', statements: run.below(50) }, (bridge) =>
      bridge.child.kill("SIGTERM"),
    ),
  "an erasure": (run) => run.erasing({ after: "forget", statements: run.below(12) }),
  "the clearing after an erasure": (run) => run.erasing({ after: 'update "personal"', delayMs: 1 + run.below(6) }),
  "a rebuild of the snapshots": (run) => {
    new Sqlite(databasePath(run.folder)).exec("DELETE FROM checkpoints").close();
    return run.startDoomed({ after: 'insert into "snapshots"', statements: run.below(40) });
  },
  "a stop": (run) =>
    run.underLoad(undefined, async (bridge) => {
      bridge.child.kill("SIGTERM");
      await run.killAfter(run.below(8));
    }),
};

/** The standard error of a server that did not fail by itself. */
const ONLY_NOTICES = /^(\{"level":30,.*\n)*$/;

class Series {
  folder = temporaryFolder();
  courseFile = join(temporaryFolder(), "words.csv");
  #leavers = 0;
  #leaver;

  constructor(seed) {
    const random = createRandom(seed);
    this.below = (limit) => randomIndex(random, limit);
    this.crowd = new Crowd(18, seed);
    this.saveCourse(WORDS.items.length);
  }

  /** Its last word makes each save a new version. */
  saveCourse(items) {
    const rows = WORDS.items.slice(0, items).map(({ answers, prompt, topic }) => [answers[0], prompt, topic]);
    writeFileSync(this.courseFile, ["term,meaning,topic", ...rows, `mot${this.below(1e6)},word,salon`].join("\n"));
  }

  async start(tripwire) {
    // Newer Nodes warn of how tsx loads, and `startDoomed` needs a silent standard error.
    const NODE_OPTIONS = `--no-deprecation --import ${import.meta.resolve("tsx")} --import ${import.meta.resolve("./tripwire.ts")}`;
    const environment = tripwire && { NODE_OPTIONS, TRIPWIRE: JSON.stringify(tripwire) };
    this.bridge = await spawnBridge(this.folder, [this.courseFile], environment);
    if (this.#leaver) this.#expectAllOrNothingErased(this.#leaver);
    this.#leaver = undefined;
    return this.bridge;
  }

  async startDoomed(tripwire) {
    await expect(this.start(tripwire)).rejects.toThrow(ONLY_NOTICES);
  }

  async killAfter(milliseconds) {
    await setTimeout(milliseconds);
    await this.bridge.kill();
  }

  async underLoad(tripwire, disturb) {
    // A start that finishes an earlier erasure may meet the tripwire itself.
    const bridge = await this.start(tripwire).catch((error) => void expect(error.message).toMatch(ONLY_NOTICES));
    if (!bridge) return;
    await this.crowd.play(bridge, 2);
    await Promise.all([this.crowd.play(bridge), disturb?.(bridge)]);
    await bridge.kill();
    if (tripwire) expect(bridge.child.signalCode).toBe("SIGKILL");
    expect(bridge.output.stderr).not.toMatch(/"level":[56]0|Error/);
  }

  erasing(tripwire) {
    return this.underLoad(tripwire, async ({ send, admin }) => {
      const learner = `leaver-${++this.#leavers}`;
      try {
        await send({ id: learner, type: "touch", learner, name: `Name of ${learner}`, object: "lamp" });
        this.#leaver = learner;
        await admin("POST", "/v1/learners/forget", { learner });
      } catch {
        // Cut off by the kill.
      }
    });
  }

  #expectAllOrNothingErased(learner) {
    const query = "SELECT name FROM learners WHERE id = ?";
    const name = readDatabase(this.folder, ({ $client }) => $client.prepare(query).pluck().get(learner));
    if (name !== undefined) expect(name).toBe(`Name of ${learner}`);
    else expect(tracesIn(this.folder, [learner])).toEqual([]);
  }
}

const KINDS = Object.entries(KILLS);
const seeds = Array.from({ length: Math.ceil(Number(process.env.KILLS ?? 1) / KINDS.length) }, (_, index) => index + 1);
const total = { kills: 0, acknowledged: 0 };

test.each(seeds)(
  "SIGKILL loses and doubles no acknowledged event, and the log replays (seed %i)",
  { timeout: 300_000 },
  async (seed) => {
    const series = new Series(seed);
    for (const [kind, kill] of KINDS) {
      await kill(series).catch((cause) => Promise.reject(new Error(`in the kill during ${kind}`, { cause })));
      total.kills++;
    }
    const { crowd, folder } = series;
    await crowd.play(await series.start(), 10);
    expect(await series.bridge.kill("SIGTERM")).toBe(0);
    expect(crowd.refusals.filter(({ code }) => code !== "stopping")).toEqual([]);
    crowd.receipts.expectKeptIn(folder);
    expectExactReplay(folder);
    total.acknowledged += crowd.receipts.count;
  },
);

afterAll(() => console.log(`${total.kills} kills, ${total.acknowledged} acknowledged events`));
