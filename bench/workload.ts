import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readCourseFile } from "../server/importers/read.ts";
import type { Item } from "../src/course/model.ts";
import type { Command, Reply } from "../src/protocol/commands.ts";
import type { TutorEvent } from "../src/protocol/events.ts";
import { createRandom, randomIndex } from "../src/support/random.ts";
import { scratchFolder } from "./processes.ts";

const SHARE_RIGHT = 0.7;
/** A learner's visit, in events. Then a newcomer takes their place, so that the tutor always has work to do. */
const VISIT_EVENTS = 600;

export interface Workload {
  readonly file: string;
  readonly items: ReadonlyMap<string, Item>;
}

export async function workloadOf(file: string): Promise<Workload> {
  const { course } = await readCourseFile(file, {});
  return { file, items: new Map(course!.items.map((item) => [item.id, item])) };
}

/** A word list of made-up words. */
export function madeUpWorkload(size: number): Promise<Workload> {
  const random = createRandom(size);
  const syllable = (): string => "bdfgklmnprstvz"[randomIndex(random, 14)]! + "aeiou"[randomIndex(random, 5)]!;
  const word = (): string => Array.from({ length: 4 }, syllable).join("");
  const file = join(scratchFolder(), "words.csv");
  writeFileSync(file, ["term,meaning", ...Array.from({ length: size }, () => `${word()},${word()}`)].join("\n"));
  return workloadOf(file);
}

/** Plays by the protocol, as cheaply as it can. Given an echo, it goes on touching. */
export class Player {
  static #made = 0;
  readonly #items: Workload["items"];
  readonly #visitEvents: number;
  readonly #random = createRandom(++Player.#made);
  #learner = randomUUID();
  #events = 0;
  #last: Command | undefined;

  constructor({ items }: Workload, visitEvents: number = VISIT_EVENTS) {
    this.#visitEvents = visitEvents;
    this.#items = items;
  }

  get learner(): string {
    return this.#learner;
  }

  nextEvent(): TutorEvent {
    if (++this.#events % this.#visitEvents === 0) [this.#learner, this.#last] = [randomUUID(), undefined];
    const [id, learner, object, last] = [randomUUID(), this.#learner, "@course", this.#last];
    if (last?.type === "teach") return { id, type: "next", learner, object, command: last.id };
    if (last?.type !== "quiz") return { id, type: "touch", learner, object, name: "Simulated learner" };
    const { prompt, answers } = this.#items.get(last.item)!;
    const text = this.#random() > SHARE_RIGHT ? "no idea" : last.exercise === "meaning" ? prompt : answers[0]!;
    return { id, type: "answer", learner, object, command: last.id, text };
  }

  take(reply: Reply): void {
    if ("error" in reply) throw new Error(`An event was refused: ${reply.error.message}`);
    this.#last = reply.commands?.at(-1);
  }
}
