import type { Policies } from "../../../src/policy/policy.ts";
import { isInScope } from "../../../src/policy/scope.ts";
import type { Command } from "../../../src/protocol/commands.ts";
import { hasBit } from "../../../src/support/bit-set.ts";
import { valueAt } from "../../../src/support/maps.ts";
import { entriesOf } from "../../../src/support/sparse-array.ts";
import { fold } from "../../../src/support/text.ts";
import { recordDecision } from "../../../src/tutor/consult.ts";
import { Draft } from "../../../src/tutor/draft.ts";
import type { Act, Decided, Explanation, Mark, TestResult } from "../../../src/tutor/facts.ts";
import { markIn } from "../../../src/tutor/facts.ts";
import type { AnonymousEvent } from "../../../src/tutor/input.ts";
import { inputOf } from "../../../src/tutor/input.ts";
import { chanceAfter, openFirstLevel, reward } from "../../../src/tutor/score.ts";
import type { State, Visit } from "../../../src/tutor/state.ts";
import { armOf } from "../../../src/tutor/state.ts";
import { ownTest, testsDue } from "../../../src/tutor/testing.ts";
import type { StepRecord } from "../log.ts";
import { Earnings } from "./earnings.ts";
import type { Format1, Learner1, Row1 } from "./format-1.ts";

// What 0.1.0 said, in both its languages, where a reply is the only record of a fact.
const LEVEL_OPENED = /^(?:Level|Le niveau) (\d+) (?:is now open|est ouvert)/;
const TEST_QUESTION = /^Test (\d+)\/(\d+)\n/;

type Result1 = Pick<TestResult, "kind" | "correct" | "asked"> & { readonly test: number };
type Decision1 = Omit<Decided, "type"> & Explanation;

/** Turns 0.1.0's events into steps, with the facts that their marks, decisions and replies show. */
export class StepConverter {
  readonly #old: Format1;
  readonly #results: ReadonlyMap<unknown, Record<string, unknown>>;
  /** Questions that await an answer, by command or, for an erased learner, by learner and slot. */
  readonly #asked = new Map<string, Pick<Visit, "decidedAt" | "probability">>();
  /** By learner: the marks that no reply has shown a score for yet, which is so in a test. */
  readonly #unscored = new Map<number, Mark[]>();
  readonly #earnings = new Earnings();
  readonly #cutShort = new Set<number>();
  /** The exercise in which each wrong answer was last given. */
  readonly #wrongAnswers = new Map<string, string>();

  constructor(old: Format1) {
    this.#old = old;
    this.#results = new Map([...old.table("test_results")].map((row) => [row.seq, row]));
  }

  /** Of the test whose result is at this position. */
  wasFinished(seq: number): boolean {
    return !this.#cutShort.has(seq);
  }

  /** 0.1.0 accepted an answer for a whole item. It belongs to the question that the teacher saw it given for. */
  questionAnswered(classId: string, slot: number, answer: string): string | undefined {
    return this.#wrongAnswers.get(`${classId} ${slot} ${fold(answer)}`);
  }

  convert(row: Row1, before: State, policies: Policies): [StepRecord, State] {
    const { seq, time, classId, session, courseVersion, policyVersion, transport } = row;
    const { object, command, hears } = JSON.parse(row.body);
    const decisions: Decision1[] = JSON.parse(row.decisions ?? "[]");
    const commands: Command[] = JSON.parse(row.commands ?? "[]");
    const draft = new Draft(before, row, policies);
    const act = actOf(draft, { type: row.type, object, command, hears } as AnonymousEvent, decisions);

    noteArrival(draft, act, policyVersion);
    const visit = visitAnswered(draft, act);
    if (visit) draft.close(visit.target);
    if (row.mark !== null) this.#noteMark(draft, JSON.parse(row.mark), row.commands === null ? undefined : command);
    const mark = markIn(draft);
    if (mark && !mark.correct && row.typed)
      this.#wrongAnswers.set(`${classId} ${mark.slot} ${fold(row.typed)}`, mark.exercise);
    for (const said of commands) this.#noteScore(draft, said);
    for (const { reasons, shadow, ...decided } of decisions)
      recordDecision(draft, { decided: { type: "decided", ...decided }, explanation: { reasons, shadow } });
    this.#noteEnding(draft, act, visit, decisions.at(-1), commands.at(-1));
    const snapshot = this.#old.learnerAt(seq);
    if (snapshot) agreeWith(draft, snapshot);

    const numbers = commands.map(({ id }) => Number(id.split("-")[1]));
    const counted = Math.max(before.learner.commands, ...numbers);
    const step = {
      seq,
      time,
      learner: before.learner.number,
      act,
      facts: draft.facts,
      session,
      commands: counted,
      courseVersion,
      policyVersion,
      arm: armOf(draft),
    };
    const exchange =
      row.eventId === null
        ? undefined
        : { transport, sent: { id: row.eventId, object, command, text: row.typed ?? undefined }, commands };
    return [{ classId, step, explanations: draft.explanations, exchange }, draft.finish(step)];
  }

  #noteMark(draft: Draft, logged: Omit<Mark, "type" | "decidedAt" | "probability">, command: string | undefined): void {
    const key = command ?? `${draft.learner.number} ${logged.slot}`;
    const mark: Mark = {
      type: "marked",
      ...logged,
      ...(this.#asked.get(key) ?? { decidedAt: draft.seq, probability: 1 }),
    };
    this.#asked.delete(key);
    draft.record(mark);
    if (command === undefined) return;
    valueAt(this.#unscored, draft.learner.number, () => []).push(mark);
    if (!mark.explained) reward(draft, mark, this.#earnings.rewards);
  }

  #noteScore(draft: Draft, command: Command): void {
    const { learner } = draft;
    const score = "score" in command ? command.score : undefined;
    const level = command.type === "say" ? Number(LEVEL_OPENED.exec(command.text)?.[1]) : score?.level;
    if (level && level !== learner.level) draft.record({ type: "level", level });
    if (!score) return;
    const marks = this.#unscored.get(learner.number) ?? [];
    this.#unscored.delete(learner.number);
    const points = score.points - learner.points;
    if (command.type === "feedback" && marks.length === 1)
      this.#earnings.note(draft, marks[0]!, points, score.mastered - learner.mastered);
    if (points !== 0) draft.record({ type: "points", points });
    if (score.mastered !== learner.mastered) shareOutBadges(draft, marks, score.mastered);
  }

  /** A mark that has been given stays out of what it was, and is only flagged if its test was cut short. */
  #noteResult(draft: Draft, { test: id, kind, correct, asked }: Result1): void {
    const isOpen = draft.classroom.openTests.some((test) => test.id === id);
    const finished = asked > 0 && (isOpen || asked >= (draft.learner.test?.slots.length ?? 0));
    if (!finished) this.#cutShort.add(draft.seq);
    draft.close("test");
    draft.record({ type: "test-ended", id, kind, correct, answered: asked, asked, finished });
    if (kind !== "own") draft.record({ type: "result-told", test: id });
  }

  #noteEnding(
    draft: Draft,
    act: Act,
    answered: Visit | undefined,
    decision: Decision1 | undefined,
    command: Command | undefined,
  ): void {
    const { seq: decidedAt, learner } = draft;
    if (decision?.action === "quiz")
      this.#asked.set(command?.id ?? `${learner.number} ${decision.slot}`, {
        decidedAt,
        probability: decision.probability,
      });
    const result = this.#results.get(decidedAt) as Result1 | undefined;
    if (result) this.#noteResult(draft, result);
    if (command?.type !== "teach" && command?.type !== "quiz") return;
    const hears = act.type === "touch" ? (act.hears ?? false) : undefined;
    const repeated = learner.visits.find((visit) => visit.command.id === command.id);
    if (repeated)
      draft.open({ ...repeated, command, hears: repeated.target === "test" ? false : (hears ?? repeated.hears) });
    if (repeated || !decision) return;
    const { slot, probability } = decision;
    const opened = { command, slot, decidedAt, probability };
    if (decision.reasons.rule === "test")
      draft.open({ target: "test", ...opened, steps: noteQuestion(draft, command.text, slot), hears: false });
    else {
      const target = answered?.target ?? act.target ?? "course";
      draft.open({ target, ...opened, steps: (answered?.steps ?? 0) + 1, hears: hears ?? answered?.hears ?? false });
    }
  }
}

/** What an object served was not logged. Today's matching stands unless the item that was served says otherwise. */
function actOf({ classroom, syllabus, seq, time }: Draft, event: AnonymousEvent, decisions: readonly Decision1[]): Act {
  const { act } = inputOf(classroom, event, { seq, time });
  const served = decisions.at(-1);
  if (act.type !== "touch" || !served || served.reasons.rule === "test") return act;
  return isInScope(syllabus.scope(act.target!), syllabus.itemOf(served.slot)!)
    ? act
    : { ...act, target: `item:${served.slot}` };
}

function noteArrival(draft: Draft, { type }: Act, policyVersion: number): void {
  const { learner, classroom } = draft;
  const upTo = classroom.messages.at(-1)?.id ?? 0;
  // No two arms shared a version.
  const arm = classroom.study?.arms.findIndex(({ serving }) => serving.version === policyVersion);
  if (arm !== undefined && armOf(draft) === undefined) draft.record({ type: "assigned", arm });
  openFirstLevel(draft);
  if (!learner.informed) draft.record({ type: "informed" });
  if (upTo > learner.lastMessage) draft.record({ type: "messages-read", upTo });
  if (type === "consent") draft.record({ type: "consented" });
  if (type === "erase") draft.record({ type: "asked-to-be-erased" });
}

function visitAnswered({ classroom, learner }: Draft, { type, command }: Act): Visit | undefined {
  const expected = type === "next" ? "teach" : "quiz";
  return classroom.settings.paused
    ? undefined
    : learner.visits.find((visit) => visit.command.id === command && visit.command.type === expected);
}

/** A score tells how many badges are held, and so which changed, unless several answers came since the last. */
function shareOutBadges(draft: Draft, marks: readonly Mark[], mastered: number): void {
  const { learner, syllabus } = draft;
  const held = mastered > learner.mastered;
  const merit = (mark: Mark): number =>
    2 * Number(mark.correct) + Number(mark.correct && !mark.echo) + chanceAfter(draft, mark);
  const likeliestFirst = marks
    .filter(({ slot }) => syllabus.itemOf(slot) !== undefined)
    .sort((one, other) => (held ? 1 : -1) * (merit(other) - merit(one)));
  for (const { slot } of likeliestFirst) {
    if (learner.mastered !== mastered && hasBit(learner.badges, slot) !== held)
      draft.record({ type: "badge", slot, held });
  }
}

/** A paper was never logged, so it is drawn again and put right by each question that was asked. Returns its number. */
function noteQuestion(draft: Draft, text: string, slot: number): number {
  const [number, questions] = TEST_QUESTION.exec(text)!.slice(1).map(Number) as [number, number];
  const due = testsDue(draft)[0] ?? ownTest(draft, questions);
  const isUnderWay = draft.learner.test?.id === due.id;
  const { id, kind, slots } = isUnderWay ? draft.learner.test! : due;
  const expected = slots[number - 1];
  const corrected = slots.map((each) => (each === slot ? (expected ?? each) : each));
  corrected[number - 1] = slot;
  if (!isUnderWay || expected !== slot) draft.record({ type: "test-paper", paper: { id, kind, slots: corrected } });
  draft.record({ type: "test-question", position: number - 1 });
  return number;
}

/** Where a snapshot was taken, it settles whatever the rows left in doubt. */
function agreeWith(draft: Draft, { points, level, records, test }: Learner1): void {
  const { learner } = draft;
  if (points !== learner.points) draft.record({ type: "points", points: points - learner.points });
  if (level !== learner.level) draft.record({ type: "level", level });
  for (const [slot, { mastered: held }] of entriesOf(records))
    if (held !== hasBit(learner.badges, slot)) draft.record({ type: "badge", slot, held });
  if (test && String(test.slots) !== String(learner.test?.slots))
    draft.record({ type: "test-paper", paper: { id: test.id, kind: test.kind, slots: test.slots } });
}
