import type { SparseArray } from "../support/sparse-array.ts";
import { entriesOf, lookUp, withEntry } from "../support/sparse-array.ts";
import { ABILITY_PRIOR, KEPT_CONTACTS, KEPT_UNCHECKED, KIND_PRIOR } from "../support/tuning.ts";
import { credit } from "./credit.ts";
import type { ClassBeliefs } from "./effects.ts";
import { findEffect, unusedEffect, withEffect } from "./effects.ts";
import type { Answer, Contact, Lesson } from "./history.ts";
import { answerContact, isAnswer, lessonContact, totalsOf } from "./history.ts";
import type { Estimate } from "./lfa.ts";
import type { Model } from "./model.ts";
import type { PackedHistory } from "./packed-history.ts";
import { packHistory, unpackHistory } from "./packed-history.ts";
/** What a learner has met, and how able they seem. Items are named by slot. */
export interface LearnerBeliefs {
  readonly histories: SparseArray<PackedHistory>;
  /** The ids of the activities that the histories name. */
  readonly activities: readonly string[];
  readonly ability: Estimate;
  readonly steps: number;
  /** How many items have had an unaided right answer. */
  readonly recalled: number;
  readonly lessonsInARow: number;
  /** The items taught lately and not asked since, except as an echo, oldest first. */
  readonly unchecked: readonly number[];
}

export interface Beliefs {
  readonly shared: ClassBeliefs;
  readonly learner: LearnerBeliefs;
}

export const NEW_LEARNER_BELIEFS: LearnerBeliefs = {
  histories: [],
  activities: [],
  ability: ABILITY_PRIOR,
  steps: 0,
  recalled: 0,
  lessonsInARow: 0,
  unchecked: [],
};

export function historyAt({ histories, activities }: LearnerBeliefs, slot: number): Contact[] {
  const packed = lookUp(histories, slot);
  return packed === undefined ? [] : unpackHistory(packed, activities);
}

export function afterLesson(
  { shared, learner }: Beliefs,
  { slot, activity, alsoTeaches }: Lesson,
  time: number,
): Beliefs {
  const { ability, steps, recalled } = learner;
  const activities = learner.activities.includes(activity) ? learner.activities : [...learner.activities, activity];
  let { histories } = learner;
  for (const taught of alsoTeaches ? [slot, ...alsoTeaches] : [slot]) {
    const history = historyAt(learner, taught);
    const contact = lessonContact(history, { step: steps, time }, taught === slot ? activity : undefined);
    histories = withEntry(histories, taught, packedWith(history, contact, activities));
  }
  const { mean, variance, uses, passes } = findEffect(shared.kinds, activity) ?? unusedEffect(activity, KIND_PRIOR);
  const unchecked = learner.unchecked.filter((other) => other !== slot);
  if (unchecked.push(slot) > KEPT_UNCHECKED) unchecked.shift();
  const lessonsInARow = learner.lessonsInARow + 1;
  return {
    shared: {
      kinds: withEffect(shared.kinds, { id: activity, mean, variance, uses: uses + 1, passes }),
      items: shared.items,
    },
    learner: { histories, activities, ability, steps: steps + 1, recalled, lessonsInARow, unchecked },
  };
}

export function afterAnswer(model: Model, { shared, learner }: Beliefs, answer: Answer, time: number): Beliefs {
  const { slot } = answer;
  const { activities, steps } = learner;
  const history = historyAt(learner, slot);
  const contact = answerContact(history, { step: steps, time }, answer);
  const credited = credit(model, shared, { slot, history, answer: contact, ability: learner.ability });
  const recalled = learner.recalled + Number(contact.recalls > 0 && totalsOf(history).recalls === 0);
  const histories = withEntry(learner.histories, slot, packedWith(history, contact, activities));
  const unchecked = answer.echo ? learner.unchecked : learner.unchecked.filter((other) => other !== slot);
  return {
    shared: credited.shared,
    learner: {
      histories,
      activities,
      ability: credited.ability,
      steps: steps + 1,
      recalled,
      lessonsInARow: 0,
      unchecked,
    },
  };
}

/** As if one learner had had all the lessons and quizzes of both. */
export function joinedBeliefs(earlier: LearnerBeliefs, later: LearnerBeliefs): LearnerBeliefs {
  const activities = [...new Set([...earlier.activities, ...later.activities])];
  const slots = new Set([earlier, later].flatMap((each) => [...entriesOf(each.histories)].map(([slot]) => slot)));
  let histories: LearnerBeliefs["histories"] = [];
  let recalled = 0;
  for (const slot of slots) {
    const shifted = historyAt(later, slot).map((contact) => ({ ...contact, step: contact.step + earlier.steps }));
    const history: Contact[] = [];
    for (const contact of [...historyAt(earlier, slot), ...shifted].sort((one, other) => one.time - other.time)) {
      const { kind, activity, time } = contact;
      const moment = { step: Math.max(contact.step, history.at(-1)?.step ?? 0), time };
      history.push(
        isAnswer(contact)
          ? answerContact(history, moment, { ...contact, explained: kind === "quiz" })
          : lessonContact(history, moment, kind === "lesson" ? activity : undefined),
      );
    }
    recalled += Number(totalsOf(history).recalls > 0);
    histories = withEntry(histories, slot, packHistory(history.slice(-KEPT_CONTACTS), activities));
  }
  const { ability } = earlier.ability.variance < later.ability.variance ? earlier : later;
  return { ...later, histories, activities, ability, steps: earlier.steps + later.steps, recalled };
}

/** Uses up `history`. */
function packedWith(history: Contact[], contact: Contact, activities: readonly string[]): PackedHistory {
  if (history.push(contact) > KEPT_CONTACTS) history.shift();
  return packHistory(history, activities);
}
