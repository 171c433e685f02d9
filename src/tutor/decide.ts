import type { Policies } from "../policy/policy.ts";
import type { Command } from "../protocol/commands.ts";
import { createRandom, randomIndex } from "../support/random.ts";
import { MESSAGE_LIFE_MS, SESSION_GAP_MS } from "../support/tuning.ts";
import { Draft } from "./draft.ts";
import type { Explanation, Step } from "./facts.ts";
import type { Input } from "./input.ts";
import { play } from "./play.ts";
import { stillExists } from "./question.ts";
import { hasUntoldResult, resultOf } from "./results.ts";
import { missingForNextLevel, openFirstLevel, openNextLevel, rewardLate } from "./score.ts";
import type { Learner, Message, Sitting, State } from "./state.ts";
import { armOf } from "./state.ts";
import { endTest } from "./testing.ts";
export interface Outcome {
  readonly step: Step;
  readonly explanations: readonly Explanation[];
  readonly commands: readonly Command[];
  /** What `apply` makes of the step, which deciding has had to work out anyway. */
  readonly state: State;
}

/** The whole tutor: state and an event in; facts and a reply out. It may change freely between releases. */
export function decide(state: State, input: Input, policies: Policies): Outcome {
  const { seq, time, act } = input;
  const draft = new Draft(state, input, policies, act.guest);
  assignArm(draft);
  if (state.learner.lastSeq < state.classroom.changedAt) catchUp(draft);
  giveNotices(draft);
  play(draft, input);
  const step: Step = {
    seq,
    time,
    learner: state.learner.number,
    act,
    facts: draft.facts,
    session: sessionOf(state.learner, input),
    commands: draft.commandCount,
    courseVersion: state.classroom.course.version,
    policyVersion: draft.serving.version,
    arm: armOf(draft),
  };
  return { step, explanations: draft.explanations, commands: draft.commands, state: draft.finish(step) };
}

/** At random among the arms with fewest learners, which deals them out in shuffled blocks. */
function assignArm(draft: Draft): void {
  const { study, seed } = draft.classroom;
  if (!study || armOf(draft) !== undefined) return;
  const fewest = Math.min(...study.arms.map(({ learners }) => learners));
  const open = [...study.arms.keys()].filter((arm) => study.arms[arm]!.learners === fewest);
  draft.record({ type: "assigned", arm: open[randomIndex(createRandom(seed, study.id, draft.seq), open.length)]! });
}

/** The course or the code has changed since the learner's last event, or a test has ended. */
function catchUp(draft: Draft): void {
  const { test } = draft.learner;
  if (test && resultOf(draft, test)) endTest(draft, test, false);
  for (const visit of draft.learner.visits)
    if (!stillExists(draft.syllabusAt(visit.target), visit)) draft.close(visit.target);
  openFirstLevel(draft);
  for (const sitting of draft.learner.testsTaken) if (!sitting.told) tellResult(draft, sitting);
}

function tellResult(draft: Draft, sitting: Sitting): void {
  const result = resultOf(draft, sitting);
  if (!result) return;
  draft.say(result.text);
  for (const answer of sitting.deferred) rewardLate(draft, answer);
  draft.record({ type: "result-told", test: sitting.id });
  if (sitting.correct > 0 && missingForNextLevel(draft) <= 0) openNextLevel(draft);
}

/** Whether a poll would tell the learner anything. */
export function hasNews(state: State, clock: () => number): boolean {
  const isUnread = (state.classroom.messages.at(-1)?.id ?? 0) > state.learner.lastMessage;
  return (isUnread && messagesFor(state, clock()).length > 0) || hasUntoldResult(state);
}

function messagesFor({ classroom, learner }: State, now: number): Message[] {
  return classroom.messages.filter(
    ({ id, time, learner: addressee }) =>
      id > learner.lastMessage &&
      (addressee === undefined ? now - time < MESSAGE_LIFE_MS : addressee === learner.number),
  );
}

function giveNotices(draft: Draft): void {
  const { learner, phrases, classroom } = draft;
  if (!learner.informed) {
    draft.say(phrases.privacy);
    draft.record({ type: "informed" });
  }
  const latest = classroom.messages.at(-1);
  if (!latest || latest.id <= learner.lastMessage) return;
  for (const { text } of messagesFor(draft, draft.time)) draft.say(phrases.message(text));
  draft.record({ type: "messages-read", upTo: latest.id });
}

function sessionOf({ session, lastAt }: Learner, { seq, time, act }: Input): number {
  const goesOn = session && (act.type === "poll" || (!session.left && Math.abs(time - lastAt) <= SESSION_GAP_MS));
  return goesOn ? session.id : seq;
}
