import type { LoggedStep } from "./step.ts";
import type { TutoringLog } from "./tutoring.ts";

/** One learner's steps, in order. */
export type LearnerSteps = readonly LoggedStep[];

/** What a model tracks. */
export type Unit = "item" | "skill";

export function historiesOf({ learners, steps }: TutoringLog): LearnerSteps[] {
  const histories = Array.from({ length: learners }, (): LoggedStep[] => []);
  for (const step of steps) histories[step.learner]!.push(step);
  return histories;
}

export function answersOf(history: LearnerSteps): LoggedStep[] {
  return history.filter((step) => step.correct !== undefined);
}
