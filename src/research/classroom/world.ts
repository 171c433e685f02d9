import { createRandom, normal, type Random, randomIndex } from "../../support/random.ts";
import { logistic, sum } from "../../support/statistics.ts";
import { DAY_MS } from "../../support/tuning.ts";

/** A kind of simulated learner. Rates are log-odds for an average learner and item. */
export interface Family {
  readonly name: string;
  readonly items: number;
  readonly steps: number;
  readonly known: number;
  readonly lesson: number;
  readonly quiz: number;
  /** Strength grows a little at each contact, instead of an item being learnt at once. */
  readonly gradual?: boolean;
  /** For how many steps, or days, half of the newly learnt items last. */
  readonly halfLifeSteps?: number;
  readonly halfLifeDays?: number;
  /** What each repeat of an activity multiplies its effect by. */
  readonly staleness?: number;
  /** Choices can be guessed, and a solution on screen can be copied. */
  readonly shortcuts?: boolean;
}

const BKT: Family = { name: "BKT", items: 100, steps: 300, known: -1, lesson: -1, quiz: -1.7 };
const LFA: Family = {
  ...BKT,
  name: "LFA",
  gradual: true,
  known: -1.5,
  lesson: 2 * Math.log(0.9),
  quiz: 2 * Math.log(0.45),
};

export const FAMILIES: readonly Family[] = [
  BKT,
  LFA,
  { ...BKT, name: "Forgetting", halfLifeSteps: 400 },
  { ...BKT, name: "Revision", known: 1, steps: 200 },
  { ...BKT, name: "Retrieval", lesson: -1.7, quiz: -0.7 },
];

/** Variations that break the knowledge model's assumptions, or change the course's size. */
export const OTHER_FAMILIES: readonly Family[] = [
  { ...BKT, name: "Stale", staleness: 0.7 },
  { ...LFA, name: "Stale LFA", staleness: 0.7 },
  { ...LFA, name: "Retrieval LFA", lesson: LFA.quiz, quiz: LFA.lesson + 0.4 },
  { ...BKT, name: "Shortcuts", shortcuts: true },
  { ...BKT, name: "Short course", items: 30, steps: 120, known: -2, lesson: -1.5, quiz: -2 },
];

export interface World {
  readonly family: Family;
  readonly seed: number;
  readonly difficulties: readonly number[];
}

export function createWorld(family: Family, seed: number): World {
  const random = createRandom(seed);
  return { family, seed, difficulties: Array.from({ length: family.items }, () => 0.6 * normal(random)) };
}

/** World n has the same items and activities in every family. */
export function createWorlds(family: Family, seed: number, count: number): World[] {
  const random = createRandom(seed);
  return Array.from({ length: count }, () => createWorld(family, randomIndex(random, 2 ** 31)));
}

/** An activity's effect on an item: its kind's, plus its own. Any id has one, so a world suits any course. */
export function trueEffect({ seed }: World, item: number, activity: string): number {
  let kind = 0;
  for (let index = 0; index < activity.length; index++) kind = Math.imul(kind, 31) + activity.charCodeAt(index);
  return 0.5 * normal(createRandom(kind, seed)) + 0.6 * normal(createRandom(kind, seed, item));
}

interface Memory {
  /** The learner's ability less the item's difficulty. */
  readonly ease: number;
  /** Each item has its own luck, so that two tutors meet the same learner whatever their order. */
  readonly random: Random;
  readonly lessons: string[];
  strength: number;
  known: number;
  /** In the family's half-lives. What was known at the start lasts for ever. */
  durability: number;
  step: number;
  time: number;
}

/** A simulated learner. The same world and number give the same one. */
export class Pupil {
  steps = 0;
  time = 0;
  readonly world: World;
  readonly #memories: Memory[];
  readonly #knownAtFirst: number;
  #onScreen = -1;

  constructor(world: World, number: number) {
    const { family, seed, difficulties } = world;
    const ability = 0.6 * normal(createRandom(seed, number));
    this.world = world;
    this.#memories = difficulties.map((difficulty, item): Memory => {
      const random = createRandom(seed, number, item);
      const ease = ability - difficulty;
      const strength = family.known + ease + (family.gradual ? 1.5 * normal(random) : 0);
      const known = family.gradual ? logistic(strength) : Number(random() < logistic(strength));
      return { ease, random, lessons: [], strength, known, durability: Infinity, step: 0, time: 0 };
    });
    this.#knownAtFirst = this.#known();
  }

  /** The items known now, less those known at the start. */
  get learnt(): number {
    return this.#known() - this.#knownAtFirst;
  }

  study(item: number, activity: string): void {
    const { family } = this.world;
    const memory = this.#meet(item);
    const freshness = (family.staleness ?? 1) ** memory.lessons.filter((earlier) => earlier === activity).length;
    if (family.staleness) memory.lessons.push(activity);
    this.#learn(memory, family.lesson + trueEffect(this.world, item, activity), freshness, 1.3);
  }

  /** Whether the answer is right. The feedback teaches afterwards. */
  answer(item: number, choices = 0): boolean {
    const { family } = this.world;
    const copies = family.shortcuts && item === this.#onScreen;
    const guess = family.shortcuts ? (choices > 0 ? 1 / choices : 0.02) : 0.15;
    const memory = this.#meet(item);
    const correct = memory.random() < guess + (0.9 - guess) * (copies ? 1 : memory.known);
    this.#learn(memory, family.quiz, 1, 2);
    return correct;
  }

  #known(): number {
    return sum(this.#memories.map((memory) => memory.known * this.#retention(memory)));
  }

  #retention({ step, time, durability }: Memory): number {
    const { halfLifeSteps = Infinity, halfLifeDays = Infinity } = this.world.family;
    return 2 ** (-((this.steps - step) / halfLifeSteps + (this.time - time) / DAY_MS / halfLifeDays) / durability);
  }

  #meet(item: number): Memory {
    const memory = this.#memories[item]!;
    this.steps++;
    this.#onScreen = item;
    if (memory.random() > this.#retention(memory)) memory.known = 0;
    memory.step = this.steps;
    memory.time = this.time;
    return memory;
  }

  #learn(memory: Memory, rate: number, freshness: number, reinforcement: number): void {
    if (this.world.family.gradual) {
      memory.strength += freshness * Math.exp((rate + memory.ease) / 2);
      memory.known = logistic(memory.strength);
    } else if (memory.known) memory.durability *= reinforcement;
    else if (memory.random() < freshness * logistic(rate + memory.ease)) {
      memory.known = 1;
      memory.durability = 1;
    }
  }
}
