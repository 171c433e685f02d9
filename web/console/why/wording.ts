import type { Action, ActivityScore } from "../../../src/policy/policy.ts";
import type { ExplainedDecision } from "../../../src/tutor/facts.ts";
import type { ActivityNamer } from "../course.ts";
import { chance, decimal, inWords } from "../format.ts";

// Names that are not listed here are shown as the policy gave them.

const DOING: Readonly<Record<Action, string>> = { teach: "teaching", quiz: "a quiz", move_on: "moving on" };

const RULES: Readonly<Record<string, string>> = {
  test: "This was a question of a test, whose questions are fixed when it starts.",
  lspi: "The policy that was learnt from the log decided.",
  "starting-rule":
    "Until a fitted policy proves better, the starting rule decides: the less is known, the likelier a lesson.",
  "lesson-limit": "There had been three lessons in a row, so another was not allowed.",
  "one-step": "This policy does whatever teaches most at once.",
  online: "The policy that revises its values after every step decided.",
  welcome: "It was the learner’s very first step, which is always a lesson.",
  spacing: "The solution was still on screen, so the quiz was kept for later.",
  "check-lesson": "A lesson had just been read, and there was no other item to turn to.",
  "check-back": "The last answer was given with the solution on screen, so the item was asked again.",
  "first-lesson": "The learner had just missed an item that they had never been taught.",
  "answered-right": "The learner had just answered it right.",
  "stay-limit": "The learner had been on this item for long enough.",
  alternate: "This policy teaches and quizzes in turn.",
  random: "This policy tosses a coin between a lesson and a quiz.",
  "two-number": "This policy goes by the success rate and the number of lessons.",
};

const CHANCES: Readonly<Record<string, string>> = { known: "Chance that the item is known" };
const FIGURES: Readonly<Record<string, string>> = { price: "What a step has to be worth, in items learnt" };

export function stateInWords(name: string, value: number): [label: string, figure: string] {
  const label = CHANCES[name];
  return label ? [label, chance(value)] : [FIGURES[name] ?? inWords(name), decimal(value)];
}

export function sentencesOf(
  { action, probability, activity, activityProbability = 1, exercise, reasons, shadow, fault }: ExplainedDecision,
  activityName: ActivityNamer,
): string[] {
  const { rule, state, values, exploring } = reasons;
  const favourite = betterRated(activity, reasons.activities, ({ estimate }) => estimate);
  const top = betterRated(activity, reasons.activities, ({ estimate, bonus }) => estimate + bonus);
  const way = activity ? activityName(activity) : exercise && `the “${exercise}” exercise`;
  return [
    fault && `The policy “${fault.policy}” failed here (${fault.message}), so the default decided.`,
    state.known !== undefined && `The tutor put the chance that the learner knew this at ${chance(state.known)}.`,
    RULES[rule] ?? `The rule “${inWords(rule).toLowerCase()}” decided.`,
    `It chose ${DOING[action]}${way ? ` (${way})` : ""}${comparison(action, values)}.`,
    exploring && "It was exploring: trying an action that it did not expect to be best, to find out.",
    activityProbability < 1 &&
      `The activity was drawn at random, with a chance of ${chance(activityProbability)}${top ? `: ${activityName(top)} scored higher` : ""}.`,
    favourite && !top && `It was trying this activity out: ${activityName(favourite)} has the higher estimate so far.`,
    !exploring && !favourite && activityProbability === 1 && "It was not exploring.",
    probability < 1 && `From this state it chooses ${DOING[action]} ${chance(probability)} of the time.`,
    shadow && `Version ${shadow.policy}, running in shadow, would have chosen ${DOING[shadow.action]}.`,
  ].filter((sentence) => typeof sentence === "string");
}

/** The best activity by `rating`, if that is above the chosen one. */
function betterRated(
  chosen: string | undefined,
  scores: readonly ActivityScore[] = [],
  rating: (score: ActivityScore) => number,
): string | undefined {
  const own = scores.find(({ id }) => id === chosen);
  return (
    own &&
    scores.filter((score) => rating(score) > rating(own)).sort((one, other) => rating(other) - rating(one))[0]?.id
  );
}

function comparison(chosen: Action, values: ExplainedDecision["reasons"]["values"]): string {
  const own = values[chosen];
  const [rival] = (Object.entries(values) as [Action, number][])
    .filter(([action]) => action !== chosen)
    .sort(([, one], [, other]) => other - one);
  return own === undefined || !rival
    ? ""
    : `, worth ${decimal(own)} against ${decimal(rival[1])} for ${DOING[rival[0]]}`;
}
