import type { Exercise } from "../course/model.ts";
import type { Target } from "../course/syllabus.ts";
import { isInScope } from "../policy/scope.ts";
import type { Hearing } from "../protocol/events.ts";
import type { Draft } from "./draft.ts";
import type { Act } from "./facts.ts";
import { sendOnward } from "./guide.ts";
import type { Given, Input } from "./input.ts";
import { canPlay, markAnswer } from "./question.ts";
import { resultsOf } from "./results.ts";
import { missingForNextLevel, openNextLevel, scoreOf } from "./score.ts";
import type { Visit } from "./state.ts";
import { carryOn } from "./teaching.ts";
import { finishOwnTest, ownTest, sitTest, testDue } from "./testing.ts";

const PAUSABLE: ReadonlySet<Act["type"]> = new Set(["touch", "next", "answer", "test", "guide"]);

/** The rules of the game: what each kind of event does. */
export function play(draft: Draft, { act, given }: Input): void {
  const { learner, phrases } = draft;
  if (draft.classroom.settings.paused && PAUSABLE.has(act.type)) {
    draft.say(phrases.paused);
    draft.done(phrases.comeBack, { paused: true });
    return;
  }
  switch (act.type) {
    case "touch":
      touch(draft, act.target!, act.hears ?? false);
      break;
    case "next":
    case "answer":
      respond(draft, act, given);
      break;
    case "test":
      sitTest(draft, testDue(draft) ?? ownTest(draft));
      break;
    case "guide":
      sendOnward(draft, "");
      break;
    case "progress": {
      const [latest] = draft.facts.some(({ type }) => type === "result-told") ? [] : resultsOf(draft);
      const score = phrases.progress(scoreOf(learner, draft.syllabus));
      sendOnward(draft, latest ? `${score}\n${latest.text}` : score);
      break;
    }
    case "leave":
      if (learner.test?.kind === "own") finishOwnTest(draft, learner.test);
      else draft.done(phrases.goodbye, { score: scoreOf(learner, draft.syllabus) });
      break;
    case "consent":
      draft.record({ type: "consented" });
      draft.done(phrases.consentGiven);
      break;
    case "join":
      draft.done(phrases.joined);
      break;
    case "erase":
      draft.record({ type: "asked-to-be-erased" });
      draft.done(phrases.erasureAsked);
      break;
    case "poll":
      break;
  }
}

function touch(draft: Draft, target: Target, hears: Hearing): void {
  const test = testDue(draft);
  const open = draft.visitAt(target);
  if (test) sitTest(draft, test);
  else if (open && (open.command.type === "teach" || canPlay(hears, open.command))) draft.open({ ...open, hears });
  else carryOn(draft, { target, hears, steps: 0 });
}

function respond(draft: Draft, act: Act, given: Given | undefined): void {
  const { learner } = draft;
  const expected = act.type === "next" ? "teach" : "quiz";
  const visit = learner.visits.find(({ command }) => command.id === act.command && command.type === expected);
  if (!visit) {
    repeatWhatIsOpen(draft, act.target);
    return;
  }
  const syllabus = draft.syllabusAt(visit.target);
  const item = syllabus.itemOf(visit.slot)!;
  draft.close(visit.target);
  if (visit.command.type === "quiz")
    takeAnswer(draft, visit, syllabus.exercise(item, visit.command.exercise)!, given ?? "");
  const test = testDue(draft);
  if (test) sitTest(draft, test);
  else if (visit.target !== "test") {
    const { target, hears, steps } = visit;
    // An edit may have moved the item to another topic or level.
    const isStillHere = isInScope(draft.scope(target), item);
    carryOn(draft, { target, hears, steps, current: isStillHere ? item : undefined });
  } else sitTest(draft, learner.test!);
}

function takeAnswer(draft: Draft, visit: Visit, exercise: Exercise, given: Given): void {
  const { learner, syllabus } = draft;
  const grade = markAnswer(draft, visit, exercise, given);
  if (visit.target === "test" && learner.test!.kind !== "own") return;
  if (visit.target !== "test") {
    const item = syllabus.itemOf(visit.slot)!;
    draft.commands.push({
      id: draft.nextCommandId(),
      type: "feedback",
      text: syllabus.explain(item, exercise, grade),
      item: syllabus.items[item]!.id,
      correct: grade.correct,
      verdict: grade.verdict,
      score: scoreOf(learner, syllabus),
    });
  }
  if (grade.correct && missingForNextLevel(draft) <= 0) openNextLevel(draft);
}

/** A click on an old dialog is never taken for the answer to a newer question. */
function repeatWhatIsOpen(draft: Draft, target: Target | undefined): void {
  const [latest] = draft.learner.visits;
  const open = latest?.target === "test" || !target ? latest : draft.visitAt(target);
  draft.say(draft.phrases.stale);
  const test = testDue(draft);
  if (test) sitTest(draft, test);
  else if (open) draft.open(open);
  else draft.done(draft.phrases.touchAgain);
}
