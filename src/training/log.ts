import type { Episode, LearnerLog } from "../knowledge/episodes.ts";
import type { Answer, Lesson } from "../knowledge/history.ts";
import {
  answerContact,
  type Contact,
  type History,
  isAnswer,
  lessonContact,
  type Moment,
} from "../knowledge/history.ts";
import { valueAt } from "../support/maps.ts";
import { LONGEST_EPISODE, MOST_CONTACTS } from "../support/tuning.ts";
import type { Decided, Step } from "../tutor/facts.ts";
import { markIn } from "../tutor/facts.ts";

/** What training reads of an event. Each probability is that of the decision to teach or to ask; 0 where unknown. */
export interface Turn {
  readonly learner: number;
  readonly time: number;
  /** It came before the lesson. */
  readonly answer?: Answer & { readonly probability: number };
  readonly lesson?: Lesson & { readonly probability: number };
}

/** A lesson or an answer. Its contact depends on those before it, which the reader keeps. */
export interface LoggedContact {
  readonly learner: number;
  readonly slot: number;
  readonly probability: number;
  readonly contactAfter: (history: History) => Contact;
}

export function turnOf(step: Step): Turn {
  const lesson = step.facts.find(
    (fact): fact is Decided & Lesson => fact.type === "decided" && fact.action === "teach",
  );
  return { learner: step.learner, time: step.time, answer: markIn(step), lesson };
}

export function* contactsOfLog(turns: Iterable<Turn>): Generator<LoggedContact> {
  const learners = new Map<number, { steps: number }>();
  for (const { learner, time, answer, lesson } of turns) {
    const progress = valueAt(learners, learner, () => ({ steps: 0 }));
    if (answer) {
      const { slot, probability } = answer;
      const moment: Moment = { step: progress.steps++, time };
      yield { learner, slot, probability, contactAfter: (history) => answerContact(history, moment, answer) };
    }
    if (!lesson) continue;
    const { slot, activity, alsoTeaches = [], probability } = lesson;
    const moment: Moment = { step: progress.steps++, time };
    yield { learner, slot, probability, contactAfter: (history) => lessonContact(history, moment, activity) };
    for (const other of alsoTeaches) {
      yield { learner, slot: other, probability: 1, contactAfter: (history) => lessonContact(history, moment) };
    }
  }
}

/** Sorts a log by learner and item. Learners come in their order of arrival; those who never answered are left out. */
export function readLog(turns: Iterable<Turn>): LearnerLog[] {
  const learners = new Map<number, { readonly episodes: Map<number, Episode>; readonly dropped: Set<number> }>();
  const arrivals: [number, number][] = [];
  let oldest = 0;
  let contacts = 0;
  for (const { learner: number, slot, probability, contactAfter } of contactsOfLog(turns)) {
    const learner = valueAt(learners, number, () => ({ episodes: new Map(), dropped: new Set<number>() }));
    // The end of an episode would mislead without its start.
    if (learner.dropped.has(slot)) continue;
    if (!learner.episodes.has(slot)) arrivals.push([number, slot]);
    const { history, probabilities } = valueAt(learner.episodes, slot, () => ({
      slot,
      history: [],
      probabilities: [],
    }));
    if (history.length === LONGEST_EPISODE) continue;
    history.push(contactAfter(history));
    probabilities.push(probability);
    for (contacts++; contacts > MOST_CONTACTS; oldest++) {
      const [owner, dropped] = arrivals[oldest]!;
      const { episodes, dropped: gone } = learners.get(owner)!;
      contacts -= episodes.get(dropped)!.history.length;
      episodes.delete(dropped);
      gone.add(dropped);
    }
  }
  return [...learners.values()].map(({ episodes }) => counted(episodes)).filter(({ answers }) => answers > 0);
}

function counted(episodes: Map<number, Episode>): LearnerLog {
  const contacts = [...episodes.values()].flatMap(({ history }) => history);
  const steps = contacts.filter(({ kind }) => kind !== "aside").length;
  return { episodes, steps, answers: contacts.filter(isAnswer).length };
}
