import { syllabusOf } from "../../course/syllabus.ts";
import { effectOf, itemEffects } from "../../knowledge/effects.ts";
import { startingPolicy } from "../../policy/stored.ts";
import { createRandom, type Random } from "../../support/random.ts";
import { type Interval, interval, mean, ratioInterval } from "../../support/statistics.ts";
import { SimulatedClass } from "./simulated-class.ts";
import { createWorlds, FAMILIES, Pupil, trueEffect, type World } from "./world.ts";

export interface SwaySetup {
  readonly worlds: number;
  readonly scored: number;
  /** The troublemaker's lessons and quizzes. An ordinary learner has 300. */
  readonly steps: number;
  readonly seed: number;
}

export interface SwayResult extends SwaySetup {
  readonly newcomers: readonly {
    readonly name: string;
    /** What later learners gain, over what they would have without this newcomer. */
    readonly score: Interval;
    /** The share of items whose best-rated activity changed. */
    readonly changed: Interval;
  }[];
}

const CLASS_SIZE = 30;

/** Whether to answer right, given the true effect of the item's last lesson. */
type Habit = (random: Random, lastEffect: number) => boolean;

const HABITS: Readonly<Record<string, Habit>> = {
  "Guesses among four": (random) => random() < 0.25,
  "Tosses a coin": (random) => random() < 0.5,
  "Always wrong": () => false,
  "Fails after good lessons only": (_, lastEffect) => lastEffect < 0.3,
};

class Troublemaker extends Pupil {
  readonly #lastEffects = new Map<number, number>();
  readonly #answers: (lastEffect: number) => boolean;

  constructor(world: World, habit: Habit) {
    super(world, 0);
    const random = createRandom(world.seed, 0, -1);
    this.#answers = (lastEffect) => habit(random, lastEffect);
  }

  override study(item: number, activity: string): void {
    super.study(item, activity);
    this.#lastEffects.set(item, trueEffect(this.world, item, activity));
  }

  override answer(item: number): boolean {
    super.answer(item);
    return this.#answers(this.#lastEffects.get(item) ?? 0);
  }
}

/** One more learner joins a class, which is then trained. The comparison is the same class trained without them. */
export function runSwayExperiment(setup: SwaySetup, afterWorld: () => void): SwayResult {
  const names = ["An ordinary learner", ...Object.keys(HABITS)];
  const runs = createWorlds(FAMILIES[0]!, setup.seed, setup.worlds).map((world) => {
    const group = SimulatedClass.open(world, startingPolicy("default"));
    group.serveUpTo(CLASS_SIZE);
    group.train();
    const after = (pupil: Pupil, steps: number): { score: number; favourites: string[] } => {
      const joined = group.copy();
      joined.visit(pupil, CLASS_SIZE + 1, steps);
      joined.train();
      return { score: joined.scoreAsItStands(setup.scored), favourites: favouritesOf(joined) };
    };
    const ordinary = (): Pupil => new Pupil(world, CLASS_SIZE + 1);
    const troubled = Object.values(HABITS).map((habit) => after(new Troublemaker(world, habit), setup.steps));
    afterWorld();
    return { alone: after(ordinary(), 0), joined: [after(ordinary(), world.family.steps), ...troubled] };
  });
  const newcomers = names.map((name, index) => ({
    name,
    score: ratioInterval(
      runs.map(({ joined }) => joined[index]!.score),
      runs.map(({ alone }) => alone.score),
    ),
    changed: interval(
      runs.map(({ alone, joined }) =>
        mean(joined[index]!.favourites.map((id, item) => Number(id !== alone.favourites[item]))),
      ),
    ),
  }));
  return { ...setup, newcomers };
}

function favouritesOf({ classroom }: SimulatedClass): string[] {
  const [syllabus, shared] = [syllabusOf(classroom.course), classroom.live.beliefs];
  return syllabus.slots.map((slot, item) => {
    const effect = ({ id }: { readonly id: string }): number => effectOf(shared, itemEffects(shared, slot), id);
    return syllabus.activities(item).reduce((best, other) => (effect(other) > effect(best) ? other : best)).id;
  });
}
