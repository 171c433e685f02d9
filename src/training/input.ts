import type { Course } from "../course/model.ts";
import type { FittedModel } from "../knowledge/episodes.ts";
import type { Policies } from "../policy/policy.ts";
import type { StoredPolicy } from "../policy/stored.ts";
import { applyInstruction } from "../tutor/instructions.ts";
import type { Classroom } from "../tutor/state.ts";
import type { Turn } from "./log.ts";
export interface TrainingInput {
  /** The class, with the version to improve on as its `live` one. */
  readonly classroom: Classroom;
  /** In the order of the log. */
  readonly turns: Iterable<Turn>;
  readonly policies: Policies;
}

/** A class that nobody has come to yet. */
export function newClassroom(course: Course, policy: StoredPolicy, seed: number, policies: Policies): Classroom {
  const opening = {
    type: "open-class",
    seed,
    course,
    version: 1,
    policy,
    release: { code: "", policies: {} },
  } as const;
  return applyInstruction(undefined, opening, { seq: 1, time: 0 }, policies);
}

/** The class once `policy` has gone live in it. */
export function underPolicy(classroom: Classroom, policy: StoredPolicy, policies: Policies): Classroom {
  return applyInstruction(
    classroom,
    { type: "promote", version: classroom.live.version + 1, policy },
    { seq: 0, time: 0 },
    policies,
  );
}

/** Where a fit of the knowledge model starts from. */
export function servingModel({ live }: Classroom): FittedModel {
  return { rates: live.policy.rates, effects: live.beliefs };
}
