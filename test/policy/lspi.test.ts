import { Matrix, solve } from "ml-matrix";
import { expect, test } from "vitest";
import { actionValue, greedyAction, lspi, STOP } from "../../src/policy/lspi/lspi.ts";
import { createRandom, randomIndex } from "../../src/support/random.ts";

const STATES = [0, 1, 2, 3];
const oneHot = (state) => STATES.map((other) => Number(other === state));

test("on Lagoudakis and Parr's four-state chain, the values are those of value iteration", () => {
  // A move goes the other way one time in ten, and the two middle states pay 1.
  const outcomes = (state, action) =>
    Array.from({ length: 10 }, (_, draw) => Math.min(3, Math.max(0, state + ((action === 1) === draw < 9 ? 1 : -1))));
  const rewardIn = (state) => Number(state === 1 || state === 2);
  let exact = STATES.map(() => [0, 0]);
  for (let sweep = 0; sweep < 400; sweep++) {
    exact = STATES.map((state) =>
      [0, 1].map((action) =>
        outcomes(state, action).reduce((sum, next) => sum + (rewardIn(next) + 0.9 * Math.max(...exact[next])) / 10, 0),
      ),
    );
  }
  const log = STATES.flatMap((state) =>
    [0, 1].flatMap((action) =>
      outcomes(state, action).map((next) => ({
        features: oneHot(state),
        action,
        reward: rewardIn(next),
        next: oneHot(next),
      })),
    ),
  );

  const { weights, converged } = lspi(log, { features: 4, actions: 2, gamma: 0.9, ridge: 1e-10, iterationLimit: 20 });
  expect(converged).toBe(true);
  expect(STATES.map((state) => greedyAction(weights, oneHot(state)))).toEqual([1, 1, 0, 0]);
  for (const state of STATES) {
    for (const action of [0, 1])
      expect(actionValue(weights, oneHot(state), action)).toBeCloseTo(exact[state][action], 6);
  }
});

/** LSTD-Q as a textbook writes it. */
function evaluateGreedy(log, weights, size, { gamma, ridge, mayStop }) {
  const inBlock = (features, action) =>
    weights.map((_, index) => (Math.floor(index / size) === action ? features[index % size] : 0));
  const phi = new Matrix(log.map((step) => inBlock(step.features, step.action)));
  const onward = new Matrix(log.map(({ next }) => inBlock(next, next ? greedyAction(weights, next, mayStop) : STOP)));
  const a = phi
    .transpose()
    .mmul(Matrix.sub(phi, onward.mul(gamma)))
    .add(Matrix.eye(weights.length).mul(ridge));
  return solve(a, phi.transpose().mmul(Matrix.columnVector(log.map((step) => step.reward)))).to1DArray();
}

test.each([
  { steps: 7, size: 1, actions: 1, mayStop: true },
  { steps: 301, size: 4, actions: 3, mayStop: true },
  { steps: 20_003, size: 3, actions: 2, mayStop: false },
])("the sums by block give the textbook's weights at every iteration: %o", ({ steps, size, actions, mayStop }) => {
  const random = createRandom(steps);
  const draw = (length) => Array.from({ length }, () => random() - 0.5);
  const log = Array.from({ length: steps }, () => ({
    features: draw(size),
    action: randomIndex(random, actions),
    reward: random() - 0.5,
    next: random() < 0.8 ? draw(size) : undefined,
  }));
  const options = { gamma: 0.9, ridge: 0.1, mayStop, start: draw(size * actions) };
  let expected = options.start;
  for (const iterationLimit of [1, 2, 3]) {
    expected = evaluateGreedy(log, expected, size, options);
    const { weights } = lspi(log, { features: size, actions, ...options, iterationLimit });
    expect(weights).toEqual(expected.map((weight) => expect.closeTo(weight, 9)));
  }
});

test("a policy that may stop does not pay for a costly step", () => {
  const log = [{ features: [1], action: 0, reward: -1, next: [1] }];
  const options = { features: 1, actions: 1, gamma: 0.5, ridge: 0, iterationLimit: 9 };
  expect(lspi(log, options).weights).toEqual([-2]);
  expect(lspi(log, { ...options, mayStop: true }).weights).toEqual([-1]);
  expect(greedyAction([-1], [1], true)).toBe(STOP);
});

test("an empty log gives weights of zero", () => {
  expect(lspi([], { features: 2, actions: 2, gamma: 0.9, ridge: 0.01, iterationLimit: 5 }).weights).toEqual([
    0, 0, 0, 0,
  ]);
});
