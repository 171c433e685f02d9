import { expect, test } from "vitest";
import { readLog } from "../../../server/importers/tutor-log.ts";
import { fitBktParameters } from "../../../src/research/evaluation/bkt.ts";
import { areaUnderCurve, scoreOnHeldOutLearners } from "../../../src/research/evaluation/held-out.ts";
import { evaluateTutoringLog, modelsFor } from "../../../src/research/evaluation/tutoring-log.ts";
import { answersOf, historiesOf } from "../../../src/research/logs/views.ts";
import { fitWorld } from "../../../src/research/papers/fitted-world.ts";
import { createRandom, randomIndex } from "../../../src/support/random.ts";
import { logistic } from "../../../src/support/statistics.ts";
import { sharedData, withoutSharedData } from "../../shared-data.ts";
import { logFile } from "../logs/files.ts";

const EFFECTS = { card: 0.2, story: 1.2, noise: -0.3 };

/** Simulated learners who get three lessons on each of four items, and a quiz after each lesson. */
function simulatedLog(learners) {
  const random = createRandom(1);
  const rows = ["learner,item,correct,activity"];
  for (let learner = 0; learner < learners; learner++) {
    for (let item = 0; item < 4; item++) {
      for (let lesson = 0, strength = -1; lesson < 3; lesson++) {
        const [activity, effect] = Object.entries(EFFECTS)[randomIndex(random, 3)];
        strength += effect;
        rows.push(`${learner},${item},study,${activity}`, `${learner},${item},${random() < logistic(strength)},`);
      }
    }
  }
  return readLog(logFile(rows.join("\n")));
}

test("BKT's fit recovers the parameters that made the data", () => {
  const truth = { knownAtFirst: 0.5, learns: 0.1, guess: 0.3, slip: 0.05 };
  const random = createRandom(1);
  const sequences = Array.from({ length: 4000 }, () => {
    let known = random() < truth.knownAtFirst;
    return Array.from({ length: 10 }, (_, step) => {
      const correct = random() < (known ? 1 - truth.slip : truth.guess);
      known ||= random() < truth.learns;
      return step === 4 ? undefined : correct;
    });
  });
  const fitted = fitBktParameters(sequences);
  for (const [name, value] of Object.entries(truth)) expect(Math.abs(fitted[name] - value)).toBeLessThan(0.02);
});

test("LFA's fit recovers how much each activity teaches", async () => {
  const { names, effects, activitiesAre } = fitWorld(await simulatedLog(600));
  expect(activitiesAre).toBe("lessons");
  const effectOf = (name) => effects[names.indexOf(name)];
  for (const name of ["story", "noise"]) {
    expect(Math.abs(effectOf(name) - effectOf("card") - (EFFECTS[name] - EFFECTS.card))).toBeLessThan(0.2);
  }
});

test("no model sees the answer that it predicts, or a later one", async () => {
  const log = await simulatedLog(20);
  const [history, ...others] = historiesOf(log);
  const changed = history.map((step, place) =>
    place >= 9 && step.correct !== undefined ? { ...step, correct: !step.correct } : step,
  );
  const unchanged = answersOf(history.slice(0, 10)).length;
  for (const model of Object.values(modelsFor(log))) {
    const predict = (steps) => model(others, [steps]);
    expect(predict(history)).toHaveLength(12);
    expect(predict(changed).slice(0, unchanged)).toEqual(predict(history).slice(0, unchanged));
  }
});

test("no learner is predicted by a model that was fitted to them", async () => {
  const cheat = (training, heldOut) =>
    heldOut.flatMap((history) =>
      answersOf(history).map(({ correct }) => (training.includes(history) ? Number(correct) : 0.5)),
    );
  const [score] = scoreOnHeldOutLearners(historiesOf(await simulatedLog(12)), { cheat }, createRandom(1));
  expect(score).toMatchObject({ logLoss: { mean: expect.closeTo(Math.LN2, 9) }, auc: 0.5 });
});

test("AUC counts ordered pairs, a tie as half", () => {
  expect(areaUnderCurve([0.1, 0.4, 0.4, 0.9], [false, true, false, true])).toBe(3.5 / 4);
});

test("a log of right answers only has finite scores and no AUC, and one learner is too few", async () => {
  const evaluate = async (rows) => evaluateTutoringLog(await readLog(logFile(`learner,item,correct\n${rows}`)), 1);
  for (const { logLoss, auc } of (await evaluate("a,x,1\nb,x,1\nb,y,1")).models) {
    expect([Number.isFinite(logLoss.high), auc]).toEqual([true, null]);
  }
  await expect(evaluate("a,x,1\na,x,0")).rejects.toThrow(/at least two/);
});

test.skipIf(withoutSharedData)(
  "on the real DataShop log, the knowledge model beats item averages, BKT and PFA",
  async () => {
    const { models, reason } = evaluateTutoringLog(await readLog(sharedData("logs/datashop-5513-extract.tsv")), 1);
    const [ours, ...baselines] = models;
    expect(ours.model).toBe("Tutorbridge");
    expect(baselines).toHaveLength(5);
    for (const { logLoss, auc } of baselines) {
      expect(ours.logLoss.mean).toBeLessThan(logLoss.mean);
      expect(ours.auc).toBeGreaterThan(auc);
    }
    expect(reason).toMatch(/no propensities/);
  },
);
