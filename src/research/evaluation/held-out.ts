import { type Random, shuffled } from "../../support/random.ts";
import { type Interval, ratioInterval, sum } from "../../support/statistics.ts";
import { answersOf, type LearnerSteps } from "../logs/views.ts";

/** Fits to `training`, and gives the chance that each answer of `heldOut` is right, learner after learner. */
export type HeldOutPredictor = (training: readonly LearnerSteps[], heldOut: readonly LearnerSteps[]) => number[];

export interface PredictorScore {
  readonly model: string;
  /** Per answer, in nats. The interval is over learners, whose answers are not independent. */
  readonly logLoss: Interval;
  /** This model's log loss minus the first model's, on the same answers. */
  readonly excessLoss: Interval;
  /** Null where every answer is right or every answer wrong. */
  readonly auc: number | null;
}

export const FOLDS = 5;
const SMALLEST_PROBABILITY = 1e-9;

/** Cross-validation by learner: each is predicted by models fitted to the other folds. It takes two learners. */
export function scoreOnHeldOutLearners(
  histories: readonly LearnerSteps[],
  models: Readonly<Record<string, HeldOutPredictor>>,
  random: Random,
  afterFit: () => void = () => {},
): PredictorScore[] {
  const order = shuffled(random, histories);
  const folds = Array.from({ length: FOLDS }, (_, fold) => order.filter((_, place) => place % FOLDS === fold));
  const outcomes = folds.flat().map((history) => answersOf(history).map((step) => step.correct!));
  const answerCounts = outcomes.map((answers) => answers.length);
  const runs = Object.entries(models).map(([model, predict]) => {
    const chances = folds.flatMap((heldOut, fold) => {
      const predictions = predict(folds.toSpliced(fold, 1).flat(), heldOut);
      afterFit();
      return predictions;
    });
    let end = 0;
    const losses = outcomes.map((answers) => {
      end += answers.length;
      return totalLogLoss(chances.slice(end - answers.length, end), answers);
    });
    return { model, chances, losses };
  });
  return runs.map(({ model, chances, losses }) => ({
    model,
    logLoss: ratioInterval(losses, answerCounts),
    excessLoss: ratioInterval(
      losses.map((loss, place) => loss - runs[0]!.losses[place]!),
      answerCounts,
    ),
    auc: areaUnderCurve(chances, outcomes.flat()),
  }));
}

function totalLogLoss(chances: readonly number[], outcomes: readonly boolean[]): number {
  return sum(
    chances.map((chance, index) => -Math.log(Math.max(outcomes[index] ? chance : 1 - chance, SMALLEST_PROBABILITY))),
  );
}

/** The chance that a right answer had a higher prediction than a wrong one, a tie counting half. */
export function areaUnderCurve(chances: readonly number[], outcomes: readonly boolean[]): number | null {
  const ties = new Map<number, { right: number; wrong: number }>();
  for (const [index, chance] of chances.entries()) {
    const tie = ties.get(chance) ?? { right: 0, wrong: 0 };
    tie[outcomes[index] ? "right" : "wrong"]++;
    ties.set(chance, tie);
  }
  let wrongBelow = 0;
  let wins = 0;
  for (const [, { right, wrong }] of [...ties].sort(([first], [second]) => first - second)) {
    wins += right * (wrongBelow + wrong / 2);
    wrongBelow += wrong;
  }
  const pairs = wrongBelow * (outcomes.length - wrongBelow);
  return pairs === 0 ? null : wins / pairs;
}
