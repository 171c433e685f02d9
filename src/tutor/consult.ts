import type { Activity } from "../course/model.ts";
import { totalsOf } from "../knowledge/history.ts";
import type { Knowledge } from "../knowledge/knowledge.ts";
import { drawChoice } from "../policy/bandit/ucb.ts";
import { rateByUcb } from "../policy/default/activity.ts";
import { chooseExercise } from "../policy/default/exercise.ts";
import { DEFAULT_POLICY } from "../policy/default/policy.ts";
import type { Decision, Policy, PolicyContext, Reasons, Situation } from "../policy/policy.ts";
import type { Hearing } from "../protocol/events.ts";
import type { Random } from "../support/random.ts";
import { createRandom } from "../support/random.ts";
import { rounded } from "../support/statistics.ts";
import { faultOfPolicy } from "./apply.ts";
import type { Draft } from "./draft.ts";
import type { Decided, Explanation, Fact } from "./facts.ts";
import { canPlay } from "./question.ts";
import type { PolicyFault } from "./state.ts";
// The only place where a policy is asked to decide. Where one fails, the default decides in its place.

/** A decision as it is logged, with its activity or exercise drawn. */
export interface LoggedDecision {
  readonly decided: Decided;
  readonly explanation: Explanation;
}

/** Logs what the serving policy chooses, and returns its last decision, which is the one that the learner sees. */
export function consult(draft: Draft, situation: Situation, hears: Hearing): Decided {
  const shadow = shadowChoice(draft, situation);
  const [{ logged, noted }, fault] = withFallback(draft, (policy, context) =>
    ask(policy, context, situation, draft.random, hears),
  );
  if (shadow?.noted && shadow.noted.policy !== noted?.policy) draft.record(shadow.noted);
  if (noted) draft.record(noted);
  for (const [place, { decided, explanation }] of logged.entries()) {
    const besides = place === 0 ? shadow?.decision : undefined;
    recordDecision(draft, {
      decided,
      explanation: besides || fault ? { ...explanation, shadow: besides, fault } : explanation,
    });
  }
  return logged.at(-1)!.decided;
}

export function recordDecision(draft: Draft, { decided, explanation }: LoggedDecision): void {
  draft.record(decided);
  draft.explanations.push(explanation);
}

export function recommendation(draft: Draft, items: readonly number[], except: number | undefined): number | undefined {
  return withFallback(draft, (policy, context) =>
    policy.recommend
      ? policy.recommend(context, items, except)
      : DEFAULT_POLICY.recommend!(defaultContext(draft, context), items, except),
  )[0];
}

/** `decision` names its exercise already, or is no quiz. */
export function loggedAs(
  { syllabus }: Knowledge,
  { item, action, probability, exercise }: Decision,
  reasons: Reasons,
  lesson?: DrawnActivity,
): LoggedDecision {
  const decided: Decided = {
    type: "decided",
    item: syllabus.items[item]!.id,
    slot: syllabus.slots[item]!,
    action,
    probability,
    activity: lesson?.activity.id,
    activityProbability: lesson?.probability,
    exercise: action === "quiz" ? exercise : undefined,
    alsoTeaches: lesson?.activity.alsoTeaches?.map((other) => syllabus.slots[other]!),
  };
  return { decided, explanation: { reasons } };
}

interface DrawnActivity {
  readonly activity: Activity;
  readonly probability: number;
}

interface Advice {
  readonly logged: readonly LoggedDecision[];
  readonly noted: Extract<Fact, { type: "noted" }> | undefined;
}

function ask(policy: Policy, context: PolicyContext, situation: Situation, random: Random, hears: Hearing): Advice {
  const { knowledge } = context;
  const { decisions, note } = policy.choose(context, situation, random);
  const logged = decisions.map((decision): LoggedDecision => {
    const { item, action } = decision;
    const { rule = policy.name, state: given, values = {}, exploring = false, reward } = decision.reasons ?? {};
    const state = given?.known === undefined ? { known: rounded(knowledge.known(item)), ...given } : given;
    if (action === "teach") {
      const { probabilities, scores } = (policy.rateActivities ?? rateByUcb)(context, item);
      const { index, probability } = drawChoice(probabilities, random());
      const activities = scores?.map(({ id, estimate, bonus }) => ({
        id,
        estimate: rounded(estimate),
        bonus: rounded(bonus),
      }));
      const lesson = { activity: knowledge.syllabus.activities(item)[index]!, probability };
      return loggedAs(knowledge, decision, { rule, state, values, exploring, reward, activities }, lesson);
    }
    const reasons = { rule, state, values, exploring, reward };
    if (action === "move_on" || decision.exercise !== undefined) return loggedAs(knowledge, decision, reasons);
    const level = { known: state.known!, recalls: totalsOf(knowledge.history(item)).recalls };
    // A client that only plays recordings hears some items and not others.
    const playable = knowledge.syllabus.exercises(item).filter((exercise) => canPlay(hears, exercise));
    const exercise = chooseExercise(playable, level, { ...situation, hears: true }, random);
    return loggedAs(knowledge, { item, action, probability: decision.probability, exercise }, reasons);
  });
  return { logged, noted: note && { type: "noted", policy: policy.name, note } };
}

function withFallback<Result>(
  draft: Draft,
  task: (policy: Policy, context: PolicyContext) => Result,
): [Result, PolicyFault?] {
  const policy = draft.policies.get(draft.serving.policy.name)!;
  const context = draft.contextOf(draft.serving);
  try {
    return [task(policy, context)];
  } catch (error) {
    if (policy === DEFAULT_POLICY) throw error;
    const fault = faultOfPolicy(policy, error);
    draft.record({ type: "policy-failed", ...fault });
    return [task(DEFAULT_POLICY, defaultContext(draft, context)), fault];
  }
}

function defaultContext(draft: Draft, { knowledge }: PolicyContext): PolicyContext<never> {
  return { knowledge, weights: undefined, learnt: undefined, note: draft.noteOf(DEFAULT_POLICY.name) };
}

function shadowChoice(
  draft: Draft,
  situation: Situation,
): { decision: Explanation["shadow"]; noted: Advice["noted"] } | undefined {
  const { shadow, seed } = draft.classroom;
  if (!shadow || shadow.problem) return undefined;
  const policy = draft.policies.get(shadow.policy.name)!;
  try {
    // Its own draws, so that a shadow never changes what the learner gets.
    const { logged, noted } = ask(
      policy,
      draft.contextOf(shadow),
      situation,
      createRandom(seed, draft.seq),
      situation.hears,
    );
    const { item, action } = logged[0]!.decided;
    return { decision: { policy: shadow.version, item, action }, noted };
  } catch (error) {
    draft.record({ type: "policy-failed", ...faultOfPolicy(policy, error) });
    return undefined;
  }
}
