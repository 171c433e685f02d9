import type { OutgoingEvent } from "../../../src/client/index.ts";
import { Syllabus } from "../../../src/course/syllabus.ts";
import type { Command } from "../../../src/protocol/commands.ts";
import { PROTOCOL_LIMITS } from "../../../src/protocol/limits.ts";
import { createWorld, type Family, Pupil, type World } from "../../../src/research/classroom/world.ts";
import { createRandom, type Random, randomIndex } from "../../../src/support/random.ts";
import { WHOLE_COURSE } from "../../../src/tutor/objects.ts";
import { textFor } from "./answer-key.ts";
import type { Channel } from "./channels.ts";
import type { Venue } from "./venue.ts";

/** Beginners who guess, copy what is on screen and forget over days. */
const BEGINNERS: Omit<Family, "items"> = {
  name: "Beginners",
  steps: 0,
  known: -2,
  lesson: -0.5,
  quiz: -1.2,
  halfLifeDays: 7,
  shortcuts: true,
};

/** How often a learner who is told where to go next goes there, and not to an object of their own choice. */
const OBEDIENCE = 0.8;

type Setting = Pick<Venue, "course" | "joinCode" | "run">;

/** What the players of one class share. */
interface PlayerStage extends Setting {
  readonly channel: Channel;
  readonly world: World;
  readonly syllabus: Syllabus;
  readonly indexOf: ReadonlyMap<string, number>;
}

/** Makes the players of one class, by number. */
export function playerMaker(channel: Channel, setting: Setting, seed: number): (number: number) => Player {
  const { items } = setting.course;
  const stage = {
    ...setting,
    channel,
    world: createWorld({ ...BEGINNERS, items: items.length }, seed),
    syllabus: new Syllabus(setting.course),
    indexOf: new Map(items.map(({ id }, index) => [id, index])),
  };
  return (number: number): Player => new Player(stage, number);
}

/** A simulated learner as a client: it walks from object to object, and does what each reply asks. */
export class Player {
  readonly tally = { events: 0, lessons: 0, answers: 0, correct: 0, mastered: 0 };
  readonly #stage: PlayerStage;
  readonly #identity: { readonly learner: string; readonly name: string };
  readonly #pupil: Pupil;
  readonly #random: Random;
  #open: Command | undefined;

  constructor(stage: PlayerStage, number: number) {
    this.#stage = stage;
    this.#identity = { learner: `simulated-${stage.run}-${number}`, name: `Simulated learner ${number}` };
    this.#pupil = new Pupil(stage.world, number);
    this.#random = createRandom(stage.world.seed, -number);
  }

  /** Sends one event. `time` is the learner's own, in milliseconds, and is what they forget by. */
  act(time: number): Promise<void> {
    this.#pupil.time = time;
    return this.#send(this.#response(this.#open));
  }

  leave(): Promise<void> {
    return this.#send({ ...this.#identity, type: "leave" });
  }

  touch(object: string): Promise<void> {
    return this.#send({ ...this.#identity, type: "touch", object });
  }

  async #send(event: OutgoingEvent): Promise<void> {
    const commands = await this.#stage.channel.send(event);
    this.#open = commands.at(-1);
    this.tally.events++;
    for (const command of commands) {
      if ("score" in command && command.score) this.tally.mastered = command.score.mastered;
    }
  }

  #response(open: Command | undefined): OutgoingEvent {
    const who = this.#identity;
    const { indexOf, syllabus, joinCode } = this.#stage;
    if (open?.type === "done" && open.needs) {
      return open.needs === "code" ? { ...who, type: "join", code: joinCode! } : { ...who, type: "consent" };
    }
    const item = open && "item" in open ? indexOf.get(open.item) : undefined;
    if (open?.type === "teach") {
      this.tally.lessons++;
      if (item !== undefined) this.#pupil.study(item, open.activity);
      return { ...who, type: "next", command: open.id };
    }
    if (open?.type !== "quiz") return { ...who, type: "touch", object: this.#destination(open) };
    if (item === undefined) return { ...who, type: "answer", command: open.id, text: "" };
    const correct = this.#pupil.answer(item, open.choices?.length);
    this.tally.answers++;
    this.tally.correct += Number(correct);
    return { ...who, type: "answer", command: open.id, text: textFor(syllabus, open, { item, correct }, this.#random) };
  }

  #destination(open: Command | undefined): string {
    const { items } = this.#stage.course;
    const advised = open?.type === "done" && this.#random() < OBEDIENCE ? open.goTo : undefined;
    const { object, prompt } = items[randomIndex(this.#random, items.length)]!;
    const wanted = advised ?? object ?? prompt;
    return wanted.length > PROTOCOL_LIMITS.objectCharacters ? WHOLE_COURSE : wanted;
  }
}
