import type { Syllabus } from "../course/syllabus.ts";
import type { Score } from "../protocol/commands.ts";
import { hasBit } from "../support/bit-set.ts";
import { MASTERED_CHANCE, POINTS, SHARE_TO_OPEN_LEVEL } from "../support/tuning.ts";
import type { Draft } from "./draft.ts";
import type { Mark } from "./facts.ts";
import type { Learner, Sitting } from "./state.ts";
export function scoreOf(learner: Learner, syllabus: Syllabus): Score {
  return { points: learner.points, mastered: learner.mastered, items: syllabus.items.length, level: learner.level };
}

export interface Rewards {
  readonly points: Readonly<Record<keyof typeof POINTS, number>>;
  readonly masteredChance: number;
}

const REWARDS: Rewards = { points: POINTS, masteredChance: MASTERED_CHANCE };

export function kindOfAnswer({ echo, choices }: Pick<Mark, "echo" | "choices">): keyof typeof POINTS {
  return echo ? "echoed" : choices > 0 ? "chosen" : "typed";
}

/** That the item is known, once its mark has been recorded. */
export function chanceAfter(draft: Draft, { slot }: Pick<Mark, "slot">): number {
  return draft.contextOf(draft.serving).knowledge.known(draft.syllabus.itemOf(slot)!);
}

/** Gives the points for an answer that has been recorded, and gives or takes its item's badge. */
export function reward(draft: Draft, mark: Mark, { points, masteredChance }: Rewards = REWARDS): void {
  const { slot, correct, echo } = mark;
  if (correct) draft.record({ type: "points", points: points[kindOfAnswer(mark)] });
  const had = hasBit(draft.learner.badges, slot);
  const held = correct && (had || (!echo && chanceAfter(draft, mark) >= masteredChance));
  if (held !== had) draft.record({ type: "badge", slot, held });
}

/** The same for an answer in a set test. The learner may have practised since, so the badge goes by what they know now. */
export function rewardLate(draft: Draft, answer: Sitting["deferred"][number]): void {
  const { slot, correct } = answer;
  if (correct) draft.record({ type: "points", points: POINTS[kindOfAnswer({ ...answer, echo: false })] });
  if (draft.syllabus.itemOf(slot) === undefined || hasBit(draft.learner.badges, slot) === correct) return;
  if (chanceAfter(draft, answer) >= MASTERED_CHANCE === correct) draft.record({ type: "badge", slot, held: correct });
}

export function missingForNextLevel({ learner, syllabus }: Draft): number {
  return Math.ceil(SHARE_TO_OPEN_LEVEL * syllabus.scope("course", learner.level).length) - learner.mastered;
}

export function openFirstLevel(draft: Draft): void {
  const level = draft.syllabus.levels[0]!;
  if (draft.learner.level < level) draft.record({ type: "level", level });
}

/** False when every level is open already. */
export function openNextLevel(draft: Draft): boolean {
  const level = draft.syllabus.levels.find((each) => each > draft.learner.level);
  if (level === undefined) return false;
  draft.record({ type: "level", level });
  draft.say(draft.phrases.levelOpened(level));
  return true;
}
