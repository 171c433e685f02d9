import { eq } from "drizzle-orm";
import { syllabusOf } from "../../../src/course/syllabus.ts";
import type { PolicyVersion } from "../../../src/policy/stored.ts";
import { decide } from "../../../src/tutor/decide.ts";
import type { ExplainedDecision, Step } from "../../../src/tutor/facts.ts";
import { explained } from "../../../src/tutor/facts.ts";
import { applyInstruction } from "../../../src/tutor/instructions.ts";
import { stillExists } from "../../../src/tutor/question.ts";
import { School } from "../../../src/tutor/school.ts";
import type { State } from "../../../src/tutor/state.ts";
import { servingOf } from "../../../src/tutor/state.ts";
import type { Log } from "../../log/log.ts";
import { seqOf } from "../../log/log.ts";
import { inputAgain } from "../../log/verify.ts";
import { log } from "../../store/schema.ts";
import type { Code } from "../../support/code.ts";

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
  readonly decisions: readonly ExplainedDecision[];
  /** Another release served this step, so a difference may come from the release and not from the policy. */
  readonly older: boolean;
  /** False where this release no longer has the lesson or question that the learner was responding to. */
  readonly comparable: boolean;
}

/** Finds the exact state before past events, which depends on all that the class did earlier. */
export class Rewinder {
  readonly #log: Log;
  readonly #code: Code;
  #classId: string | undefined;
  #waypoints: { readonly seq: number; readonly school: School }[] = [];

  constructor(rows: Log, code: Code) {
    this.#log = rows;
    this.#code = code;
  }

  compare({ classId, positions, other }: Comparison): Alternative[] {
    if (classId !== this.#classId) [this.#classId, this.#waypoints] = [classId, []];
    const start = this.#waypoints.findLast(({ seq }) => seq < positions[0]!);
    const school = start?.school.fork() ?? new School(this.#code.policies);
    const gap = Math.max(LEAST_WAYPOINT_GAP, this.#log.lastSeq() / WAYPOINTS);
    const alternatives: Alternative[] = [];
    for (const entry of this.#log.entries({
      first: (start?.seq ?? 0) + 1,
      last: positions.at(-1),
      where: eq(log.classId, classId),
    })) {
      const seq = seqOf(entry);
      if ("step" in entry && seq === positions[alternatives.length]) {
        alternatives.push(decideAgain(school.stateOf(classId, entry.step.learner), entry.step, other, this.#code));
      }
      school.fold(entry);
      if (seq >= (this.#waypoints.at(-1)?.seq ?? 0) + gap) this.#waypoints.push({ seq, school: school.fork() });
    }
    return alternatives;
  }
}

/** The step as it would have gone, with the same mark and random draws, had `other` been promoted just before it. */
function decideAgain(
  { classroom: logged, learner }: State,
  step: Step,
  other: PolicyVersion,
  { policies, release }: Code,
): Alternative {
  const { seq, arm } = step;
  const older = logged.release.code !== release.code;
  const syllabus = syllabusOf(logged.course);
  const responded = learner.visits.find(({ command }) => command.id === step.act.command);
  if (older && responded && !stillExists(syllabus, responded)) return { seq, decisions: [], older, comparable: false };
  const promoted =
    servingOf(logged, arm).version === other.version
      ? logged
      : applyInstruction(logged, { type: "promote", arm, ...other }, step, policies);
  // Whichever arm the learner would be dealt, they now get that version.
  const serving = servingOf(promoted, arm);
  const study = promoted.study && {
    ...promoted.study,
    arms: promoted.study.arms.map((each) => ({ ...each, serving })),
  };
  const classroom = { ...promoted, study, shadow: undefined, changedAt: older ? seq : logged.changedAt };
  const again = decide({ classroom, learner }, inputAgain(classroom, step), policies);
  return { seq, decisions: explained(again.step, again.explanations), older, comparable: true };
}
