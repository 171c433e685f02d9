import { cueOf } from "../course/cue.ts";
import { recommendation } from "./consult.ts";
import type { Draft } from "./draft.ts";
import { directoryOf } from "./objects.ts";
import { openNextLevel, scoreOf } from "./score.ts";

/** Ends the reply by naming the object most worth a visit, other than the one for `justLeft`. */
export function sendOnward(draft: Draft, opening: string, justLeft?: number): void {
  const { learner, syllabus, phrases } = draft;
  const directory = directoryOf(draft.classroom);
  const pick = (): number | undefined => {
    const reachable = draft.teachable(directory.reachable(learner.level));
    return reachable.length > 0 ? recommendation(draft, reachable, justLeft) : undefined;
  };
  let next = pick();
  // With nothing left to gain from the open items, a locked level would be a dead end.
  if (next === undefined && justLeft === undefined && !draft.withheld && openNextLevel(draft)) next = pick();
  const score = scoreOf(learner, syllabus);
  if (next === undefined) {
    draft.done(opening || phrases.nothingLeft, { score });
    return;
  }
  const { object, prompt, answers, topic } = syllabus.items[next]!;
  const place = directory.placeOf.get(next);
  // The learner is told the prompt, since an object, or even its room, may be named after the answer.
  const isGiveaway = answers.some((answer) => answer.toLowerCase().includes(topic?.toLowerCase() ?? ""));
  const where = place?.place ?? (isGiveaway ? "" : topic!);
  const gap = opening.includes("\n") ? "\n" : " ";
  const text = `${opening}${gap}${phrases.goTo(cueOf(syllabus.items[next]!), where)}`.trimStart();
  draft.done(text, { goTo: place?.object ?? object ?? prompt, score });
}
