import type { Syllabus } from "../course/syllabus.ts";
import { syllabusOf } from "../course/syllabus.ts";
import type { Beliefs } from "../knowledge/beliefs.ts";
import { afterAnswer, afterLesson } from "../knowledge/beliefs.ts";
import type { Lesson } from "../knowledge/history.ts";
import { Knowledge } from "../knowledge/knowledge.ts";
import { modelOf } from "../knowledge/model.ts";
import type { Policies, Policy, PolicyContext } from "../policy/policy.ts";
import { hasBit, withBit } from "../support/bit-set.ts";
import { KEPT_MISSES, REMEMBERED_TESTS } from "../support/tuning.ts";
import type { Fact, Mark, Step, TestResult } from "./facts.ts";
import { markIn } from "./facts.ts";
import type { Classroom, Learner, PolicyFault, ServingPolicy, Session, Stamp, State } from "./state.ts";
import { armOf, masteredIn, servingOf, withServing } from "./state.ts";
/** The state after a step. It holds no rule of the game, so a change of rule changes nobody's past. */
export function apply(state: State, step: Step, policies: Policies): State {
  const working = new WorkingState(state, step, policies);
  for (const fact of step.facts) working.take(fact);
  return working.finish(step);
}

type Writable<Value> = { -readonly [Field in keyof Value]: Value[Field] };

const NO_NOTE: readonly number[] = [];
const UNTOUCHED = { slots: [], position: 0, correct: 0, missed: [], deferred: [], told: false } as const;

/** `apply`, a fact at a time, so that a decision can rest on the facts before it. What it was given never changes. */
export class WorkingState implements State {
  readonly syllabus: Syllabus;
  readonly policies: Policies;
  readonly #stamp: Stamp;
  readonly #learner: Writable<Learner>;
  #classroom: Classroom;
  #serving: Writable<ServingPolicy>;

  constructor({ classroom, learner }: State, stamp: Stamp, policies: Policies) {
    this.syllabus = syllabusOf(classroom.course);
    this.policies = policies;
    this.#stamp = stamp;
    this.#classroom = classroom;
    this.#learner = { ...learner };
    this.#serving = { ...servingOf(classroom, armOf(this)) };
    // Other code may mean something else by a note's numbers.
    if (learner.lastSeq < classroom.releasedAt) this.#learner.notes = [];
    if (learner.courseVersion === classroom.course.version) return;
    this.#learner.courseVersion = classroom.course.version;
    this.#learner.mastered = masteredIn(classroom.course, learner.badges);
  }

  get classroom(): Classroom {
    return this.#classroom;
  }

  get learner(): Learner {
    return this.#learner;
  }

  get serving(): ServingPolicy {
    return this.#serving;
  }

  /** What a version is given to decide by. A shadow sees the serving version's beliefs. */
  contextOf({ policy, learnt }: ServingPolicy, syllabus: Syllabus = this.syllabus): PolicyContext {
    const knowledge = new Knowledge(syllabus, modelOf(policy.rates), this.#beliefs(), this.#stamp.time);
    return { knowledge, weights: policy.weights, learnt, note: this.noteOf(policy.name) };
  }

  noteOf(policy: string): readonly number[] {
    return this.#learner.notes.find((noted) => noted.policy === policy)?.note ?? NO_NOTE;
  }

  take(fact: Fact): void {
    const learner = this.#learner;
    const { time } = this.#stamp;
    switch (fact.type) {
      case "assigned":
        this.#assign(fact.arm);
        return;
      case "informed":
        learner.informed = true;
        return;
      case "consented":
        learner.consented = true;
        return;
      case "asked-to-be-erased":
        learner.askedToBeErased = true;
        return;
      case "messages-read":
        learner.lastMessage = fact.upTo;
        return;
      case "decided":
        if (fact.action === "teach") this.#learn(fact.slot, afterLesson(this.#beliefs(), fact as Lesson, time));
        return;
      case "noted":
        learner.notes = [fact, ...learner.notes.filter(({ policy }) => policy !== fact.policy)];
        return;
      case "policy-failed":
        this.#countFault(fact);
        return;
      case "opened":
        learner.visits = [fact.visit, ...learner.visits.filter(({ target }) => target !== fact.visit.target)];
        if (fact.visit.command.type === "teach") learner.shown = { slot: fact.visit.slot, time };
        return;
      case "closed":
        learner.visits = learner.visits.filter(({ target }) => target !== fact.target);
        return;
      case "marked":
        this.#countAnswer(fact);
        return;
      case "points":
        learner.points += fact.points;
        return;
      case "badge":
        if (this.syllabus.itemOf(fact.slot) !== undefined)
          learner.mastered += Number(fact.held) - Number(hasBit(learner.badges, fact.slot));
        learner.badges = withBit(learner.badges, fact.slot, fact.held);
        return;
      case "level":
        learner.level = fact.level;
        return;
      case "test-paper":
        learner.test = { ...(learner.test?.id === fact.paper.id ? learner.test : UNTOUCHED), ...fact.paper };
        return;
      case "test-question":
        learner.test = { ...learner.test!, position: fact.position };
        return;
      case "test-ended":
        this.#endTest(fact);
        return;
      case "result-told":
        learner.testsTaken = learner.testsTaken.map((sitting) =>
          sitting.id === fact.test ? { ...sitting, deferred: [], told: true } : sitting,
        );
    }
  }

  finish(step: Step): State {
    const learner = this.#learner;
    const { seq, time, act } = step;
    learner.events++;
    learner.commands = step.commands;
    learner.lastSeq = seq;
    if (act.type === "touch") learner.lastTouch = seq;
    // A poll is the client's doing, and says nothing of whether the learner is there.
    if (act.type !== "poll") [learner.session, learner.lastAt] = [sessionAfter(learner.session, step), time];

    const arm = armOf(this);
    this.#serving.events++;
    const classroom = withServing(this.#classroom, arm, this.#serving);
    if (arm === undefined) return { classroom, learner };
    learner.assignment = { ...learner.assignment!, events: learner.assignment!.events + 1 };
    return { classroom: { ...classroom, live: { ...classroom.live, events: classroom.live.events + 1 } }, learner };
  }

  #beliefs(): Beliefs {
    return { shared: this.#serving.beliefs, learner: this.#learner.beliefs };
  }

  #assign(arm: number): void {
    const study = this.#classroom.study!;
    const joined = study.arms[arm]!;
    this.#classroom = {
      ...this.#classroom,
      study: { ...study, arms: study.arms.with(arm, { ...joined, learners: joined.learners + 1 }) },
    };
    this.#learner.assignment = { study: study.id, arm, joinedSeq: this.#stamp.seq, events: 0 };
    this.#serving = { ...joined.serving };
  }

  #countAnswer(mark: Mark): void {
    const learner = this.#learner;
    const { slot, correct } = mark;
    const { time } = this.#stamp;
    this.#learn(slot, afterAnswer(modelOf(this.#serving.policy.rates), this.#beliefs(), mark, time));
    learner.answers++;
    learner.correct += Number(correct);
    learner.wrongInARow = correct ? 0 : learner.wrongInARow + 1;
    learner.missed = correct ? [] : [slot, ...learner.missed.filter((other) => other !== slot)].slice(0, KEPT_MISSES);
    const { test } = learner;
    if (mark.explained) learner.shown = { slot, time };
    else if (test) {
      const missed = correct ? test.missed : [...test.missed, slot];
      const deferred = mark.deferred ? [...test.deferred, { slot, correct, choices: mark.choices }] : test.deferred;
      learner.test = {
        ...test,
        position: test.position + 1,
        correct: test.correct + Number(correct),
        missed,
        deferred,
      };
    }
  }

  #endTest({ id, kind }: TestResult): void {
    const { test, testsTaken } = this.#learner;
    this.#learner.test = null;
    if (kind === "own") return;
    const kept = testsTaken.filter(
      (taken, place) =>
        testsTaken.length - place < REMEMBERED_TESTS || this.#classroom.openTests.some((open) => open.id === taken.id),
    );
    this.#learner.testsTaken = [...kept, test?.id === id ? test : { ...UNTOUCHED, id, kind }];
  }

  #learn(slot: number, after: Beliefs): void {
    const { shadow } = this.#classroom;
    this.#serving.learnt = this.#learntBy(this.#serving, slot, after);
    if (shadow) {
      const learnt = this.#learntBy(shadow, slot, after);
      this.#classroom = { ...this.#classroom, shadow: { ...shadow, learnt } };
    }
    this.#serving.beliefs = after.shared;
    this.#learner.beliefs = after.learner;
  }

  #learntBy(serving: ServingPolicy, slot: number, after: Beliefs): unknown {
    const policy = this.policies.get(serving.policy.name)!;
    if (!policy.learn) return undefined;
    const item = this.syllabus.itemOf(slot);
    // A test may ask what has left the course.
    if (item === undefined) return serving.learnt;
    const before = this.contextOf(serving);
    try {
      return policy.learn(before, item, new Knowledge(this.syllabus, before.knowledge.model, after, this.#stamp.time));
    } catch (error) {
      this.#countFault(faultOfPolicy(policy, error));
      return serving.learnt;
    }
  }

  #countFault({ policy, message }: PolicyFault): void {
    this.#classroom = {
      ...this.#classroom,
      fault: { policy, message, count: (this.#classroom.fault?.count ?? 0) + 1 },
    };
  }
}

const LONGEST_FAULT = 300;

export function faultOfPolicy({ name }: Policy, error: unknown): PolicyFault {
  const message = error instanceof Error ? error.message : "it threw something that is not an Error";
  return { policy: name, message: String(message).slice(0, LONGEST_FAULT).toWellFormed() };
}

function sessionAfter(latest: Session | null, step: Step): Session {
  const current = latest?.id === step.session ? latest : undefined;
  const mark = markIn(step);
  return {
    id: step.session,
    startedAt: current?.startedAt ?? step.time,
    events: (current?.events ?? 0) + 1,
    answers: (current?.answers ?? 0) + Number(mark !== undefined),
    correct: (current?.correct ?? 0) + Number(mark?.correct === true),
    left: step.act.type === "leave",
  };
}
