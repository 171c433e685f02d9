import { fitKnowledge, type Knowledge } from "../knowledge/fit.ts";
import { createRandom } from "../support/random.ts";
import type { LearnerLog } from "./log.ts";
import type { Trial } from "./policy-value.ts";
import { abilityOf } from "./replay.ts";
import type { TrainingInput } from "./train.ts";

/** Some learners, the model fitted on them, and a trial for each of the others. */
export interface Fold {
  readonly learners: readonly LearnerLog[];
  readonly knowledge: Knowledge;
  readonly trials: readonly Trial[];
}

export const HELD_OUT_LEARNERS = 30;
/** A learner who did less than this says too little about a policy to be tried on it. */
const FEWEST_STEPS = 5;

/** A large class holds out its newest learners. A small one is halved, and each half is held out in turn. */
export function foldsOf(input: TrainingInput, everyone: readonly LearnerLog[]): Fold[] {
  const { curriculum, serving, shared } = input;
  const met = new Set(everyone.flatMap(({ episodes }) => [...episodes.keys()]));
  const scope = [...curriculum.slots.keys()].filter((item) => met.has(curriculum.slots[item]!));
  const triable = scope.length > 0 ? everyone.filter(({ steps }) => steps >= FEWEST_STEPS) : [];
  const groups =
    triable.length > 2 * HELD_OUT_LEARNERS
      ? [triable.slice(-HELD_OUT_LEARNERS)]
      : [0, 1].map((half) => triable.filter((_, index) => index % 2 === half));
  return groups.map((heldOut, group) => {
    const learners = everyone.filter((learner) => !heldOut.includes(learner));
    const knowledge = fitKnowledge(learners, { rates: serving.rates, effects: shared });
    const random = createRandom(input.seed, everyone.length, group);
    const trials = heldOut.slice(-HELD_OUT_LEARNERS / groups.length).map((learner) => {
      const seed = Math.floor(random() * 2 ** 32);
      return { curriculum, scope, knowledge, learner, ability: abilityOf(knowledge, learner), seed };
    });
    return { learners, knowledge, trials };
  });
}
