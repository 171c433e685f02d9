import type { Course, Item } from "../../../src/course/model.ts";
import type { Decided, Mark, Step } from "../../../src/tutor/facts.ts";
import { decidedIn, markIn } from "../../../src/tutor/facts.ts";
import type { StepEntry } from "../../../src/tutor/school.ts";
import type { Person } from "../../log/people.ts";
import type { Pages } from "./encoding.ts";
import { fromScenes, itemAt, type Scene } from "./scenes.ts";
import type { ExportSource } from "./source.ts";

/** A lesson that was shown, or a question that was answered. */
export interface Encounter {
  readonly classId: string;
  readonly step: Step;
  readonly person: Person;
  readonly course: Course;
  readonly item: Item;
  /** The decision to teach or to ask, and its time. */
  readonly decision: Decided;
  readonly decidedAt: number;
  /** Absent for a lesson. */
  readonly mark?: Mark;
  /** Only in an identified export. */
  readonly typed?: string;
  /** The running study and the learner's arm of it, from 1. */
  readonly condition?: { readonly study: number; readonly arm: number };
}

export function encountersOf(source: ExportSource): Pages<Encounter> {
  return fromScenes(source, (scene) => {
    const { step } = scene;
    const lessons = decidedIn(step)
      .filter(({ action }) => action === "teach")
      .map((decision) => encounterOf(scene, decision, step.time));
    const mark = markIn(step);
    if (!mark) return lessons;
    const { step: asking } = source.log.entry(mark.decidedAt) as StepEntry;
    const typed = source.identified ? source.log.arrivalAt(step.seq)!.sent.text : undefined;
    return [{ ...encounterOf(scene, decidedIn(asking).at(-1)!, asking.time), mark, typed }, ...lessons];
  });
}

function encounterOf(scene: Scene, decision: Decided, decidedAt: number): Encounter {
  const { classId, step, person, course, study } = scene;
  const condition = study && { study: study.id, arm: step.arm! + 1 };
  return {
    classId,
    step,
    person,
    course: course.course,
    item: itemAt(scene, decision.slot),
    condition,
    decision,
    decidedAt,
  };
}
