import {
  answerContact,
  type Contact,
  type History,
  isAnswer,
  lessonContact,
  type Moment,
} from "../knowledge/history.ts";
import type { Turn } from "../policy/contract.ts";

/** One learner's contacts with one item. */
export interface Episode {
  readonly slot: number;
  readonly history: Contact[];
  /** For each contact, the probability with which the tutor chose that action; 0 where it is unknown. */
  readonly probabilities: number[];
}

export interface LearnerLog {
  readonly episodes: Map<number, Episode>;
  /** The lessons and answers that the episodes hold. */
  readonly steps: number;
  readonly answers: number;
}

/** A lesson or an answer. Its contact depends on those before it, which the reader keeps. */
export interface LogEntry {
  readonly learner: number;
  readonly slot: number;
  readonly probability: number;
  readonly contactAfter: (history: History) => Contact;
}

/** Time and memory stay bounded on any log, because the oldest episodes make way. */
const MOST_CONTACTS = 150_000;
const LONGEST_EPISODE = 24;

export function* entriesOfLog(turns: Iterable<Turn>): Generator<LogEntry> {
  const learners = new Map<number, { steps: number; quizProbability: number }>();
  for (const { learner, time, answer, decisions } of turns) {
    const progress = entry(learners, learner, () => ({ steps: 0, quizProbability: 0 }));
    if (answer) {
      const moment: Moment = { step: progress.steps++, time };
      const contactAfter = (history: History): Contact => answerContact(history, moment, answer);
      yield { learner, slot: answer.slot, probability: progress.quizProbability, contactAfter };
    }
    for (const { action, slot, activity = "lesson", alsoTeaches = [], probability } of decisions) {
      if (action === "quiz") progress.quizProbability = probability;
      if (action !== "teach") continue;
      const moment: Moment = { step: progress.steps++, time };
      yield { learner, slot, probability, contactAfter: (history) => lessonContact(history, moment, activity) };
      for (const other of alsoTeaches) {
        yield { learner, slot: other, probability: 1, contactAfter: (history) => lessonContact(history, moment) };
      }
    }
  }
}

/** Sorts a log by learner and item. Learners come in their order of arrival; those who never answered are left out. */
export function readLog(turns: Iterable<Turn>): LearnerLog[] {
  const learners = new Map<number, { readonly episodes: Map<number, Episode>; readonly dropped: Set<number> }>();
  const arrivals: [number, number][] = [];
  let oldest = 0;
  let contacts = 0;
  for (const { learner: number, slot, probability, contactAfter } of entriesOfLog(turns)) {
    const learner = entry(learners, number, () => ({ episodes: new Map(), dropped: new Set<number>() }));
    // The end of an episode would mislead without its start.
    if (learner.dropped.has(slot)) continue;
    if (!learner.episodes.has(slot)) arrivals.push([number, slot]);
    const { history, probabilities } = entry(learner.episodes, slot, () => ({ slot, history: [], probabilities: [] }));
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

export function entry<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  if (!map.has(key)) map.set(key, create());
  return map.get(key)!;
}
