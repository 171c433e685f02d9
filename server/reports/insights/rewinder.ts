import { eq } from "drizzle-orm";
import type { Decision } from "../../../src/policy/contract.ts";
import { instruct } from "../../../src/tutor/instruct.ts";
import { School } from "../../../src/tutor/school.ts";
import { type Classroom, type Learner, newLearner, type PolicyVersion } from "../../../src/tutor/state.ts";
import { step } from "../../../src/tutor/step.ts";
import { enrolInStudy, tutorFor } from "../../../src/tutor/study.ts";
import { type EventRow, inputOf, instructionOf, isEventRow } from "../../log/entries.ts";
import type { Log } from "../../log/log.ts";
import { log } from "../../store/schema.ts";

/** Waypoints are spread over the log, so their memory does not grow with it. */
const WAYPOINTS = 24;
const LEAST_WAYPOINT_GAP = 5000;

export interface Comparison {
  readonly classId: string;
  /** The log positions of the events to decide again, in order. Never empty. */
  readonly positions: readonly number[];
  readonly other: PolicyVersion;
}

export interface Alternative {
  readonly seq: number;
  readonly decisions: readonly Decision[];
}

interface Waypoint {
  readonly seq: number;
  readonly classroom: Classroom;
  readonly learners: ReadonlyMap<number, Learner>;
}

/** Finds the exact state before past events, which depends on all that the class did earlier. */
export class Rewinder {
  readonly #log: Log;
  #classId: string | undefined;
  #waypoints: Waypoint[] = [];

  constructor(rows: Log) {
    this.#log = rows;
  }

  compare({ classId, positions, other }: Comparison): Alternative[] {
    if (classId !== this.#classId) [this.#classId, this.#waypoints] = [classId, []];
    const start = this.#waypoints.findLast(({ seq }) => seq < positions[0]!);
    const school = new School();
    if (start) school.classrooms.set(classId, start.classroom);
    for (const [number, learner] of start?.learners ?? []) school.learners.set(number, learner);

    const gap = Math.max(LEAST_WAYPOINT_GAP, this.#log.lastSeq() / WAYPOINTS);
    const alternatives: Alternative[] = [];
    for (const row of this.#log.after(start?.seq ?? 0, eq(log.classId, classId))) {
      if (!isEventRow(row)) {
        school.instruct(classId, instructionOf(row), row);
        continue;
      }
      if (row.seq === positions[alternatives.length]) alternatives.push(decideAgain(school, row, other));
      if (alternatives.length === positions.length) break;
      const { classroom } = school.step(classId, row.learner, inputOf(row));
      if (row.seq >= (this.#waypoints.at(-1)?.seq ?? 0) + gap) {
        this.#waypoints.push({ seq: row.seq, classroom, learners: new Map(school.learners) });
      }
    }
    return alternatives;
  }
}

/** The step as it would have gone, with the same random draws, had `other` been promoted just before it. */
function decideAgain(school: School, row: EventRow, other: PolicyVersion): Alternative {
  const before = school.learners.get(row.learner) ?? newLearner(row.learner);
  const { classroom, learner } = enrolInStudy(school.classrooms.get(row.classId)!, before);
  const served = tutorFor(classroom, learner);
  const { live } =
    served.version === other.version
      ? { live: served }
      : instruct({ ...classroom, live: served }, { type: "promote", ...other }, row);
  // A study stays, since it sets tests; whichever arm the learner is in, they now get `live`.
  const study = classroom.study && { ...classroom.study, arms: classroom.study.arms.map(() => live) };
  const { decisions } = step({ ...classroom, live, study, shadow: undefined }, learner, inputOf(row));
  return { seq: row.seq, decisions };
}
