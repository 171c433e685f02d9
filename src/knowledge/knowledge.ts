import type { Syllabus } from "../course/syllabus.ts";
import type { Beliefs, LearnerBeliefs } from "./beliefs.ts";
import { historyAt } from "./beliefs.ts";
import type { ClassBeliefs, ItemEffects } from "./effects.ts";
import { itemEffects, traceOf } from "./effects.ts";
import type { History } from "./history.ts";
import type { Belief, Model } from "./model.ts";
import { chanceKnown } from "./model.ts";
import { follow } from "./tracing.ts";
/** What the model makes of one learner and item. */
export interface ItemKnowledge {
  readonly item: number;
  readonly history: History;
  readonly effects: ItemEffects;
  readonly belief: Belief;
}

/** What one learner is believed to know at one moment. Items are named by their index in `syllabus.items`. */
export class Knowledge {
  readonly syllabus: Syllabus;
  readonly model: Model;
  readonly shared: ClassBeliefs;
  readonly learner: LearnerBeliefs;
  /** Milliseconds since 1970. */
  readonly time: number;

  constructor(syllabus: Syllabus, model: Model, { shared, learner }: Beliefs, time: number) {
    this.syllabus = syllabus;
    this.model = model;
    this.shared = shared;
    this.learner = learner;
    this.time = time;
  }

  /** The learner's latest lessons and answers on the item, oldest first. */
  history(item: number): History {
    return historyAt(this.learner, this.syllabus.slots[item]!);
  }

  /** The chance that the learner knows the item. */
  known(item: number): number {
    return chanceKnown(this.of(item).belief);
  }

  of(item: number): ItemKnowledge {
    const { model, shared, learner, time } = this;
    const history = this.history(item);
    const effects = itemEffects(shared, this.syllabus.slots[item]!);
    const trace = traceOf(shared, effects, learner.ability.mean, history);
    return { item, history, effects, belief: follow(model, trace, { step: learner.steps, time }) };
  }

  /** The items of these slots that are still in the course. */
  itemsOf(slots: readonly number[]): number[] {
    const items: number[] = [];
    for (const slot of slots) {
      const item = this.syllabus.itemOf(slot);
      if (item !== undefined) items.push(item);
    }
    return items;
  }
}
