import { createRandom, randomIndex } from "../../support/random.ts";
import { Pupil, type World } from "./world.ts";

/** Those that a bare word list gets. */
const ACTIVITIES = ["card", "contrast", "letters", "parts"];

/** A lesson, or a quiz that is told whether its answer was right. */
type RuleSteps = Generator<{ readonly action: "teach" | "quiz"; readonly item: number }, void, boolean>;

/** One pass over the items. A rule that runs out of things to do starts again. */
type FixedRule = (items: readonly number[]) => RuleSteps;

function itemByItem(visit: (item: number) => RuleSteps): FixedRule {
  return function* (items: readonly number[]): RuleSteps {
    for (const item of items) yield* visit(item);
  };
}

/** Quizzes, and teaches after a wrong answer, until `progress` reaches 1. */
function untilMastered(start: number, after: (progress: number, correct: boolean) => number, goal: number): FixedRule {
  return itemByItem(function* (item: number): RuleSteps {
    for (let progress = start; progress < goal; ) {
      const correct = yield { action: "quiz", item };
      progress = after(progress, correct);
      if (!correct) yield { action: "teach", item };
    }
  });
}

/** Knowledge tracing with all four parameters at 0.1. */
function traced(known: number, correct: boolean): number {
  const ifKnown = known * (correct ? 0.9 : 0.1);
  const posterior = ifKnown / (ifKnown + (1 - known) * (correct ? 0.1 : 0.9));
  return posterior + (1 - posterior) * 0.1;
}

export const FIXED_RULES: Readonly<Record<string, FixedRule>> = {
  "Quiz only": itemByItem(function* (item: number): RuleSteps {
    yield { action: "quiz", item };
  }),
  "Teach only": itemByItem(function* (item: number): RuleSteps {
    yield { action: "teach", item };
  }),
  Alternate: itemByItem(function* (item: number): RuleSteps {
    do yield { action: "teach", item };
    while (!(yield { action: "quiz", item }));
  }),
  *Pretest(items: readonly number[]): RuleSteps {
    const missed: number[] = [];
    for (const item of items) if (!(yield { action: "quiz", item })) missed.push(item);
    while (missed.length > 0) for (const item of missed) yield { action: "teach", item };
  },
  "Three in a row": untilMastered(0, (streak, correct) => (correct ? streak + 1 : 0), 3),
  "BKT 0.95": untilMastered(0.1, traced, 0.95),
};

/** Items learnt per 100 steps by one learner under a fixed rule, with activities at random. */
export function scoreRule(rule: FixedRule, world: World, number: number): number {
  const pupil = new Pupil(world, number);
  const random = createRandom(world.seed, number, -1);
  const items = [...world.difficulties.keys()];
  let plan = rule(items);
  let correct = false;
  while (pupil.steps < world.family.steps) {
    const { value } = plan.next(correct);
    if (!value) plan = rule(items);
    else if (value.action === "quiz") correct = pupil.answer(value.item);
    else pupil.study(value.item, ACTIVITIES[randomIndex(random, ACTIVITIES.length)]!);
  }
  return (100 * pupil.learnt) / pupil.steps;
}
