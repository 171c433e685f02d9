import type { ClassBeliefs } from "../knowledge/learner-model.ts";
import { createRandom, shuffled } from "../support/random.ts";
import type { Classroom, Learner, Tutor } from "./state.ts";

/** Assigns a learner to an arm of the running study, at random and for good, at their first event in it. */
export function enrolInStudy(classroom: Classroom, learner: Learner): { classroom: Classroom; learner: Learner } {
  const { study } = classroom;
  if (!study || learner.assignment?.study === study.id) return { classroom, learner };
  const [arm, ...waitingArms] =
    study.waitingArms.length > 0
      ? study.waitingArms
      : shuffled(createRandom(classroom.seed, study.id, classroom.turns), [...study.arms.keys()]);
  return {
    classroom: { ...classroom, study: { ...study, waitingArms } },
    learner: { ...learner, assignment: { study: study.id, arm: arm! } },
  };
}

export function tutorFor({ study, live }: Classroom, { assignment }: Learner): Tutor {
  return study && assignment?.study === study.id ? study.arms[assignment.arm]! : live;
}

/** The classroom after one more event, with what the learner's tutor now believes. */
export function withBeliefs(classroom: Classroom, learner: Learner, beliefs: ClassBeliefs): Classroom {
  const { study } = classroom;
  const before = tutorFor(classroom, learner);
  const after = before.beliefs === beliefs ? before : { ...before, beliefs };
  const turns = classroom.turns + 1;
  if (!study) return { ...classroom, turns, live: after };
  return { ...classroom, turns, study: { ...study, arms: study.arms.with(learner.assignment!.arm, after) } };
}
