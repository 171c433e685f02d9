import { joinedBeliefs } from "../knowledge/beliefs.ts";
import { union } from "../support/bit-set.ts";
import { sittingsOf } from "./results.ts";
import type { Learner, Sitting, State } from "./state.ts";
import { answeredIn, masteredIn } from "./state.ts";

/** One person's two records as one. What is open is that of the record that stays, as is the arm of a study that both are in. */
export function merged({ classroom: { course }, learner }: State, other: Learner, seq: number): Learner {
  const badges = union(learner.badges, other.badges);
  const sittings = fullest([...sittingsOf({ learner }), ...sittingsOf({ learner: other })]);
  const test = sittings.find((sitting) => sitting === learner.test || sitting === other.test) ?? null;
  const [earlier, later] = learner.lastAt < other.lastAt ? [learner, other] : [other, learner];
  return {
    ...learner,
    beliefs: joinedBeliefs(earlier.beliefs, later.beliefs),
    badges,
    mastered: masteredIn(course, badges),
    courseVersion: course.version,
    // A note may count in the steps of one record.
    notes: [],
    visits: learner.visits.filter(({ target }) => target !== "test" || test === learner.test),
    test,
    testsTaken: sittings.filter((sitting) => sitting !== test && sitting.kind !== "own"),
    assignment:
      (other.assignment?.study ?? 0) > (learner.assignment?.study ?? 0) ? other.assignment : learner.assignment,
    points: learner.points + other.points,
    answers: learner.answers + other.answers,
    correct: learner.correct + other.correct,
    level: Math.max(learner.level, other.level),
    consented: learner.consented || other.consented,
    askedToBeErased: learner.askedToBeErased || other.askedToBeErased,
    lastMessage: Math.max(learner.lastMessage, other.lastMessage),
    events: learner.events + other.events,
    lastAt: later.lastAt,
    mergedAt: seq,
  };
}

/** Of two goes at one test, the one with more answers counts. */
function fullest(sittings: readonly Sitting[]): Sitting[] {
  const byTest = new Map<number, Sitting>();
  for (const sitting of sittings) {
    const rival = byTest.get(sitting.id);
    if (!rival || answeredIn(sitting) > answeredIn(rival)) byTest.set(sitting.id, sitting);
  }
  return [...byTest.values()].sort((one, another) => Math.abs(one.id) - Math.abs(another.id));
}
