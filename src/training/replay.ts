import { ABILITY_PRIOR, effectOf, itemEffects, traceOf } from "../knowledge/effects.ts";
import type { Knowledge } from "../knowledge/fit.ts";
import { modelOf } from "../knowledge/model.ts";
import { flatSlopes, follow, slopesOf } from "../knowledge/tracing.ts";
import type { State } from "../policy/default/features.ts";
import type { Episode, LearnerLog } from "./log.ts";

const ABILITY_RANGE = 5;
const ABILITY_HALVINGS = 8;

/** The learner's most probable ability, by bisection on the slope of its posterior. */
export function abilityOf({ rates, effects }: Knowledge, { episodes }: LearnerLog): number {
  const model = modelOf(rates);
  const unused = flatSlopes();
  let ability = 0;
  for (let halving = 1; halving <= ABILITY_HALVINGS; halving++) {
    let slope = -ability / ABILITY_PRIOR.variance;
    for (const { slot, history } of episodes.values()) {
      slope += slopesOf(model, traceOf(effects, itemEffects(effects, slot), ability, history), unused).ease;
    }
    ability += (Math.sign(slope) * ABILITY_RANGE) / 2 ** halving;
  }
  return ability;
}

/** An episode as a fitted model sees it: the state before each contact, and after the last. */
export function statesOf(knowledge: Knowledge, ability: number, { slot, history }: Episode): Omit<State, "price">[] {
  const { rates, effects } = knowledge;
  const model = modelOf(rates);
  const item = itemEffects(effects, slot);
  const trace = traceOf(effects, item, ability, history);
  const best = Math.max(...[...item.activities, { id: "" }].map(({ id }) => effectOf(effects, item, id)));
  const lessonOdds = Math.exp(model.lesson + trace.ease + best);
  const quizOdds = Math.exp(model.quiz + trace.ease);
  return [...history, history.at(-1)!].map((moment, count) => ({
    belief: follow(model, { ...trace, history: history.slice(0, count) }, moment),
    lessonOdds,
    quizOdds,
  }));
}
