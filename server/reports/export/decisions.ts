import { type DecisionView, decisionViews } from "../decision-views.ts";
import { type Columns, isoTime, type Pages } from "./encoding.ts";
import { Outcomes } from "./outcomes.ts";
import { fromScenes, itemAt } from "./scenes.ts";
import type { ExportSource } from "./source.ts";

/** As `GET /v1/decisions` gives it, with the item's prompt and what came of it. docs/research.md explains each column. */
interface ExportedDecision extends DecisionView {
  readonly prompt: string;
  readonly study?: number;
  /** From 1. */
  readonly arm?: number;
  readonly outcome?: "right" | "wrong";
  readonly outcomeEcho?: boolean;
  readonly outcomeSeconds?: number;
  /** 1 for a right answer that was no echo. */
  readonly reward?: number;
}

export const DECISION_COLUMNS: Columns<ExportedDecision> = {
  // Not "id": Excel has taken a file that starts so for another format.
  decision: ({ id }) => id,
  time: ({ time }) => isoTime(time),
  class: (decision) => decision.class,
  learner: ({ learner }) => learner,
  session: ({ session }) => session,
  item: ({ item }) => item,
  prompt: ({ prompt }) => prompt,
  action: ({ action }) => action,
  probability: ({ probability }) => probability,
  activity: ({ activity }) => activity,
  activity_probability: ({ activityProbability }) => activityProbability,
  exercise: ({ exercise }) => exercise,
  rule: ({ reasons }) => reasons.rule,
  exploring: ({ reasons }) => reasons.exploring,
  known: ({ reasons }) => reasons.state.known,
  value_teach: ({ reasons }) => reasons.values.teach,
  value_quiz: ({ reasons }) => reasons.values.quiz,
  value_move_on: ({ reasons }) => reasons.values.move_on,
  policy_version: ({ policyVersion }) => policyVersion,
  course_version: ({ courseVersion }) => courseVersion,
  study: ({ study }) => study,
  arm: ({ arm }) => arm,
  outcome: ({ outcome }) => outcome,
  outcome_echo: ({ outcomeEcho }) => outcomeEcho,
  outcome_seconds: ({ outcomeSeconds }) => outcomeSeconds,
  reward: ({ reward }) => reward,
  policy_reward: ({ reasons }) => reasons.reward,
  fallback: ({ fault }) => fault !== undefined,
};

export function* loggedDecisions(source: ExportSource): Pages<ExportedDecision> {
  const outcomes = new Outcomes(source);
  yield* outcomes.read();
  yield* fromScenes(source, (scene) =>
    decisionViews(source.log, scene, scene.person).map((view, place): ExportedDecision => {
      const { step, study } = scene;
      const found = outcomes.of(step.seq, place);
      return {
        ...view,
        prompt: itemAt(scene, view.slot).prompt,
        study: study?.id,
        arm: study && step.arm! + 1,
        outcome: found && (found.correct ? "right" : "wrong"),
        outcomeEcho: found?.echo,
        outcomeSeconds: found && Math.round((found.time - step.time) / 1000),
        reward: found && Number(found.correct && !found.echo),
      };
    }),
  );
}
