import type { Answer, Curriculum, Lesson } from "../policy/contract.ts";
import type { Policy } from "../policy/policy.ts";
import { lookUp, type SparseArray, withEntry } from "../support/sparse-array.ts";
import { credit } from "./credit.ts";
import {
  ABILITY_PRIOR,
  type ClassBeliefs,
  corrected,
  findEffect,
  type ItemEffects,
  itemEffects,
  KIND_PRIOR,
  traceOf,
  unusedEffect,
  withEffect,
} from "./effects.ts";
import { answerContact, type Contact, type History, lessonContact } from "./history.ts";
import type { Estimate } from "./lfa.ts";
import { type Belief, masteryOf, modelOf } from "./model.ts";
import { follow } from "./tracing.ts";

export type { ClassBeliefs };

/** What happened rather than what was made of it, so that any version of any policy can read it afresh. */
export interface LearnerBeliefs {
  readonly histories: SparseArray<History>;
  readonly ability: Estimate;
  readonly steps: number;
  /** How many items have had an unaided right answer. */
  readonly recalled: number;
  readonly lessonsInARow: number;
  /** The items taught lately and not asked since, except as an echo, oldest first. */
  readonly unchecked: readonly number[];
  /** The item after which the search for the next one starts. */
  readonly cursor: number;
  readonly shortlist: readonly number[];
  /** What a step has lately been expected to teach this learner, in items. */
  readonly pace: number;
  /** Only under the "online" policy: the lesson or quiz under way. */
  readonly begun?: { readonly item: number; readonly features: readonly number[]; readonly action: number };
}

export interface Mind {
  readonly curriculum: Curriculum;
  readonly policy: Policy;
  readonly shared: ClassBeliefs;
  readonly learner: LearnerBeliefs;
}

export const NEW_CLASS_BELIEFS: ClassBeliefs = { kinds: [], items: [] };
export const NEW_LEARNER_BELIEFS: LearnerBeliefs = {
  histories: [],
  ability: ABILITY_PRIOR,
  steps: 0,
  recalled: 0,
  lessonsInARow: 0,
  unchecked: [],
  cursor: -1,
  shortlist: [],
  pace: 0.15,
};

/** Contacts kept for each item. Older ones say next to nothing about today. */
const KEPT_CONTACTS = 10;
const KEPT_UNCHECKED = 6;
const NO_HISTORY: History = [];

export function historyOf({ curriculum, learner }: Mind, item: number): History {
  return lookUp(learner.histories, curriculum.slots[item]!) ?? NO_HISTORY;
}

/** What the tutor makes of one learner and item now. */
export interface Standing {
  readonly item: number;
  readonly history: History;
  readonly effects: ItemEffects;
  readonly belief: Belief;
}

export function standingOf(mind: Mind, item: number, time: number, model = modelOf(mind.policy.rates)): Standing {
  const { shared, learner } = mind;
  const history = historyOf(mind, item);
  const effects = itemEffects(shared, mind.curriculum.slots[item]!);
  const trace = traceOf(shared, effects, learner.ability.mean, history);
  return { item, history, effects, belief: follow(model, trace, { step: learner.steps, time }) };
}

export function knownProbability(mind: Mind, item: number, time: number): number {
  return masteryOf(standingOf(mind, item, time).belief);
}

export function afterLesson(mind: Mind, { item, activity, time }: Lesson): Mind {
  const { curriculum, shared, learner } = mind;
  const moment = { step: learner.steps, time };
  let histories = withContact(learner.histories, mind, item, lessonContact(historyOf(mind, item), moment, activity));
  for (const other of curriculum.material.activities(item).find(({ id }) => id === activity)?.alsoTeaches ?? []) {
    histories = withContact(histories, mind, other, lessonContact(historyOf(mind, other), moment));
  }
  const kind = findEffect(shared.kinds, activity) ?? unusedEffect(activity, KIND_PRIOR);
  const unchecked = [...learner.unchecked.filter((other) => other !== item), item].slice(-KEPT_UNCHECKED);
  return {
    ...mind,
    shared: { ...shared, kinds: withEffect(shared.kinds, { ...kind, uses: kind.uses + 1 }) },
    learner: { ...learner, histories, steps: learner.steps + 1, lessonsInARow: learner.lessonsInARow + 1, unchecked },
  };
}

export function afterAnswer(mind: Mind, answer: Answer): Mind {
  const { learner } = mind;
  const history = historyOf(mind, answer.item);
  const contact = answerContact(history, { step: learner.steps, time: answer.time }, answer);
  const { shared, ability } = credit(modelOf(mind.policy.rates), mind.shared, {
    slot: answer.slot,
    history,
    answer: contact,
    ability: learner.ability,
  });
  const recalled = learner.recalled + Number(contact.recalls > 0 && !history.at(-1)?.recalls);
  const histories = withContact(learner.histories, mind, answer.item, contact);
  const unchecked = learner.unchecked.filter((other) => answer.echo || other !== answer.item);
  return {
    ...mind,
    shared,
    learner: { ...learner, histories, ability, recalled, steps: learner.steps + 1, lessonsInARow: 0, unchecked },
  };
}

export function adoptPolicy(shared: ClassBeliefs, { fitted }: Policy): ClassBeliefs {
  return fitted ? corrected(shared, fitted) : shared;
}

function withContact(
  histories: SparseArray<History>,
  mind: Mind,
  item: number,
  contact: Contact,
): SparseArray<History> {
  return withEntry(histories, mind.curriculum.slots[item]!, [
    ...historyOf(mind, item).slice(1 - KEPT_CONTACTS),
    contact,
  ]);
}
