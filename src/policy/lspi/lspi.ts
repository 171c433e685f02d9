import { Matrix, solve } from "ml-matrix";
import { valueAt } from "../../support/maps.ts";

/** One logged step (s, a, r, s′), with its states as features. */
export interface Transition {
  readonly features: ArrayLike<number>;
  /** From 0. */
  readonly action: number;
  readonly reward: number;
  /** Absent where the step ended its episode. */
  readonly next?: ArrayLike<number> | undefined;
}

export interface LspiOptions {
  readonly features: number;
  readonly actions: number;
  /** The discount, from 0 to 1. */
  readonly gamma: number;
  /** Added to A's diagonal, so that a log that lacks an action still has a solution. */
  readonly ridge: number;
  readonly iterationLimit: number;
  /** The weights to start from. Default: zeros. */
  readonly start?: readonly number[] | undefined;
  /** Whether the policy may also stop, which is worth 0 and needs no logged outcome. Default false. */
  readonly mayStop?: boolean;
}

export interface LspiFit {
  /** θ: one block of weights for each action. */
  readonly weights: number[];
  readonly iterations: number;
  /** Whether the policy stopped changing before the limit. */
  readonly converged: boolean;
}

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

/** π(s): the action with the highest value. Ties go to the first, and to acting over stopping. */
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

/**
 * Least-squares policy iteration (Lagoudakis and Parr 2003). LSTD-Q values a policy π by solving Aθ = b, where
 * A = Σ φ(s, a)(φ(s, a) − γφ(s′, π(s′)))ᵀ and b = Σ φ(s, a)·r; π then becomes greedy for θ, until it stays the same.
 *
 * φ(s, a) is φ(s) in the block of a, and zero elsewhere. So each sum is a product Φᵀ·Φ′ added to one block, and a
 * step is summed again only when π(s′) has changed.
 */
export function lspi(log: readonly Transition[], options: LspiOptions): LspiFit {
  const { features: size, actions, gamma, ridge, iterationLimit, start, mayStop = false } = options;
  const a = Matrix.eye(size * actions).mul(ridge);
  const b = Matrix.zeros(size * actions, 1);
  const addTo = (sum: Matrix, row: number, column: number, block: Matrix): void => {
    if (column === STOP) return;
    const [top, left] = [row * size, column * size];
    sum.setSubMatrix(sum.subMatrix(top, top + size - 1, left, left + block.columns - 1).add(block), top, left);
  };

  for (const steps of groupsOf(log.keys(), (step) => log[step]!.action)) {
    const { action } = log[steps[0]!]!;
    const phi = rowsOf(steps, size, (step) => log[step]!.features);
    addTo(a, action, action, phi.gram());
    addTo(b, action, 0, phi.transposeMultiply(rowsOf(steps, 1, (step) => [log[step]!.reward])));
  }

  let weights = start ? [...start] : Array<number>(size * actions).fill(0);
  // A policy that always stops adds nothing to A.
  let policy = log.map(() => STOP);
  for (let iterations = 0; ; iterations++) {
    const improved = log.map(({ next }) => (next ? greedyAction(weights, next, mayStop) : STOP));
    const changed = [...log.keys()].filter((step) => improved[step] !== policy[step]);
    const converged = iterations > 0 && changed.length === 0;
    if (converged || iterations >= iterationLimit) return { weights, iterations, converged };

    const blocksOf = (step: number): number =>
      (log[step]!.action * (actions + 1) + policy[step]!) * (actions + 1) + improved[step]!;
    for (const steps of groupsOf(changed, blocksOf)) {
      const first = steps[0]!;
      const phi = rowsOf(steps, size, (step) => log[step]!.features);
      const onward = phi.transposeMultiply(rowsOf(steps, size, (step) => log[step]!.next!)).mul(gamma);
      addTo(a, log[first]!.action, policy[first]!, onward);
      addTo(a, log[first]!.action, improved[first]!, onward.neg());
    }
    policy = improved;
    weights = solve(a, b).to1DArray();
  }
}

/** A matrix is an array for each row, so large groups are cut to a size that the garbage collector frees quickly. */
const GROUP_ROWS = 1024;

function* groupsOf(steps: Iterable<number>, keyOf: (step: number) => number): Generator<number[]> {
  const groups = new Map<number, number[]>();
  for (const step of steps) {
    const key = keyOf(step);
    const group = valueAt(groups, key, (): number[] => []);
    if (group.push(step) === GROUP_ROWS && groups.delete(key)) yield group;
  }
  yield* groups.values();
}

function rowsOf(steps: readonly number[], columns: number, rowOf: (step: number) => ArrayLike<number>): Matrix {
  const matrix = new Matrix(steps.length, columns);
  for (const [row, step] of steps.entries()) {
    const values = rowOf(step);
    for (let column = 0; column < columns; column++) matrix.set(row, column, values[column]!);
  }
  return matrix;
}
