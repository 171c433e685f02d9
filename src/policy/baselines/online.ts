import { Matrix } from "ml-matrix";
import { isAnswer } from "../../knowledge/history.ts";
import type { Knowledge } from "../../knowledge/knowledge.ts";
import type { Effects } from "../../knowledge/lfa.ts";
import { independentEffects } from "../../knowledge/lfa.ts";
import { REWARD_VARIANCE, WEIGHT_VARIANCE } from "../../support/tuning.ts";
import { bonus } from "../bandit/ucb.ts";
import { FEATURE_COUNT, featuresOf, ONE_STEP_WEIGHTS, PRICE, QUIZ, TEACH } from "../default/features.ts";
import { sequencing } from "../default/policy.ts";
import { plannerOf, stateOf } from "../default/values.ts";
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
    return { rule: "online", weights: values.mean, bonus: (features, action) => valueBonus(values, features, action) };
  }),
  learn(before, item, after) {
    const { pace } = plannerOf(before, { rule: "online", weights: before.weights });
    const featuresIn = (knowledge: Knowledge): number[] =>
      featuresOf(knowledge.model, stateOf(knowledge, knowledge.of(item), pace));
    const features = featuresIn(before.knowledge);
    const action = isAnswer(after.history(item).at(-1)!) ? QUIZ : TEACH;
    const step = { features, action, reward: features[action]! - features[PRICE]!, next: featuresIn(after) };
    return revisedValues(before.learnt ?? startingValues(before.weights), step);
  },
};

function startingValues(weights: readonly number[] | undefined): Effects {
  const variance = weights ? WEIGHT_VARIANCE.fitted : WEIGHT_VARIANCE.unfitted;
  return independentEffects((weights ?? ONE_STEP_WEIGHTS).map((mean) => ({ mean, variance })));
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
  const [theta, p] = [Matrix.columnVector(mean), Matrix.from1DArray(SIZE, SIZE, covariance)];
  const phi = inBlock(features, action);
  const d = Matrix.sub(phi, inBlock(next!, greedyAction(mean, next!, true)));
  const spread = p.mmul(phi);
  const gain = Matrix.div(spread, REWARD_VARIANCE + Math.max(0, d.dot(spread)));
  return {
    mean: Matrix.mul(gain, reward - d.dot(theta))
      .add(theta)
      .to1DArray(),
    covariance: Matrix.sub(p, gain.mmul(d.transposeMultiply(p))).to1DArray(),
  };
}

function inBlock(features: ArrayLike<number>, action: number): Matrix {
  const column = Matrix.zeros(SIZE, 1);
  return action === STOP ? column : column.setSubMatrix(Matrix.columnVector(features), action * FEATURE_COUNT, 0);
}
