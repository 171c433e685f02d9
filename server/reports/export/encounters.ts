import type { Course, Item } from "../../../src/course/model.ts";
import type { Decision } from "../../../src/policy/contract.ts";
import type { Mark } from "../../../src/tutor/draft.ts";
import { decisionsOf, type EventRow, markOf } from "../../log/entries.ts";
import type { Person } from "../decision-views.ts";
import type { Pages } from "./encoding.ts";
import { fromScenes, itemAt, type Scene } from "./scenes.ts";
import type { ExportSource } from "./source.ts";

/** A lesson that was shown, or a question that was answered. */
export interface Encounter {
  readonly row: EventRow;
  readonly person: Person;
  readonly course: Course;
  readonly item: Item;
  /** The decision to teach or to ask, and its time. */
  readonly decision: Decision;
  readonly decidedAt: number;
  /** Absent for a lesson. */
  readonly mark?: Mark;
  /** Only in an identified export. */
  readonly typed?: string;
  /** The running study and the learner's arm of it, from 1. */
  readonly condition?: { readonly study: number; readonly arm: number };
}

type Choice = Pick<Encounter, "decision" | "decidedAt">;

export function encountersOf(source: ExportSource): Pages<Encounter> {
  const questions = new OpenQuestions();
  return fromScenes(source, (scene) => {
    const { row } = scene;
    const mark = markOf(row);
    const typed = source.identified ? row.typed! : undefined;
    const encounters: Encounter[] = mark ? [{ ...encounterOf(scene, questions.answered(row)), mark, typed }] : [];
    for (const decision of decisionsOf(row)) {
      if (decision.action === "teach") encounters.push(encounterOf(scene, { decision, decidedAt: row.time }));
      if (decision.action === "quiz") questions.asked(row, decision);
    }
    return encounters;
  });
}

function encounterOf(scene: Scene, choice: Choice): Encounter {
  const { row, person, course, study } = scene;
  const condition = study && {
    study: study.id,
    arm: study.arms.findIndex(({ version }) => version === row.policyVersion) + 1,
  };
  return { row, person, course: course.course, item: itemAt(scene, choice.decision.slot), condition, ...choice };
}

/** Questions that await an answer. A learner can have several open, even on one item, so each goes by its command. */
class OpenQuestions {
  readonly #byCommand = new Map<string, Choice>();

  asked(row: EventRow, decision: Decision): void {
    this.#byCommand.set(JSON.parse(row.commands!).at(-1).id, { decision, decidedAt: row.time });
  }

  answered(row: EventRow): Choice {
    const { command } = JSON.parse(row.body);
    const choice = this.#byCommand.get(command);
    if (!choice) throw new Error(`log entry ${row.seq} answers no logged question`);
    this.#byCommand.delete(command);
    return choice;
  }
}
