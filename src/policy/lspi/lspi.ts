import { Matrix, solve } from "ml-matrix";
import { addBlock, groupRows, loadIntoCache, sumOuterProducts } from "../../support/products.ts";
import { greedyActions, rivalsOfFirstAction, STOP } from "./greedy.ts";

export { actionValue, greedyAction, STOP } from "./greedy.ts";

/** Logged steps, column by column. Step i's features are `featureCount` numbers from `i * featureCount`. */
export interface Transitions {
  readonly featureCount: number;
  readonly actionCount: number;
  readonly features: Float64Array;
  readonly actions: Uint8Array;
  readonly rewards: Float64Array;
  /** All zero where the step ended its episode, which makes every next action worth 0. */
  readonly nextFeatures: Float64Array;
}

export interface Transition {
  readonly features: ArrayLike<number>;
  /** From 0. */
  readonly action: number;
  readonly reward: number;
  /** The next state's features; absent where the step ended its episode. */
  readonly next?: ArrayLike<number> | undefined;
}

export interface LspiOptions {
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
  /** One block of `featureCount` weights for each action. */
  readonly weights: number[];
  readonly iterations: number;
  /** Whether the policy stopped changing before the limit. */
  readonly converged: boolean;
}

/** Steps are taken in parts that stay in the processor's cache from choosing their actions to summing them. */
const PART_STEPS = 16_384;
const EVERY_STEP = Int32Array.from({ length: PART_STEPS }, (_, step) => step);

export function packTransitions(steps: readonly Transition[], featureCount: number, actionCount: number): Transitions {
  const features = new Float64Array(steps.length * featureCount);
  const nextFeatures = new Float64Array(steps.length * featureCount);
  for (const [index, step] of steps.entries()) {
    features.set(step.features, index * featureCount);
    if (step.next) nextFeatures.set(step.next, index * featureCount);
  }
  const actions = Uint8Array.from(steps, (step) => step.action);
  const rewards = Float64Array.from(steps, (step) => step.reward);
  return { featureCount, actionCount, features, actions, rewards, nextFeatures };
}

/**
 * Least-squares policy iteration (Lagoudakis and Parr 2003). LSTD-Q values a policy π by solving Aθ = b, where
 * A = Σ φ(s, a)(φ(s, a) − γφ(s′, π(s′)))ᵀ and b = Σ φ(s, a)·r; π then becomes greedy for θ, until it stays the same.
 *
 * Only φ(s′, π(s′)) depends on the policy. So the rest is summed once, and after that a step is visited again
 * only when its next action changes.
 */
export function lspi(log: Transitions, { gamma, ridge, iterationLimit, start, mayStop = false }: LspiOptions): LspiFit {
  const { featureCount, actionCount } = log;
  const order = featureCount * actionCount;
  const a = Float64Array.from(Matrix.eye(order, order, ridge).to1DArray());
  const b = new Float64Array(order);
  const parts = split(log);
  for (const part of parts) addFixedTerms(a, b, part);

  let weights = start ? [...start] : Array<number>(order).fill(0);
  // A policy that always stops adds nothing to A.
  const policy: Int16Array[] = parts.map((part) => new Int16Array(part.actions.length).fill(STOP));
  for (let iterations = 0; ; iterations++) {
    const rivals = rivalsOfFirstAction(weights, featureCount, mayStop);
    let converged = iterations > 0;
    for (const [index, part] of parts.entries()) {
      loadIntoCache(part.features);
      const improved = greedyActions(rivals, part.nextFeatures, part.actions.length);
      for (const { action, before, after, steps } of groupChanges(part, policy[index]!, improved)) {
        converged = false;
        if (iterations >= iterationLimit) return { weights, iterations, converged };
        const block = sumOuterProducts(part.features, part.nextFeatures, featureCount, steps);
        if (before !== STOP) addBlock(a, action, before, block, gamma);
        if (after !== STOP) addBlock(a, action, after, block, -gamma);
      }
      policy[index] = improved;
    }
    if (converged) return { weights, iterations, converged };
    weights = solve(Matrix.from1DArray(order, order, a), Matrix.columnVector(b)).to1DArray();
  }
}

function split(log: Transitions): Transitions[] {
  return Array.from({ length: Math.ceil(log.actions.length / PART_STEPS) }, (_, index) => {
    const [from, to] = [index * PART_STEPS, (index + 1) * PART_STEPS];
    return {
      ...log,
      features: log.features.subarray(from * log.featureCount, to * log.featureCount),
      actions: log.actions.subarray(from, to),
      rewards: log.rewards.subarray(from, to),
      nextFeatures: log.nextFeatures.subarray(from * log.featureCount, to * log.featureCount),
    };
  });
}

/** Adds Σ φ(s, a)φ(s, a)ᵀ to A, and Σ φ(s, a)·r to b. */
function addFixedTerms(a: Float64Array, b: Float64Array, log: Transitions): void {
  const { featureCount, actionCount, features, actions, rewards } = log;
  for (let step = 0; step < actions.length; step++) {
    const block = actions[step]! * featureCount;
    const reward = rewards[step]!;
    for (let index = 0; index < featureCount; index++)
      b[block + index]! += features[step * featureCount + index]! * reward;
  }
  for (const steps of groupRows(EVERY_STEP.subarray(0, actions.length), (step) => actions[step]!, actionCount)) {
    const action = actions[steps[0]!]!;
    addBlock(a, action, action, sumOuterProducts(features, features, featureCount, steps), 1);
  }
}

/** Steps that took `action`, and whose next action was `before` and is now `after`. */
interface Change {
  readonly action: number;
  readonly before: number;
  readonly after: number;
  readonly steps: Int32Array;
}

function groupChanges({ actions, actionCount }: Transitions, policy: Int16Array, improved: Int16Array): Change[] {
  const changed = new Int32Array(actions.length + 1);
  let count = 0;
  for (let step = 0; step < actions.length; step++) {
    changed[count] = step;
    count += Number(policy[step] !== improved[step]);
  }
  const options = actionCount + 1;
  const keyOf = (step: number): number =>
    (actions[step]! * options + policy[step]! - STOP) * options + improved[step]! - STOP;
  return groupRows(changed.subarray(0, count), keyOf, actionCount * options ** 2).map((steps) => ({
    action: actions[steps[0]!]!,
    before: policy[steps[0]!]!,
    after: improved[steps[0]!]!,
    steps,
  }));
}
