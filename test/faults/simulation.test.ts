import { expect, test } from "vitest";
import { BUILT_IN_POLICIES } from "../../src/policy/built-in.ts";
import { createRandom, shuffled } from "../../src/support/random.ts";
import { School } from "../../src/tutor/school.ts";
import { startBridge, temporaryFolder, WORLD_KEY } from "../server/harness.ts";
import { WORDS } from "../words.ts";
import { Device, pick } from "./crowd.ts";
import { crashImageOf, expectExactReplay, Receipts, tracesIn } from "./evidence.ts";

// The server's clock and network are played from one seed; the rest of it is real. `SEEDS=200` runs more.

const ROUNDS = 150;
/** A learner sends at most two events a round, so a message this late is still among their last 100. */
const LATEST_ROUNDS = 30;
const HOUR_MS = 3_600_000;

class World {
  receipts = new Receipts();
  met = new Set();
  #now = Date.UTC(2030, 0);
  #network = [];
  #background = [];
  #learners = 0;

  constructor(seed) {
    this.random = createRandom(seed);
    this.devices = Array.from({ length: 5 }, () => this.#newLearner()).flat();
  }

  async open(folder) {
    const course = this.bridge?.services.core.journal.classroom("main").course.course ?? WORDS;
    this.bridge = await startBridge({ folder, course, clock: () => this.#now });
    // A row that breaks this deferred constraint makes COMMIT itself fail, after every job has run.
    this.bridge.services.core.database.$client.exec(
      "CREATE TEMP TABLE spoilers (id INTEGER PRIMARY KEY, parent REFERENCES spoilers DEFERRABLE INITIALLY DEFERRED)",
    );
  }

  async round(number) {
    const { random } = this;
    this.#now += random() < 0.05 ? (random() < 0.5 ? -3 : 40) * HOUR_MS : 2000;
    for (const device of this.devices) {
      const copies = pick(random, [0, 1, 1, 1, 2]);
      for (let copy = 0; copy < copies; copy++) {
        const due = number + (random() < 0.2 ? Math.floor(random() * LATEST_ROUNDS) : 0);
        this.#network.push({ device, event: device.event, due });
      }
    }
    const arrivals = this.#network.filter(({ due }) => due === number).map((message) => () => this.#deliver(message));
    this.#network = this.#network.filter(({ due }) => due > number);
    const mishaps = Object.entries(this.#mishaps()).filter(() => random() < 0.07);
    await Promise.all(shuffled(random, [...arrivals, ...mishaps.map(([, mishap]) => mishap)]).map((act) => act()));
  }

  /** Starts again from the files as they are, with any checkpoint half done. */
  async crash() {
    const [image, { stop }] = [crashImageOf(this.bridge.folder), this.bridge];
    await Promise.all(this.#background.splice(0));
    await stop();
    await this.open(image);
  }

  async erase() {
    const { learner } = pick(this.random, this.devices);
    this.devices = [...this.devices.filter((device) => device.learner !== learner), ...this.#newLearner()];
    this.#network = this.#network.filter(({ event }) => event.learner !== learner);
    this.receipts.drop(learner);
    await this.bridge.services.core.erasure.forget(learner);
    expect(tracesIn(this.bridge.folder, [learner])).toEqual([]);
  }

  #newLearner() {
    const learner = `simulated-${++this.#learners}`;
    return ["hud", "browser"].map((label) => new Device(learner, label, this.random));
  }

  async #deliver({ device, event }) {
    const {
      transports: { gateway },
      access: { keys },
    } = this.bridge.services;
    const reply = await gateway.submit(keys.callerOf(WORLD_KEY), event, pick(this.random, ["http", "ws", "lsl"]));
    if (reply.error) {
      expect(reply.error.code).toBe("storage_failed");
      this.met.add("a failed commit");
      return;
    }
    this.receipts.note(event, reply);
    if (this.random() > 0.15) device.hear(reply);
  }

  #mishaps() {
    const { random } = this;
    const { committer, database, journal, courses, policies, checkpointer, enrolments } = this.bridge.services.core;
    const write = (work) => committer.write(work).catch(({ message }) => expect(message).toMatch(/stored|bug/));
    const instruct = (instruction) => write(() => journal.instruct("main", instruction));
    return {
      failedCommit: () => write(() => database.$client.exec("INSERT INTO spoilers VALUES (1, 2)")),
      jobThatBreaksHalfway: () =>
        write(() => {
          enrolments.join("nobody", "main", journal.lastSeq);
          journal.instruct("main", { type: "seed", seed: 99 });
          throw new Error("a bug");
        }),
      checkpoint: () => void this.#background.push(checkpointer.save().catch(() => undefined)),
      reload: () => {
        const course = { ...WORDS, items: shuffled(random, WORDS.items).slice(pick(random, [0, 2, 5])) };
        return write(() => courses.set("main", course, { source: "upload" }));
      },
      promotion: () => {
        const policy = pick(random, [...BUILT_IN_POLICIES.keys()]);
        return write(() => policies.promote(policies.addStarting("main", policy).version));
      },
      pause: () => instruct({ type: "settings", settings: { paused: random() < 0.2 } }),
      message: () => instruct({ type: "message", text: "Hello", learner: pick(random, [undefined, 1, 2]) }),
      test: () => instruct(random() < 0.4 ? { type: "start-test", slots: [0, 3, 6] } : { type: "end-test" }),
      binding: () => instruct({ type: "bind", object: "pillow", target: pick(random, [undefined, "topic:salon"]) }),
    };
  }
}

function expectMemoryToMatchLog({ log, journal, enrolments }, learners) {
  const school = new School(BUILT_IN_POLICIES);
  for (const entry of log.entries()) school.fold(entry);
  const plain = (value) => JSON.parse(JSON.stringify(value));
  expect(plain([...journal.school.classrooms])).toEqual(plain([...school.classrooms]));
  for (const { number } of learners.flatMap((learner) => enrolments.of(learner)))
    expect(plain(journal.learner(number))).toEqual(plain(school.learners.get(number)));
  expect(enrolments.of("nobody")).toEqual([]);
  expect(journal.classroom("main").seed).toBe(1);
}

const seeds = Array.from({ length: Number(process.env.SEEDS ?? 3) }, (_, index) => index + 1);

test.each(seeds)(
  "lost, repeated, late and reordered messages, clock jumps, failed commits and crashes count each event once (seed %i)",
  async (seed) => {
    const world = new World(seed);
    await world.open(temporaryFolder());
    for (let round = 0; round < ROUNDS; round++) {
      await world.round(round);
      if (world.random() < 0.04) await world.crash();
      if (round === ROUNDS / 2) await world.erase();
    }
    const { services, folder } = world.bridge;
    expect(world.met).toContain("a failed commit");
    expect(world.receipts.expectKeptIn(folder)).toBe(world.receipts.count);
    expectMemoryToMatchLog(
      services.core,
      world.devices.map(({ learner }) => learner),
    );
    expectExactReplay(folder);
  },
);
