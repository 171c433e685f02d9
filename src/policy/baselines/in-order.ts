import type { History } from "../../knowledge/history.ts";
import { answerContact, isAnswer, isRight, lessonContact } from "../../knowledge/history.ts";
import { weightsSchema } from "../default/policy.ts";
import { hasStayedTooLong, isQuizDue } from "../limits.ts";
import { radialFeatures } from "../lspi/count-features.ts";
import { greedyAction } from "../lspi/lspi.ts";
import type { TeachOrQuizState, TeachOrQuizStep } from "../lspi/steps.ts";
import { ACTIONS, successRate } from "../lspi/steps.ts";
import { fitWeights } from "../lspi/teach-or-quiz.ts";
import type { Choice, Decision, Policy, PolicyMap } from "../policy.ts";
import { positionAfter } from "../scope.ts";
import { rateByEstimate } from "./activity-rules.ts";

// Pietquin, Daubigney and Geist's method and its two baselines. The paper has one item and one way to teach it, so
// these take the items in order, leave each after a right answer, and pick activities at random.

type ChanceOfLesson = (history: History, weights: readonly number[] | undefined) => number;

const COUNTS = [0, 1, 2, 3, 4];

export const ALTERNATE = inOrder("alternate", "Teach and quiz in turn", (history) =>
  Number(history.at(-1)?.kind !== "lesson"),
);

export const RANDOM = inOrder("random", "A coin between lesson and quiz", () => 0.5);

/** It tosses a coin until it is fitted, as the paper's logs did, and the paper has no gate. */
export const TWO_NUMBER: Policy<readonly number[]> = {
  ...inOrder("two-number", "The LSPI paper’s state", (history, weights) =>
    weights ? Number(ACTIONS[greedyAction(weights, radialFeatures(countsOf(history)))] === "teach") : 0.5,
  ),
  schema: weightsSchema(radialFeatures(countsOf([])).length),
  /** As printed: the reward is the success rate after a quiz. */
  fit({ learners }) {
    const histories = learners.flatMap(({ episodes }) => [...episodes.values()].map(({ history }) => history));
    const steps = histories.flatMap((history) =>
      history.flatMap((contact, index): TeachOrQuizStep | [] => {
        if (contact.kind === "aside") return [];
        const [state, next] = [countsOf(history.slice(0, index)), countsOf(history.slice(0, index + 1))];
        return isAnswer(contact)
          ? { state, action: "quiz", reward: successRate(next), next }
          : { state, action: "teach", reward: 0, next };
      }),
    );
    return fitWeights(steps, { gamma: 0.9, strategy: "paper" }).weights;
  },
};

function countsOf(history: History): TeachOrQuizState {
  return {
    lessons: history.filter(({ kind }) => kind === "lesson").length,
    quizzes: history.filter(isAnswer).length,
    correct: history.filter(isRight).length,
  };
}

function inOrder(name: string, summary: string, chanceOfLesson: ChanceOfLesson): Policy<readonly number[]> {
  return {
    name,
    summary,
    choose({ knowledge, weights, note: [lastSlot = -1] }, situation, random) {
      const { scope, station, current } = situation;
      const work = (item: number): Decision => {
        if (isQuizDue(knowledge)) return { item, action: "quiz", probability: 1, reasons: { rule: "lesson-limit" } };
        const chance = chanceOfLesson(knowledge.history(item), weights);
        return random() < chance
          ? { item, action: "teach", probability: chance }
          : { item, action: "quiz", probability: 1 - chance };
      };
      const choice = (...decisions: Decision[]): Choice => ({
        decisions,
        note: [knowledge.syllabus.slots[decisions.at(-1)!.item]!],
      });
      const next = scope[positionAfter(scope, current ?? knowledge.syllabus.itemOf(lastSlot) ?? -1) % scope.length]!;
      if (current === undefined) return choice(work(next));
      const history = knowledge.history(current);
      const last = history.at(-1);
      const isOver = last && isAnswer(last) && (last.correct || hasStayedTooLong(knowledge, history, situation));
      if (!isOver) return choice(work(current));
      const leaving: Decision = { item: current, action: "move_on", probability: 1 };
      return station || next === current ? choice(leaving) : choice(leaving, work(next));
    },
    rateActivities: ({ knowledge }, item) => rateByEstimate(knowledge, item, false),
    teachChance: (weights, _model, _state, history) => chanceOfLesson(history, weights),
    map: (weights) => mapOf((history) => chanceOfLesson(history, weights)),
  };
}

function mapOf(chanceOfLesson: (history: History) => number): PolicyMap {
  const moment = { step: 0, time: 0 };
  const miss = answerContact([], moment, { choices: 0, echo: false, correct: false, explained: true });
  const historyOf = (misses: number, lessons: number): History => [
    ...new Array(misses).fill(miss),
    ...new Array(lessons).fill(lessonContact([], moment, "")),
  ];
  return {
    columns: { label: "Lessons since", values: COUNTS },
    rows: { label: "Wrong answers", values: COUNTS },
    actions: COUNTS.map((misses) =>
      COUNTS.map((lessons) => (chanceOfLesson(historyOf(misses, lessons)) >= 0.5 ? "teach" : "quiz")),
    ),
  };
}
