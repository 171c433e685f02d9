import type { Exercise } from "../../course/model.ts";
import type { Random } from "../../support/random.ts";
import type { Situation } from "../contract.ts";

/** An exercise is pitched this far above the chance that the item is known. */
const STRETCH = 0.15;
const VARIETY = 0.3;
/** From here up, exercises ask for more than the item itself, such as its plural. */
const ADVANCED = 0.75;
const RECALLS_BEFORE_ADVANCED = 2;

/** Harder as mastery grows, with some variety. */
export function chooseExercise(
  exercises: readonly Exercise[],
  { known, recalls }: { readonly known: number; readonly recalls: number },
  { hears, station }: Situation,
  random: Random,
): string {
  const target = Math.min(known + STRETCH, ADVANCED);
  let best = exercises.find(({ speak }) => !speak)!;
  let bestDistance = Infinity;
  for (const exercise of exercises) {
    // A station shows its item's meaning above it.
    if ((exercise.speak && !hears) || (station && exercise.id === "meaning")) continue;
    if (exercise.difficulty >= ADVANCED && recalls < RECALLS_BEFORE_ADVANCED) continue;
    const distance = Math.abs(exercise.difficulty - target) + VARIETY * random();
    if (distance < bestDistance) [best, bestDistance] = [exercise, distance];
  }
  return best.id;
}
