import { Matrix, MatrixTransposeView, WrapperMatrix1D } from "ml-matrix";
import { isAnswer } from "../../knowledge/history.ts";
import type { Knowledge } from "../../knowledge/knowledge.ts";
import type { Effects } from "../../knowledge/lfa.ts";
import { independentEffects } from "../../knowledge/lfa.ts";
import { memoised } from "../../support/memo.ts";
import { REWARD_VARIANCE, WEIGHT_VARIANCE } from "../../support/tuning.ts";
import { bonus } from "../bandit/ucb.ts";
import { FEATURE_COUNT, featuresOf, ONE_STEP_WEIGHTS, PRICE, QUIZ, TEACH } from "../default/features.ts";
import { sequencing } from "../default/policy.ts";
import { paceIn, stateOf } from "../default/values.ts";
import type { Transition } from "../lspi/lspi.ts";
import { actionValue, greedyAction, STOP } from "../lspi/lspi.ts";
import type { Policy } from "../policy.ts";

const SIZE = 2 * FEATURE_COUNT;

/** The default, with its values revised after every step. Until a fit goes live they start from the one-step rule's. */
export const ONLINE: Policy<readonly number[], Effects> = {
  name: "online",
  summary: "Its own, learning between fits",
  ...sequencing<Effects>((weights, learnt) => {
    const values = learnt ?? startingValues(weights);
    return {
      rule: "online",
      weights: values.mean,
      isUnfitted: !weights,
      bonus: (features, action) => valueBonus(values, features, action),
    };
  }),
  learn(before, item, after) {
    const pace = paceIn(before.note);
    const featuresIn = (knowledge: Knowledge): number[] =>
      featuresOf(knowledge.model, stateOf(knowledge, knowledge.of(item), pace));
    const features = featuresIn(before.knowledge);
    const action = isAnswer(after.history(item).at(-1)!) ? QUIZ : TEACH;
    const step = { features, action, reward: features[action]! - features[PRICE]!, next: featuresIn(after) };
    return revisedValues(before.learnt ?? startingValues(before.weights), step);
  },
};

const valuesAround = memoised((weights: readonly number[]): Effects => {
  const variance = weights === ONE_STEP_WEIGHTS ? WEIGHT_VARIANCE.unfitted : WEIGHT_VARIANCE.fitted;
  return independentEffects(weights.map((mean) => ({ mean, variance })));
});

function startingValues(weights: readonly number[] | undefined): Effects {
  return valuesAround(weights ?? ONE_STEP_WEIGHTS);
}

/** One standard deviation of Q(s, a), which draws the policy to actions that it is unsure of. */
function valueBonus({ covariance }: Effects, features: readonly number[], action: number): number {
  const first = action * FEATURE_COUNT;
  const spread = features.map((_, row) =>
    actionValue(covariance, features, ((first + row) * SIZE + first) / FEATURE_COUNT),
  );
  return bonus(actionValue(spread, features, 0), 1);
}

/**
 * Recursive LSTD (Bradtke and Barto 1996), with the greedy next action: for d = φ(s, a) − φ(s′, a′) and the gain
 * K = Pφ / (σ² + dᵀPφ), θ += K(r − dᵀθ) and P −= KdᵀP.
 */
function revisedValues(
  { mean, covariance }: Effects,
  { features, action, reward, next }: Required<Transition>,
): Effects {
  // Vectors are rows, and P is read in place, because a matrix allocates an array for each of its rows.
  const p = new WrapperMatrix1D(covariance as number[], { rows: SIZE });
  const phi = inBlock(features, action);
  const d = inBlock(next!, greedyAction(mean, next!, true))
    .neg()
    .add(phi);
  const spread = phi.mmul(new MatrixTransposeView(p));
  const reach = d.dot(spread);
  // With no discount such a step would add to P, which could then grow without bound.
  if (reach <= 0) return { mean, covariance };
  const gain = spread.div(REWARD_VARIANCE + reach).to1DArray();
  const [error, dP] = [reward - actionValue(mean, d.getRow(0), 0), d.mmul(p).to1DArray()];
  return {
    mean: mean.map((theta, row) => theta + gain[row]! * error),
    covariance: covariance.map((value, cell) => value - gain[Math.floor(cell / SIZE)]! * dP[cell % SIZE]!),
  };
}

function inBlock(features: ArrayLike<number>, action: number): Matrix {
  const row = Matrix.zeros(1, SIZE);
  if (action === STOP) return row;
  for (let index = 0; index < FEATURE_COUNT; index++) row.set(0, action * FEATURE_COUNT + index, features[index]!);
  return row;
}
