import { type Syllabus, syllabusOf, type Target } from "../course/syllabus.ts";
import type { GamePhrases } from "../locales/index.ts";
import { LOCALES } from "../locales/index.ts";
import type { Policies } from "../policy/policy.ts";
import type { Command, CommandOf } from "../protocol/commands.ts";
import type { Random } from "../support/random.ts";
import { createRandom } from "../support/random.ts";
import { OPEN_VISITS } from "../support/tuning.ts";
import { WorkingState } from "./apply.ts";
import type { Explanation, Fact } from "./facts.ts";
import type { Stamp, State, Visit } from "./state.ts";
/** A step being decided. Its state moves on only by the facts that it records. */
export class Draft extends WorkingState {
  readonly seq: number;
  readonly time: number;
  readonly phrases: GamePhrases;
  readonly random: Random;
  readonly facts: Fact[] = [];
  readonly explanations: Explanation[] = [];
  readonly commands: Command[] = [];
  /** The slots that may not be taught or practised just now. */
  readonly withheld: ReadonlySet<number> | undefined;
  #commandCount: number;

  constructor(state: State, stamp: Stamp, policies: Policies, isGuest = false) {
    super(state, stamp, policies);
    const { classroom, learner } = state;
    this.seq = stamp.seq;
    this.time = stamp.time;
    this.phrases = LOCALES[classroom.course.course.phrases].game;
    this.random = createRandom(classroom.seed, learner.number, learner.events);
    this.#commandCount = learner.commands;
    // Anyone can be a second guest, hand in a blank test and look its words up.
    const marked = isGuest ? classroom.openTests.filter(({ kind }) => kind !== "pre") : [];
    this.withheld = marked.length > 0 ? new Set(marked.flatMap(({ slots }) => slots)) : undefined;
  }

  get commandCount(): number {
    return this.#commandCount;
  }

  /** What a visit's lesson or question comes from. */
  syllabusAt(target: Visit["target"]): Syllabus {
    const test = target === "test" && this.classroom.openTests.find(({ id }) => id === this.learner.test?.id);
    return test ? syllabusOf(test.course) : this.syllabus;
  }

  teachable(items: readonly number[]): readonly number[] {
    const { withheld, syllabus } = this;
    return withheld ? items.filter((item) => !withheld.has(syllabus.slots[item]!)) : items;
  }

  /** The items of `target` that the learner can be given. */
  scope(target: Target): readonly number[] {
    return this.teachable(this.syllabus.scope(target, this.learner.level));
  }

  record(fact: Fact): void {
    this.facts.push(fact);
    this.take(fact);
  }

  nextCommandId(): string {
    return `${this.learner.number}-${++this.#commandCount}`;
  }

  say(text: string): void {
    this.commands.push({ id: this.nextCommandId(), type: "say", text });
  }

  done(text: string, extras?: Pick<CommandOf<"done">, "goTo" | "score" | "paused">): void {
    this.commands.push({ id: this.nextCommandId(), type: "done", text, ...extras });
  }

  visitAt(target: Visit["target"]): Visit | undefined {
    return this.learner.visits.find((visit) => visit.target === target);
  }

  /** Sends a lesson or a question, and keeps it open until the learner responds. */
  open(visit: Visit): void {
    this.record({ type: "opened", visit });
    for (const { target } of this.learner.visits.slice(OPEN_VISITS)) this.close(target);
    this.commands.push(visit.command);
  }

  close(target: Visit["target"]): void {
    if (this.visitAt(target)) this.record({ type: "closed", target });
  }
}
