import { expect, test } from "vitest";
import { answerContact, isAnswer, lessonContact } from "../../src/knowledge/history.ts";
import { chanceKnown, chanceOfRight, modelOf, RATE_NAMES } from "../../src/knowledge/model.ts";
import { flatSlopes, follow, slopesOf } from "../../src/knowledge/tracing.ts";
import { startingPolicy } from "../../src/policy/stored.ts";
import { createRandom, randomIndex } from "../../src/support/random.ts";

const RATES = { ...startingPolicy("default").rates, fadePerStep: -4, momentum: 0.2 };

function randomTrace(random) {
  const history = [];
  for (let index = 0; index < 9; index++) {
    const moment = { step: 20 * index, time: 30_000_000 * index };
    const flip = () => random() < 0.5;
    const answer = { choices: flip() ? 4 : 0, echo: flip(), correct: flip(), explained: flip() };
    const activity = ["card", "parts", undefined][randomIndex(random, 3)];
    history.push(flip() ? answerContact(history, moment, answer) : lessonContact(history, moment, activity));
  }
  return { history, ease: random() - 0.5, effects: history.map(({ kind }) => (kind === "lesson" ? random() : 0)) };
}

function logLikelihood(rates, trace) {
  const model = modelOf(rates);
  return trace.history.reduce((total, contact, index) => {
    if (!isAnswer(contact)) return total;
    const belief = follow(model, { ...trace, history: trace.history.slice(0, index) }, contact);
    const right = chanceOfRight(model, chanceKnown(belief), contact);
    return total + Math.log(contact.correct ? right : 1 - right);
  }, 0);
}

const slopeOf = (at) => (at(1e-5) - at(-1e-5)) / 2e-5;

test("forward-backward gives the true slope of the likelihood in every parameter", () => {
  const random = createRandom(1);
  for (let run = 0; run < 30; run++) {
    const trace = randomTrace(random);
    const rateSlopes = flatSlopes();
    const slopes = slopesOf(modelOf(RATES), trace, rateSlopes);
    for (const name of RATE_NAMES) {
      const numeric = slopeOf((shift) => logLikelihood({ ...RATES, [name]: RATES[name] + shift }, trace));
      expect(rateSlopes[name], name).toBeCloseTo(numeric, 6);
    }
    expect(slopes.ease).toBeCloseTo(
      slopeOf((shift) => logLikelihood(RATES, { ...trace, ease: trace.ease + shift })),
      6,
    );
    for (const [index, { kind }] of trace.history.entries()) {
      if (kind !== "lesson") continue;
      const shifted = (shift) => ({ ...trace, effects: trace.effects.with(index, trace.effects[index] + shift) });
      expect(slopes.effects[index]).toBeCloseTo(
        slopeOf((shift) => logLikelihood(RATES, shifted(shift))),
        6,
      );
    }
  }
});

test("a right answer proves most when typed, less when chosen, and least when it is still on screen", () => {
  const masteryAfter = (question) => {
    const history = [answerContact([], { step: 0, time: 0 }, { ...question, correct: true, explained: false })];
    return chanceKnown(follow(modelOf(RATES), { history, ease: 0, effects: [0] }, history[0]));
  };
  const typed = masteryAfter({ choices: 0, echo: false });
  const chosen = masteryAfter({ choices: 3, echo: false });
  expect(typed).toBeGreaterThan(chosen + 0.1);
  expect(chosen).toBeGreaterThan(masteryAfter({ choices: 0, echo: true }) + 0.05);
});
