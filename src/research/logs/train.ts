import { prepareMaterial } from "../../course/syllabus.ts";
import { NEW_CLASS_BELIEFS } from "../../knowledge/learner-model.ts";
import { startingPolicy, withoutItems } from "../../policy/policy.ts";
import { type Training, train } from "../../training/train.ts";
import { turnsOf } from "./turns.ts";
import type { TutoringLog } from "./tutoring.ts";

/**
 * Fits a policy to another tutor's log, and judges it there against the starting policy. What it learnt of that
 * log's items is dropped, since the class that it will serve has its own.
 */
export function trainOnLog({ course, steps }: TutoringLog, seed: number): Training {
  const curriculum = { material: prepareMaterial(course), slots: [...course.items.keys()] };
  const turns = turnsOf(steps, course);
  const training = train({ curriculum, turns, serving: startingPolicy("default"), shared: NEW_CLASS_BELIEFS, seed });
  return { ...training, candidate: training.candidate && withoutItems(training.candidate) };
}
