import type { CourseVersion } from "../course/syllabus.ts";
import type { FittedModel, LearnerLog } from "../knowledge/episodes.ts";
import { abilityOf } from "../knowledge/episodes.ts";
import { fitKnowledge } from "../knowledge/fit.ts";
import { createRandom } from "../support/random.ts";
import { FEWEST_STEPS, HELD_OUT_LEARNERS } from "../support/tuning.ts";
import type { TrainingInput } from "./input.ts";
import { servingModel } from "./input.ts";
import type { Trial } from "./policy-value.ts";
/** Some learners, the model fitted on them, and a trial for each of the others. */
export interface Fold {
  readonly learners: readonly LearnerLog[];
  readonly fitted: FittedModel;
  readonly trials: readonly Trial[];
}

/** A large class holds out its newest learners. A small one is halved, and each half is held out in turn. */
export function foldsOf({ classroom, policies }: TrainingInput, everyone: readonly LearnerLog[]): Fold[] {
  const course = metPart(classroom.course, new Set(everyone.flatMap(({ episodes }) => [...episodes.keys()])));
  const triable = course.course.items.length > 0 ? everyone.filter(({ steps }) => steps >= FEWEST_STEPS) : [];
  const groups =
    triable.length > 2 * HELD_OUT_LEARNERS
      ? [triable.slice(-HELD_OUT_LEARNERS)]
      : [0, 1].map((half) => triable.filter((_, index) => index % 2 === half));
  return groups.map((heldOut, group) => {
    const learners = everyone.filter((learner) => !heldOut.includes(learner));
    const fitted = fitKnowledge(learners, servingModel(classroom));
    const random = createRandom(classroom.seed, everyone.length, group);
    const trials = heldOut.slice(-HELD_OUT_LEARNERS / groups.length).map((learner) => {
      const seed = Math.floor(random() * 2 ** 32);
      return { course, policies, fitted, learner, ability: abilityOf(fitted, learner), seed };
    });
    return { learners, fitted, trials };
  });
}

/** The items that the class has met, all open: the model can say nothing of the rest. */
function metPart({ version, course, slots }: CourseVersion, met: ReadonlySet<number>): CourseVersion {
  const kept = [...course.items.keys()].filter((item) => met.has(slots.ofItem[item]!));
  const placeOf = new Map(kept.map((item, place) => [item, place]));
  const items = kept.map((item) => ({ ...course.items[item]!, level: 1 }));
  const activities = course.activities?.map((activity) => ({
    ...activity,
    teaches: activity.teaches.flatMap((item) => placeOf.get(item) ?? []),
  }));
  return {
    version,
    course: { ...course, items, activities },
    slots: { ...slots, ofItem: kept.map((item) => slots.ofItem[item]!) },
  };
}
