import type { CourseVersion, Syllabus } from "../course/syllabus.ts";
import { syllabusOf } from "../course/syllabus.ts";
import type { ClassBeliefs } from "../knowledge/effects.ts";
import { effectOf, itemEffects, traceOf } from "../knowledge/effects.ts";
import type { FittedModel } from "../knowledge/episodes.ts";
import type { Contact, History, Moment } from "../knowledge/history.ts";
import { answerContact, lessonContact } from "../knowledge/history.ts";
import type { Belief, Model } from "../knowledge/model.ts";
import { chanceKnown, chanceOfRight, learningOdds, modelOf } from "../knowledge/model.ts";
import { follow } from "../knowledge/tracing.ts";
import { gainOf } from "../policy/default/features.ts";
import { NEW_PACE, paceAfter } from "../policy/default/pace.ts";
import type { CommandOf } from "../protocol/commands.ts";
import { valueAt } from "../support/maps.ts";
import type { Random } from "../support/random.ts";
import { createRandom } from "../support/random.ts";
import { sum } from "../support/statistics.ts";
import { KEPT_CONTACTS } from "../support/tuning.ts";
import type { Visitor } from "./visit.ts";
/** A learner who is just as the fitted model says, and adds up what they should learn and keep. */
export class ModelledLearner implements Visitor {
  steps = 0;
  quizzes = 0;
  pace = NEW_PACE;
  readonly #syllabus: Syllabus;
  readonly #model: Model;
  readonly #effects: ClassBeliefs;
  readonly #ability: number;
  readonly #seed: number;
  /** Each item has its own draws, so that two policies have the same luck. */
  readonly #items = new Map<number, { readonly history: Contact[]; readonly luck: Random }>();
  #onScreen: number | undefined;
  #taught = 0;

  constructor({
    course,
    fitted,
    ability,
    seed,
  }: { course: CourseVersion; fitted: FittedModel; ability: number; seed: number }) {
    this.#syllabus = syllabusOf(course);
    this.#model = modelOf(fitted.rates);
    this.#effects = fitted.effects;
    this.#ability = ability;
    this.#seed = seed;
  }

  study({ item, activity }: CommandOf<"teach">): void {
    this.#meet(item, (history, moment) => lessonContact(history, moment, activity));
  }

  answer({ item: id, choices }: CommandOf<"quiz">): boolean {
    this.quizzes++;
    const question = { choices: choices?.length ?? 0, echo: this.#slotOf(id) === this.#onScreen };
    return this.#meet(id, (history, moment, belief, luck) => {
      const correct = luck() < chanceOfRight(this.#model, chanceKnown(belief), question);
      return answerContact(history, moment, { ...question, correct, explained: true });
    }).correct;
  }

  /** In items: what the steps taught, less what has faded since. */
  kept(): number {
    return this.#taught - sum([...this.#items].map(([slot, { history }]) => this.#recall(slot, history).faded));
  }

  #slotOf(id: string): number {
    return this.#syllabus.slots[this.#syllabus.itemWithId(id)!]!;
  }

  #meet(id: string, contactOf: (history: History, moment: Moment, belief: Belief, luck: Random) => Contact): Contact {
    const slot = this.#slotOf(id);
    const { history, luck } = valueAt(this.#items, slot, () => ({ history: [], luck: createRandom(this.#seed, slot) }));
    const { belief, ease, faded } = this.#recall(slot, history);
    const contact = contactOf(history, { step: this.steps++, time: 0 }, belief, luck);
    const effect = effectOf(this.#effects, itemEffects(this.#effects, slot), contact.activity);
    const gain = gainOf(this.#model, belief, learningOdds(this.#model, contact, ease, effect));
    if (history.push(contact) > KEPT_CONTACTS) history.shift();
    this.#taught += gain - faded;
    this.#onScreen = slot;
    this.pace = paceAfter(this.pace, gain);
    return contact;
  }

  #recall(slot: number, history: History): { belief: Belief; ease: number; faded: number } {
    const trace = traceOf(this.#effects, itemEffects(this.#effects, slot), this.#ability, history);
    const belief = follow(this.#model, trace, { step: this.steps, time: 0 });
    const last = history.at(-1);
    return {
      belief,
      ease: trace.ease,
      faded: last ? chanceKnown(follow(this.#model, trace, last)) - chanceKnown(belief) : 0,
    };
  }
}
