import type { Score } from "../protocol/commands.ts";
import { lookUp, withEntry } from "../support/sparse-array.ts";
import { type Draft, say } from "./draft.ts";
import type { ItemRecord, Learner } from "./state.ts";
import type { Syllabus } from "./syllabus.ts";

const POINTS = { typed: 10, chosen: 5, echoed: 2 } as const;
/** How sure the tutor has to be, after a right answer that was no echo, to call an item mastered. */
const MASTERY_PROBABILITY = 0.7;
/** The share of the open items to master before the next level opens. */
const SHARE_TO_OPEN_LEVEL = 0.6;

const NEW_RECORD: ItemRecord = { lessons: 0, answers: 0, correct: 0, mastered: false };

export function recordOf(learner: Learner, slot: number): ItemRecord {
  return lookUp(learner.records, slot) ?? NEW_RECORD;
}

export function scoreOf(learner: Learner, syllabus: Syllabus): Score {
  return { points: learner.points, mastered: learner.mastered, items: syllabus.items.length, level: learner.level };
}

/** Items may have come or gone since the learner's last event. */
export function catchUpWithCourse({ learner, classroom, syllabus }: Draft): void {
  if (learner.courseVersion === classroom.course.version) return;
  learner.courseVersion = classroom.course.version;
  learner.level = Math.max(learner.level, syllabus.levels[0]!);
  if (learner.answers > 0) learner.mastered = syllabus.slots.filter((slot) => recordOf(learner, slot).mastered).length;
}

export function countLesson({ learner }: Draft, slot: number): void {
  const record = recordOf(learner, slot);
  learner.records = withEntry(learner.records, slot, { ...record, lessons: record.lessons + 1 });
}

export function countAnswer({ learner }: Draft, mark: NonNullable<Draft["mark"]>, known: number): void {
  const record = recordOf(learner, mark.slot);
  const right = Number(mark.correct);
  const mastered = mark.correct && (record.mastered || (!mark.echo && known >= MASTERY_PROBABILITY));
  learner.records = withEntry(learner.records, mark.slot, {
    lessons: record.lessons,
    answers: record.answers + 1,
    correct: record.correct + right,
    mastered,
  });
  learner.mastered += Number(mastered) - Number(record.mastered);
  learner.answers += 1;
  learner.correct += right;
  learner.wrongInARow = mark.correct ? 0 : learner.wrongInARow + 1;
  if (mark.correct) learner.points += mark.echo ? POINTS.echoed : mark.choices > 0 ? POINTS.chosen : POINTS.typed;
}

export function missingForNextLevel({ learner, syllabus }: Draft): number {
  return Math.ceil(SHARE_TO_OPEN_LEVEL * syllabus.scope("course", learner.level).length) - learner.mastered;
}

/** False when every level is open already. */
export function openNextLevel(draft: Draft): boolean {
  const next = draft.syllabus.levels.find((level) => level > draft.learner.level);
  if (next === undefined) return false;
  draft.learner.level = next;
  say(draft, draft.phrases.levelOpened(next));
  return true;
}
