import { multiplyRows } from "../../support/products.ts";

/** What `greedyAction` gives when stopping beats every action. */
export const STOP = -1;

/** Q(s, a) = θₐᵀφ(s). */
export function actionValue(weights: ArrayLike<number>, features: ArrayLike<number>, action: number): number {
  let value = 0;
  for (let index = 0; index < features.length; index++) {
    value += weights[action * features.length + index]! * features[index]!;
  }
  return value;
}

/** The action with the highest value. Ties go to the first, and to acting over stopping. */
export function greedyAction(weights: ArrayLike<number>, features: ArrayLike<number>, mayStop = false): number {
  let best = STOP;
  let bestValue = -Infinity;
  for (let action = 0; action * features.length < weights.length; action++) {
    const value = actionValue(weights, features, action);
    if (value <= bestValue) continue;
    best = action;
    bestValue = value;
  }
  return mayStop && bestValue < 0 ? STOP : best;
}

/** An action, with its weights minus the first action's. Comparing with the first saves one sum for each step. */
interface Rival {
  readonly action: number;
  readonly advantage: Float64Array;
}

export function rivalsOfFirstAction(weights: readonly number[], size: number, mayStop: boolean): Rival[] {
  const others = [...Array(weights.length / size).keys()].slice(1);
  return (mayStop ? [...others, STOP] : others).map((action) => ({
    action,
    advantage: Float64Array.from(
      { length: size },
      (_, index) => (action === STOP ? 0 : weights[action * size + index]!) - weights[index]!,
    ),
  }));
}

/** `greedyAction` for each of the `count` rows of a table of features. */
export function greedyActions(rivals: readonly Rival[], table: Float64Array, count: number): Int16Array {
  const best = new Int16Array(count);
  const lead = new Float64Array(count);
  for (const { action, advantage } of rivals) {
    const values = multiplyRows(table, advantage);
    for (let step = 0; step < best.length; step++) {
      // Arithmetic, because a branch here would be mispredicted half the time.
      const wins = Number(values[step]! > lead[step]!);
      lead[step] = wins * values[step]! + (1 - wins) * lead[step]!;
      best[step] = wins * action + (1 - wins) * best[step]!;
    }
  }
  return best;
}
