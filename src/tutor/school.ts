import type { Policies } from "../policy/policy.ts";
import { apply } from "./apply.ts";
import type { Outcome } from "./decide.ts";
import { decide } from "./decide.ts";
import type { Step } from "./facts.ts";
import type { Input } from "./input.ts";
import type { Instruction } from "./instructions.ts";
import { applyInstruction } from "./instructions.ts";
import { merged } from "./merge.ts";
import type { Classroom, Learner, Stamp, State } from "./state.ts";
import { newLearner } from "./state.ts";
/** An entry of the log. */
export type Entry = StepEntry | InstructionEntry;

export interface StepEntry {
  readonly classId: string;
  readonly step: Step;
}

export interface InstructionEntry extends Stamp {
  readonly classId: string;
  readonly instruction: Instruction;
}

/**
 * Classes and their learners in memory, as the fold of a log. The server, its start-up, replay, comparisons, exports
 * and `createTutor` all keep their state in one of these.
 */
export class School {
  readonly policies: Policies;
  readonly classrooms = new Map<string, Classroom>();
  readonly learners = new Map<number, Learner>();
  readonly #recall: (learner: number) => Learner;

  /** `recall` gives a learner who is not in memory. */
  constructor(policies: Policies, recall: (learner: number) => Learner = newLearner) {
    this.policies = policies;
    this.#recall = recall;
  }

  learner(number: number): Learner {
    let learner = this.learners.get(number);
    if (!learner) {
      learner = this.#recall(number);
      this.learners.set(number, learner);
    }
    return learner;
  }

  stateOf(classId: string, learner: number): State {
    const classroom = this.classrooms.get(classId);
    if (!classroom) throw new Error(`class "${classId}" was never opened`);
    return { classroom, learner: this.learner(learner) };
  }

  fold(entry: Entry): void {
    const { classId } = entry;
    if ("step" in entry) {
      this.adopt(classId, apply(this.stateOf(classId, entry.step.learner), entry.step, this.policies));
      return;
    }
    const { instruction } = entry;
    this.classrooms.set(classId, applyInstruction(this.classrooms.get(classId), instruction, entry, this.policies));
    if (instruction.type === "decline-erasure")
      this.learners.set(instruction.learner, { ...this.learner(instruction.learner), askedToBeErased: false });
    if (instruction.type === "merge") {
      const { learner, into } = instruction;
      this.learners.set(into, merged(this.stateOf(classId, into), this.learner(learner), entry.seq));
    }
    if (instruction.type === "forget" || instruction.type === "merge") this.learners.delete(instruction.learner);
  }

  /** Decides a new step, and folds it in. */
  serve(classId: string, learner: number, input: Input): Outcome {
    const outcome = decide(this.stateOf(classId, learner), input, this.policies);
    this.adopt(classId, outcome.state);
    return outcome;
  }

  adopt(classId: string, { classroom, learner }: State): void {
    this.classrooms.set(classId, classroom);
    this.learners.set(learner.number, learner);
  }

  /** A school that goes its own way from here. State is immutable, so only references are copied. */
  fork(): School {
    const copy = new School(this.policies, this.#recall);
    for (const [id, classroom] of this.classrooms) copy.classrooms.set(id, classroom);
    for (const [number, learner] of this.learners) copy.learners.set(number, learner);
    return copy;
  }
}
