import { type DecisionView, decisionViews } from "../decision-views.ts";
import { type Columns, isoTime, type Pages } from "./encoding.ts";
import { fromScenes, itemAt } from "./scenes.ts";
import type { ExportSource } from "./source.ts";

/** As `GET /v1/decisions` gives it, with the item's prompt, since an id alone tells a reader nothing. */
type ExportedDecision = DecisionView & { readonly prompt: string };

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
};

export function loggedDecisions(source: ExportSource): Pages<ExportedDecision> {
  return fromScenes(source, (scene) =>
    decisionViews(scene.row, scene.person).map((view) => ({ ...view, prompt: itemAt(scene, view.slot).prompt })),
  );
}
