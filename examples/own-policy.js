// A policy of your own, with its own features and reward. It needs no import, so it runs from any folder:
//   tutorbridge serve --policy ./examples/own-policy.js
//   tutorbridge experiment classroom --policy ./examples/own-policy.js --learners 30 --worlds 2
// docs/policies.md describes the interface.

const ACTIONS = ["teach", "quiz"];
const FEATURES = 4;
/** How many of the earliest unlearnt items take turns. */
const WORKING_SET = 8;
const EXPLORATION = 0.1;
/** What a step costs, in first recalls. */
const PRICE = 0.1;

const isAnswer = ({ kind }) => kind === "quiz" || kind === "test";

function featuresOf(history) {
  const last = history.at(-1);
  const isMiss = last !== undefined && isAnswer(last) && !last.correct;
  return [1, Number(last?.kind === "lesson"), Number(isMiss), Math.min(last?.lessons ?? 0, 3) / 3];
}

/** Whichever has waited longest among the first few items that were never recalled, or else among all. */
function nextItem(knowledge, scope, onScreen) {
  const candidates = [];
  for (const item of scope) {
    if (item !== onScreen && !knowledge.history(item).at(-1)?.recalls) candidates.push(item);
    if (candidates.length === WORKING_SET) break;
  }
  const lastMet = (item) => knowledge.history(item).at(-1)?.step ?? -1;
  return (candidates.length > 0 ? candidates : scope).reduce((best, item) =>
    lastMet(item) < lastMet(best) ? item : best,
  );
}

/** @type {import("tutorbridge").Policy<number[], { answers: number, right: number }>} */
export default {
  name: "first-recall",
  summary: "Aims at each word’s first recall",

  choose({ knowledge, weights, learnt }, { scope, station, current, onScreen }, random) {
    const latest = current === undefined ? undefined : knowledge.history(current).at(-1);
    const leaving = { item: current, action: "move_on", probability: 1 };
    if (station && latest && isAnswer(latest)) return { decisions: [leaving] };
    if (station && latest) return { decisions: [{ item: current, action: "quiz", probability: 1 }] };

    const item = nextItem(knowledge, scope, onScreen);
    const history = knowledge.history(item);
    const features = featuresOf(history);
    const [teach, quiz] = ACTIONS.map((_, action) =>
      features.reduce((total, feature, index) => total + feature * (weights?.[action * FEATURES + index] ?? 0), 0),
    );
    // Before a fit it teaches and quizzes in turn, and strays more often while the class gets much wrong.
    const prefersLesson = weights ? teach > quiz : history.at(-1)?.kind !== "lesson";
    const rightShare = (1 + (learnt?.right ?? 0)) / (2 + (learnt?.answers ?? 0));
    const straying = weights ? EXPLORATION : EXPLORATION * (2 - rightShare);
    const chance = prefersLesson ? 1 - straying : straying;
    const action = random() < chance ? "teach" : "quiz";
    const probability = action === "teach" ? chance : 1 - chance;
    const reasons = { state: { rightShare }, values: weights ? { teach, quiz } : {}, exploring: probability < 0.5 };
    const decision = { item, action, probability, reasons };
    return { decisions: current === undefined || current === item ? [decision] : [leaving, decision] };
  },

  learn({ learnt = { answers: 0, right: 0 } }, item, after) {
    const contact = after.history(item).at(-1);
    return isAnswer(contact) ? { answers: learnt.answers + 1, right: learnt.right + Number(contact.correct) } : learnt;
  },

  /** The reward is 1 for an item's first recall, which ends its episode, less the price of each step. */
  fit({ learners, lspi }) {
    const transitions = [];
    for (const { episodes } of learners) {
      for (const { history } of episodes.values()) {
        for (const [index, contact] of history.entries()) {
          if (contact.kind === "aside") continue;
          const isRecall = contact.recalls > 0;
          transitions.push({
            features: featuresOf(history.slice(0, index)),
            action: Number(isAnswer(contact)),
            reward: Number(isRecall) - PRICE,
            next: isRecall ? undefined : featuresOf(history.slice(0, index + 1)),
          });
          if (isRecall) break;
        }
      }
    }
    return lspi(transitions, { features: FEATURES, actions: 2, gamma: 0.9, ridge: 0.01, iterationLimit: 20 }).weights;
  },

  schema: {
    parse(weights) {
      if (Array.isArray(weights) && weights.length === 2 * FEATURES && weights.every(Number.isFinite)) return weights;
      throw new Error(`expected ${2 * FEATURES} numbers`);
    },
  },
};
