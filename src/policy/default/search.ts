import { countSince, isAnswer } from "../../knowledge/history.ts";
import { type Mind, standingOf } from "../../knowledge/learner-model.ts";
import { modelOf } from "../../knowledge/model.ts";
import { DOUBT } from "./features.ts";
import { appraise, isMastered, type Prospect } from "./values.ts";

export interface Search {
  readonly scope: readonly number[];
  readonly time: number;
  readonly except: number | undefined;
  /** The next step has to be a quiz. */
  readonly mustQuiz: boolean;
}

export interface Found {
  readonly best: Prospect;
  /** The last item looked at. */
  readonly cursor: number;
  /** The runners-up, which the next search looks at again. */
  readonly shortlist: readonly number[];
}

// A search compares a few items and carries on from there next time, so its cost does not grow with the course.
const COMPARED = 10;
const SHORTLISTED = 3;
const LOOKED_AT = 16;
/** A long course opens gradually: at most this many items that have yet to be answered right are in play. */
const IN_PLAY = 128;
/** An earlier item in the course is preferred unless a later one is better by this much. */
const ORDER_MARGIN = 0.002;
/** What a quiz is worth to the class, for each lesson that it checks and each unit of doubt that it settles. */
const CHECK_WORTH = 0.7;
const MOST_LESSONS_CHECKED = 2;

export function worthOf({ teach, quiz }: Prospect): number {
  return Math.max(teach, quiz);
}

/** Undefined when everything within reach is mastered. */
export function findBest(mind: Mind, { scope, time, except, mustQuiz }: Search): Found | undefined {
  const { learner } = mind;
  const model = modelOf(mind.policy.rates);
  const open: Prospect[] = [];
  const consider = (item: number): void => {
    if (item === except) return;
    const standing = standingOf(mind, item, time, model);
    if (!isMastered(standing)) open.push(appraise(mind, model, standing, time));
  };
  const remembered = mustQuiz ? learner.unchecked : learner.shortlist;
  for (const item of remembered) if (isInScope(scope, item)) consider(item);

  const reach = Math.min(scope.length, IN_PLAY + learner.recalled);
  const start = Math.min(reach, positionAfter(scope, learner.cursor));
  let { cursor } = learner;
  for (let looks = 0; looks < Math.min(reach, LOOKED_AT) && open.length < COMPARED; looks++) {
    cursor = scope[(start + looks) % reach]!;
    if (!remembered.includes(cursor)) consider(cursor);
  }
  // What is left to master is nearly always at the far end, so this is long only for a learner who has finished.
  for (let position = reach - 1; position >= 0 && open.length === 0; position--) consider(scope[position]!);

  const best = takeBest(open, mustQuiz ? worthAsCheck : worthOf);
  if (!best || mustQuiz) return best && { best, cursor: learner.cursor, shortlist: learner.shortlist };
  const shortlist: number[] = [];
  while (shortlist.length < SHORTLISTED && open.length > 0) shortlist.push(takeBest(open, worthOf)!.item);
  // The search resumes beside a new item, so that a course is met roughly in its own order.
  return { best, cursor: best.history.length === 0 ? best.item : cursor, shortlist };
}

function takeBest(prospects: Prospect[], worth: (prospect: Prospect) => number): Prospect | undefined {
  let best = 0;
  let toBeat = -Infinity;
  for (let index = 0; index < prospects.length; index++) {
    const value = worth(prospects[index]!);
    if (value <= toBeat) continue;
    best = index;
    toBeat = value + ORDER_MARGIN;
  }
  return prospects.splice(best, 1)[0];
}

/** Where a quiz is due anyway, it goes to the item that loses least by being asked, and tells most. */
function worthAsCheck({ teach, quiz, history, features }: Prospect): number {
  const lessons = countSince(history, isAnswer);
  return quiz - Math.max(0, teach) + CHECK_WORTH * features[DOUBT]! * Math.min(lessons, MOST_LESSONS_CHECKED);
}

export function isInScope(scope: readonly number[], item: number): boolean {
  return scope[positionAfter(scope, item) - 1] === item;
}

/** How many items of the ascending `scope` are not after `item`. */
export function positionAfter(scope: readonly number[], item: number): number {
  let low = 0;
  let high = scope.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (scope[middle]! <= item) low = middle + 1;
    else high = middle;
  }
  return low;
}
