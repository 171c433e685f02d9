import { answerContact, type History, lessonContact } from "../knowledge/history.ts";
import type { ClassBeliefs } from "../knowledge/learner-model.ts";
import { modelOf } from "../knowledge/model.ts";
import { baselineTeachChance } from "./baselines/in-order.ts";
import type { Action } from "./contract.ts";
import { valuesOf } from "./default/features.ts";
import { teachChance } from "./default/values.ts";
import { isBaseline, type Policy } from "./policy.ts";

export interface Axis {
  readonly label: string;
  readonly values: readonly number[];
}

export interface PolicyMap {
  readonly columns: Axis;
  readonly rows: Axis;
  /** The likeliest action, by row and then column. */
  readonly actions: readonly (readonly Action[])[];
}

export interface ActivityEstimate {
  readonly id: string;
  /** On the log-odds scale; 0 is an ordinary lesson. */
  readonly estimate: number;
  readonly sd: number;
  readonly uses: number;
}

const KNOWN = [0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95];
const LESSON_CHANCES = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7];
/** A step's price part-way through a visit, in items. */
const TYPICAL_PRICE = 0.07;
const COUNTS = [0, 1, 2, 3, 4];

/** For a learner of average ability. */
export function policyMap(policy: Policy): PolicyMap {
  if (isBaseline(policy)) return baselineMap(policy);
  const model = modelOf(policy.rates);
  const actionAt = (known: number, chance: number): Action => {
    const partly = 2 * model.gradual * known * (1 - known);
    const belief = { partly, known: known - partly / 2 };
    const state = { belief, lessonOdds: chance / (1 - chance), quizOdds: Math.exp(model.quiz), price: TYPICAL_PRICE };
    const values = valuesOf(model, state, policy.weights);
    if (Math.max(values.teach, values.quiz) < 0) return "move_on";
    return teachChance(policy, [], values) >= 0.5 ? "teach" : "quiz";
  };
  return {
    columns: { label: "Chance that the item is known", values: KNOWN },
    rows: { label: "Chance that a lesson works", values: LESSON_CHANCES },
    actions: LESSON_CHANCES.map((chance) => KNOWN.map((known) => actionAt(known, chance))),
  };
}

function baselineMap(policy: Policy): PolicyMap {
  const moment = { step: 0, time: 0 };
  const miss = answerContact([], moment, { choices: 0, echo: false, correct: false, explained: true });
  const historyOf = (misses: number, lessons: number): History => [
    ...new Array(misses).fill(miss),
    ...new Array(lessons).fill(lessonContact([], moment, "")),
  ];
  return {
    columns: { label: "Lessons since", values: COUNTS },
    rows: { label: "Wrong answers", values: COUNTS },
    actions: COUNTS.map((misses) =>
      COUNTS.map((lessons) => (baselineTeachChance(policy, historyOf(misses, lessons)) >= 0.5 ? "teach" : "quiz")),
    ),
  };
}

export function activityEstimates({ kinds }: ClassBeliefs): ActivityEstimate[] {
  return kinds.map(({ id, mean, variance, uses }) => ({ id, estimate: mean, sd: Math.sqrt(variance), uses }));
}
