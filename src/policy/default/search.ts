import { countSince, isAnswer } from "../../knowledge/history.ts";
import {
  CHECK_WORTH,
  COMPARED,
  IN_PLAY,
  LOOKED_AT,
  MOST_LESSONS_CHECKED,
  ORDER_MARGIN,
  SHORTLISTED,
} from "../../support/tuning.ts";
import { isInScope, positionAfter } from "../scope.ts";
import { DOUBT } from "./features.ts";
import type { Planner } from "./values.ts";
import { appraise, type ItemValues, isResting } from "./values.ts";

export interface Search {
  readonly scope: readonly number[];
  readonly except: number | undefined;
  /** The next step has to be a quiz. */
  readonly mustQuiz: boolean;
}

export interface Found {
  readonly best: ItemValues;
  /** The last item looked at. */
  readonly cursor: number;
  /** The runners-up, which the next search looks at again. */
  readonly shortlist: readonly number[];
}

export function worthOf({ teach, quiz }: ItemValues): number {
  return Math.max(teach, quiz);
}

/**
 * Compares a few items and carries on from there next time, so that its cost does not grow with the course.
 * Undefined when everything within reach is resting.
 */
export function findBest(planner: Planner, { scope, except, mustQuiz }: Search): Found | undefined {
  const { knowledge } = planner;
  const { learner } = knowledge;
  const open: ItemValues[] = [];
  const consider = (item: number): void => {
    if (item === except) return;
    const known = knowledge.of(item);
    if (!isResting(known)) open.push(appraise(planner, known));
  };
  const remembered = mustQuiz ? knowledge.itemsOf(learner.unchecked) : planner.shortlist;
  for (const item of remembered) if (isInScope(scope, item)) consider(item);

  const reach = Math.min(scope.length, IN_PLAY + learner.recalled);
  const start = Math.min(reach, positionAfter(scope, planner.cursor));
  let { cursor } = planner;
  for (let looks = 0; looks < Math.min(reach, LOOKED_AT) && open.length < COMPARED; looks++) {
    cursor = scope[(start + looks) % reach]!;
    if (!remembered.includes(cursor)) consider(cursor);
  }
  // What is left to learn is nearly always at the far end, so this is long only for a learner who has finished.
  for (let position = reach - 1; position >= 0 && open.length === 0; position--) consider(scope[position]!);

  const best = takeBest(open, mustQuiz ? worthAsCheck : worthOf);
  if (!best || mustQuiz) return best && { best, cursor: planner.cursor, shortlist: planner.shortlist };
  const shortlist: number[] = [];
  while (shortlist.length < SHORTLISTED && open.length > 0) shortlist.push(takeBest(open, worthOf)!.item);
  // The search resumes beside a new item, so that a course is met roughly in its own order.
  return { best, cursor: best.history.length === 0 ? best.item : cursor, shortlist };
}

function takeBest(candidates: ItemValues[], worth: (candidate: ItemValues) => number): ItemValues | undefined {
  let best = 0;
  let toBeat = -Infinity;
  for (let index = 0; index < candidates.length; index++) {
    const value = worth(candidates[index]!);
    if (value <= toBeat) continue;
    best = index;
    toBeat = value + ORDER_MARGIN;
  }
  return candidates.splice(best, 1)[0];
}

/** Where a quiz is due anyway, it goes to the item that loses least by being asked, and tells most. */
function worthAsCheck({ teach, quiz, history, features }: ItemValues): number {
  const lessons = countSince(history, isAnswer);
  return quiz - Math.max(0, teach) + CHECK_WORTH * features[DOUBT]! * Math.min(lessons, MOST_LESSONS_CHECKED);
}
