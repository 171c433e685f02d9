import type { Course } from "../../course/model.ts";
import { BUILT_IN_POLICIES } from "../../policy/built-in.ts";
import type { Policies } from "../../policy/policy.ts";
import type { StoredPolicy } from "../../policy/stored.ts";
import type { Command } from "../../protocol/commands.ts";
import { mean } from "../../support/statistics.ts";
import { newClassroom } from "../../training/input.ts";
import { MemoryTutor } from "../../training/memory-tutor.ts";
import { trainingIsDue } from "../../training/schedule.ts";
import type { Visitor } from "../../training/visit.ts";
import { playVisit } from "../../training/visit.ts";
import type { Act } from "../../tutor/facts.ts";
import type { Given } from "../../tutor/input.ts";
import type { Classroom } from "../../tutor/state.ts";
import type { World } from "./world.ts";
import { Pupil } from "./world.ts";

const FIRST_FRESH_LEARNER = 1_000_000;

/** The numbers of learners that no class has met. Every policy and rule is scored on the same ones. */
export function freshLearners(count: number): number[] {
  return Array.from({ length: count }, (_, index) => FIRST_FRESH_LEARNER + index);
}

/** The library's tutor, serving simulated learners and trained on the server's schedule. */
export class SimulatedClass extends MemoryTutor {
  readonly world: World;
  /** Changes each policy that passes the gate before it serves. */
  amend = (policy: StoredPolicy): StoredPolicy => policy;
  #learners = 0;
  #isTrained = true;

  constructor(world: World, classroom: Classroom, policies: Policies) {
    super(classroom, policies);
    this.world = world;
  }

  static open(world: World, policy: StoredPolicy, policies: Policies = BUILT_IN_POLICIES): SimulatedClass {
    return new SimulatedClass(world, newClassroom(courseOf(world), policy, world.seed, policies), policies);
  }

  /** The same class, under `policy` if one is given, and trained only on demand. */
  copy(policy?: StoredPolicy): SimulatedClass {
    const copy = this.#branch();
    for (const turn of this.turns) copy.turns.push(turn);
    copy.#learners = this.#learners;
    if (policy) copy.promote(policy);
    return copy;
  }

  /** Serves new learners, one after another, until there have been this many. */
  serveUpTo(learners: number): void {
    while (this.#learners < learners) this.#serveNew(++this.#learners);
  }

  /** Items learnt per 100 steps by new learners, each of whom meets the class as it is now and leaves no mark. */
  scoreAsItStands(learners: number): number {
    const pupils = freshLearners(learners).map((number) => this.#branch().#serveNew(number));
    return mean(pupils.map((pupil) => (100 * pupil.learnt) / pupil.steps));
  }

  visit(pupil: Pupil, number: number, steps: number): void {
    const send = (act: Act, given?: Given): readonly Command[] => {
      const { commands } = this.serve(number, pupil.time, act, given);
      const { live } = this.classroom;
      if (this.#isTrained && trainingIsDue(live)) this.train();
      return commands;
    };
    const visitor: Visitor = {
      get steps() {
        return pupil.steps;
      },
      study: ({ item, activity }) => pupil.study(Number(item), activity),
      answer: ({ item, choices }) => pupil.answer(Number(item), choices?.length),
    };
    playVisit(send, visitor, steps);
  }

  override promote(policy: StoredPolicy): void {
    super.promote(this.amend(policy));
  }

  #branch(): SimulatedClass {
    const branch = new SimulatedClass(this.world, this.classroom, this.trainingInput.policies);
    branch.#isTrained = false;
    return branch;
  }

  #serveNew(number: number): Pupil {
    const pupil = new Pupil(this.world, number);
    this.visit(pupil, number, this.world.family.steps);
    return pupil;
  }
}

function courseOf({ difficulties }: World): Course {
  const items = difficulties.map((_, item) => ({
    id: `${item}`,
    prompt: `meaning ${item}`,
    answers: [`word ${item}`],
    level: 1,
  }));
  return { title: "Simulated course", language: "und", phrases: "en", items };
}
