import type { Exercise } from "../../course/model.ts";
import type { Random } from "../../support/random.ts";
import { ADVANCED, RECALLS_BEFORE_ADVANCED, STRETCH, VARIETY } from "../../support/tuning.ts";
import type { Situation } from "../policy.ts";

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
