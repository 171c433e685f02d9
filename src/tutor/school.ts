import type { Turn } from "../policy/contract.ts";
import { type Instruction, instruct, type Stamp } from "./instruct.ts";
import { type Classroom, type Learner, newLearner } from "./state.ts";
import { type Input, type Outcome, step } from "./step.ts";

/** Classes and their learners held in memory, for replay and simulation. */
export class School {
  readonly classrooms = new Map<string, Classroom>();
  readonly learners = new Map<number, Learner>();

  instruct(classId: string, instruction: Instruction, stamp: Stamp): void {
    this.classrooms.set(classId, instruct(this.classrooms.get(classId), instruction, stamp));
  }

  step(classId: string, learner: number, input: Input): Outcome {
    const classroom = this.classrooms.get(classId);
    if (!classroom) throw new Error(`log entry ${input.seq} belongs to a class that was never opened`);
    const outcome = step(classroom, this.learners.get(learner) ?? newLearner(learner), input);
    this.classrooms.set(classId, outcome.classroom);
    this.learners.set(learner, outcome.learner);
    return outcome;
  }
}

/** A step as training reads it. */
export function turnOf({ learner, mark, decisions }: Outcome): Turn {
  return { learner: learner.number, time: learner.lastAt, answer: mark, decisions };
}
