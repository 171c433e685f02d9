import { entriesOf, lookUp, type SparseArray, withEntry } from "../support/sparse-array.ts";
import { CORRECTION_SHARE, DEPARTURE_PRIOR, EASINESS_PRIOR, KIND_PRIOR, MOST_KINDS } from "../support/tuning.ts";
import type { History } from "./history.ts";
import type { Estimate } from "./lfa.ts";
import type { Trace } from "./tracing.ts";

/** What an activity adds to the log-odds that a lesson works. */
export interface ActivityEffect extends Estimate {
  readonly id: string;
  /** For a kind, the lessons given. On one item, the lessons that a quiz has followed. */
  readonly uses: number;
  /** How many of those quizzes were passed. */
  readonly passes: number;
}

export interface ItemEffects {
  readonly easiness: Estimate;
  /** How far each activity departs from its kind on this item. */
  readonly activities: readonly ActivityEffect[];
}

/** What a class has shown about its course. Activity ids are a teacher's text, so they are never object keys. */
export interface ClassBeliefs {
  readonly kinds: readonly ActivityEffect[];
  readonly items: SparseArray<ItemEffects>;
}

export const NEW_CLASS_BELIEFS: ClassBeliefs = { kinds: [], items: [] };

const NEW_ITEM: ItemEffects = { easiness: EASINESS_PRIOR, activities: [] };

export function itemEffects(shared: ClassBeliefs, slot: number): ItemEffects {
  return lookUp(shared.items, slot) ?? NEW_ITEM;
}

export function findEffect(effects: readonly ActivityEffect[], id: string): ActivityEffect | undefined {
  for (const effect of effects) if (effect.id === id) return effect;
  return undefined;
}

export function unusedEffect(id: string, { mean, variance }: Estimate): ActivityEffect {
  return { id, mean, variance, uses: 0, passes: 0 };
}

export function withEffect(effects: readonly ActivityEffect[], effect: ActivityEffect): readonly ActivityEffect[] {
  const index = effects.findIndex(({ id }) => id === effect.id);
  if (index >= 0) return effects.with(index, effect);
  return effects.length < MOST_KINDS ? [...effects, effect] : effects;
}

/** An activity's whole effect on an item: its kind's, which every item informs, plus its own departure. */
export function effectOf(shared: ClassBeliefs, item: ItemEffects, id: string): number {
  return (findEffect(shared.kinds, id)?.mean ?? 0) + (findEffect(item.activities, id)?.mean ?? 0);
}

export function traceOf(shared: ClassBeliefs, item: ItemEffects, ability: number, history: History): Trace {
  const effects: number[] = [];
  for (const { kind, activity } of history) effects.push(kind === "lesson" ? effectOf(shared, item, activity) : 0);
  return { history, ease: ability + item.easiness.mean, effects };
}

/**
 * Draws the online means towards a batch fit's, each by the share of its evidence that the fit saw, so that an old
 * fit hardly moves them. Their variances and counts stay.
 */
export function corrected(online: ClassBeliefs, fitted: ClassBeliefs): ClassBeliefs {
  let items = online.items;
  for (const [slot, fit] of entriesOf(fitted.items)) {
    const { easiness, activities } = itemEffects(online, slot);
    items = withEntry(items, slot, {
      easiness: drawnTowards(easiness, fit.easiness),
      activities: correctedEffects(activities, fit.activities, DEPARTURE_PRIOR),
    });
  }
  return { kinds: correctedEffects(online.kinds, fitted.kinds, KIND_PRIOR), items };
}

function correctedEffects(
  online: readonly ActivityEffect[],
  fitted: readonly ActivityEffect[],
  prior: Estimate,
): readonly ActivityEffect[] {
  return fitted.reduce(
    (effects, fit) =>
      withEffect(effects, drawnTowards(findEffect(effects, fit.id) ?? unusedEffect(fit.id, prior), fit)),
    online,
  );
}

function drawnTowards<Online extends Estimate>(online: Online, fitted: Estimate): Online {
  const share = CORRECTION_SHARE * Math.min(1, online.variance / fitted.variance);
  return { ...online, mean: online.mean + share * (fitted.mean - online.mean) };
}
