import type { Course } from "../../course/model.ts";
import type { Decision, Reasons, Turn } from "../../policy/contract.ts";
import type { LoggedStep } from "./step.ts";

const REASONS: Reasons = { rule: "imported", state: {}, values: {}, exploring: false };

/** Steps as training reads them. An item's slot is its index, and a quiz is a turn to ask and a turn to answer. */
export function turnsOf(steps: readonly LoggedStep[], course: Course): Turn[] {
  return steps.flatMap((step) => turnsOfStep(step, course));
}

function turnsOfStep(step: LoggedStep, course: Course): Turn[] {
  const { learner, item: slot, time, correct, kind, choices, echo, explained, probability, activityProbability } = step;
  const common = { item: course.items[slot]!.id, slot, probability, reasons: REASONS };
  if (correct === undefined) {
    const lesson: Decision = { ...common, action: "teach", activity: kind, activityProbability };
    return [{ learner, time, decisions: [lesson] }];
  }
  return [
    { learner, time, decisions: [{ ...common, action: "quiz", exercise: kind }] },
    { learner, time, answer: { slot, exercise: kind, choices, correct, echo, explained }, decisions: [] },
  ];
}
