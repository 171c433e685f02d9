import type { Course } from "../../course/model.ts";
import type { Turn } from "../../policy/contract.ts";
import type { Policy } from "../../policy/policy.ts";
import type { Command } from "../../protocol/commands.ts";
import { mean } from "../../support/statistics.ts";
import { trainingIsDue } from "../../training/schedule.ts";
import { type Training, type TrainingInput, train } from "../../training/train.ts";
import { instruct } from "../../tutor/instruct.ts";
import { WHOLE_COURSE } from "../../tutor/objects.ts";
import type { Act } from "../../tutor/play.ts";
import { turnOf } from "../../tutor/school.ts";
import { type Classroom, type Learner, newLearner } from "../../tutor/state.ts";
import { step } from "../../tutor/step.ts";
import { syllabusOf } from "../../tutor/syllabus.ts";
import { Pupil, type World } from "./world.ts";

const TOUCH: Act = { type: "touch", object: WHOLE_COURSE };
const FIRST_FRESH_LEARNER = 1_000_000;

/** The numbers of learners that no class has met. Every policy and rule is scored on the same ones. */
export function freshLearners(count: number): number[] {
  return Array.from({ length: count }, (_, index) => FIRST_FRESH_LEARNER + index);
}

/** A class of simulated learners, served by the real step function and trained on the server's schedule. */
export class SimulatedClass {
  readonly world: World;
  turns: Turn[] = [];
  classroom: Classroom;
  /** Changes each policy that passes the gate before it serves. */
  amend = (policy: Policy): Policy => policy;
  #learners = 0;
  /** Infinite in a copy, which is trained only on demand. */
  #turnsAtLastFit = 0;

  constructor(world: World, policy: Policy) {
    this.world = world;
    const opening = { type: "open-class", seed: world.seed, course: courseOf(world), version: 1, policy } as const;
    this.classroom = instruct(undefined, opening, { seq: 0, time: 0 });
  }

  get trainingInput(): TrainingInput {
    const { course, live, seed } = this.classroom;
    return { curriculum: syllabusOf(course), turns: this.turns, serving: live.policy, shared: live.beliefs, seed };
  }

  /** The same class, under `policy` if one is given. */
  copy(policy?: Policy): SimulatedClass {
    const copy = new SimulatedClass(this.world, this.classroom.live.policy);
    copy.classroom = this.classroom;
    copy.turns = [...this.turns];
    copy.#learners = this.#learners;
    copy.#turnsAtLastFit = Infinity;
    if (policy) copy.#promote(policy);
    return copy;
  }

  /** Serves new learners, one after another, until there have been this many. */
  serveUpTo(learners: number): void {
    while (this.#learners < learners) this.#serve(++this.#learners);
  }

  /** Items learnt per 100 steps by new learners, each of whom meets the class as it is now and leaves no mark. */
  scoreAsItStands(learners: number): number {
    const trial = this.copy();
    const scores = freshLearners(learners).map((number) => {
      trial.classroom = this.classroom;
      trial.turns = [];
      const pupil = trial.#serve(number);
      return (100 * pupil.learnt) / pupil.steps;
    });
    return mean(scores);
  }

  /** The learner stops without warning after `steps` lessons and quizzes, and touches again if sent away before. */
  visit(pupil: Pupil, before: Learner, steps: number): Learner {
    const end = pupil.steps + steps;
    let learner = before;
    let event = TOUCH;
    for (;;) {
      const outcome = step(this.classroom, learner, { seq: this.classroom.turns, time: pupil.time, event });
      ({ classroom: this.classroom, learner } = outcome);
      this.turns.push(turnOf(outcome));
      if (trainingIsDue({ turnsAtLastFit: this.#turnsAtLastFit, turns: this.turns.length })) {
        this.#turnsAtLastFit = this.turns.length;
        this.train();
      }
      if (pupil.steps === end) return learner;
      event = respond(pupil, outcome.commands.at(-1)!);
    }
  }

  train(): Training {
    const training = train(this.trainingInput);
    if (training.promoted) this.#promote(this.amend(training.candidate!));
    return training;
  }

  #serve(number: number): Pupil {
    const pupil = new Pupil(this.world, number);
    this.visit(pupil, newLearner(number), this.world.family.steps);
    return pupil;
  }

  #promote(policy: Policy): void {
    const { live, turns } = this.classroom;
    this.classroom = instruct(
      this.classroom,
      { type: "promote", version: live.version + 1, policy },
      { seq: turns, time: 0 },
    );
  }
}

function respond(pupil: Pupil, command: Command): Act {
  if (command.type === "teach") {
    pupil.study(Number(command.item), command.activity);
    return { type: "next", command: command.id };
  }
  if (command.type !== "quiz") return TOUCH;
  const correct = pupil.answer(Number(command.item), command.choices?.length);
  return { type: "answer", command: command.id, text: "", grade: { correct, verdict: correct ? "right" : "wrong" } };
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
