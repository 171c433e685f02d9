import { z } from "zod";
import type { Model } from "../../knowledge/model.ts";
import type { Action, Policy, PolicyContext, PolicyMap } from "../policy.ts";
import { FEATURE_COUNT, valuesOf } from "./features.ts";
import { fitSequencing } from "./fit.ts";
import { chooseNext, mostUseful } from "./sequence.ts";
import type { Planner, Valuation } from "./values.ts";
import { plannerOf, teachChance } from "./values.ts";

type Weights = readonly number[];

const KNOWN = [0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95];
const LESSON_CHANCES = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7];
/** For the map: a step's price part-way through a visit, in items. */
const TYPICAL_PRICE = 0.07;

/** One weight for each feature of each of two actions. */
export function weightsSchema(features: number): z.ZodType<Weights> {
  return z.array(z.number().min(-1e6).max(1e6)).length(2 * features);
}

/** All of a policy but its name, for those that sequence as the default does and value actions by `valuationOf`. */
export function sequencing<Learnt>(
  valuationOf: (weights: Weights | undefined, learnt?: Learnt) => Valuation,
): Omit<Policy<Weights, Learnt>, "name"> {
  const planner = (context: PolicyContext<Weights, Learnt>): Planner =>
    plannerOf(context, valuationOf(context.weights, context.learnt));
  return {
    choose: (context, situation, random) => chooseNext(planner(context), situation, random),
    recommend: (context, items, except) => mostUseful(planner(context), items, except),
    fit: fitSequencing,
    schema: weightsSchema(FEATURE_COUNT),
    gated: true,
    teachChance(stored, model, state, history) {
      const valuation = valuationOf(stored);
      return teachChance(valuation, history, valuesOf(model, state, valuation.weights));
    },
    map: (stored, model) => mapOf(valuationOf(stored), model),
  };
}

/** The starting rule, then LSPI, with UCB for activities. */
export const DEFAULT_POLICY: Policy<Weights> = {
  name: "default",
  summary: "Tutorbridge’s own",
  ...sequencing((weights) => ({ rule: "lspi", weights })),
};

/** For a learner of average ability. */
function mapOf(valuation: Valuation, model: Model): PolicyMap {
  const actionAt = (known: number, chance: number): Action => {
    const partly = 2 * model.gradual * known * (1 - known);
    const belief = { partly, known: known - partly / 2 };
    const state = { belief, lessonOdds: chance / (1 - chance), quizOdds: Math.exp(model.quiz), price: TYPICAL_PRICE };
    const values = valuesOf(model, state, valuation.weights);
    if (Math.max(values.teach, values.quiz) < 0) return "move_on";
    return teachChance(valuation, [], values) >= 0.5 ? "teach" : "quiz";
  };
  return {
    columns: { label: "Chance that the item is known", values: KNOWN },
    rows: { label: "Chance that a lesson works", values: LESSON_CHANCES },
    actions: LESSON_CHANCES.map((chance) => KNOWN.map((known) => actionAt(known, chance))),
  };
}
