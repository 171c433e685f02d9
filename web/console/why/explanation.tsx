import type { JSX } from "preact";
import type { Action } from "../../../src/policy/policy.ts";
import type { ExplainedDecision } from "../../../src/tutor/facts.ts";
import { useScope } from "../context.ts";
import { chance, fixed } from "../format.ts";
import { ActionTag } from "../parts/names.tsx";
import { Bar, Table } from "../parts/table.tsx";
import { sentencesOf, stateInWords } from "./wording.ts";

/** A decision's reasons, in words and then in numbers. */
export function Explanation({ decision }: { decision: ExplainedDecision }): JSX.Element {
  const { activityName } = useScope();
  const { action, activity, activityProbability = 1, reasons } = decision;
  const isDrawn = activityProbability < 1;
  const values = Object.entries(reasons.values) as [Action, number][];
  const activities = [...(reasons.activities ?? [])].sort(
    (one, other) => other.estimate + other.bonus - one.estimate - one.bonus,
  );
  const valueAt = scaleOf(values.map(([, value]) => value));
  const scoreAt = scaleOf(activities.map(({ estimate, bonus }) => estimate + bonus));
  return (
    <>
      <p class="notice prose">{sentencesOf(decision, activityName).join(" ")}</p>
      <div class="columns loose">
        <div class="stack">
          <h3>What the tutor knew</h3>
          <dl class="facts">
            {Object.entries(reasons.state).map(([name, value]) => {
              const [label, figure] = stateInWords(name, value);
              return (
                <div key={name}>
                  <dt>{label}</dt>
                  <dd>{figure}</dd>
                </div>
              );
            })}
          </dl>
        </div>
        <div class="stack">
          <h3>What each action was worth</h3>
          <Table
            label="Values of the actions"
            rows={values}
            keyOf={([each]) => each}
            isMarked={([each]) => each === action}
            empty="A rule decided, so nothing was weighed."
            columns={[
              { title: "Action", cell: ([each]) => <ActionTag action={each} /> },
              {
                title: "Value",
                cell: ([, value]) => (
                  <Bar from={valueAt(0)} to={valueAt(value)}>
                    {fixed(value, 3)}
                  </Bar>
                ),
              },
            ]}
          />
        </div>
      </div>
      {activities.length > 0 && (
        <>
          <h3>Which way to teach it</h3>
          <p class="muted">
            The estimate is how well an activity seems to work; the bonus grows with how unsure that is, so that
            little-tried ones get their turn.{" "}
            {isDrawn &&
              `The tutor then draws one at random, and a higher score only makes it likelier. This one had a chance of ${chance(activityProbability)}.`}
          </p>
          <Table
            label="Scores of the activities"
            rows={activities}
            keyOf={({ id }) => id}
            isMarked={({ id }) => id === activity}
            columns={[
              {
                title: "Activity",
                cell: ({ id }) => (
                  <>
                    {activityName(id)}{" "}
                    {id === activity && <span class="tag accent">{isDrawn ? "chosen by a draw" : "chosen"}</span>}
                  </>
                ),
              },
              { title: "Estimate", look: "end", cell: ({ estimate }) => fixed(estimate, 2) },
              { title: "Bonus", look: "end", cell: ({ bonus }) => fixed(bonus, 2) },
              {
                title: "Together",
                look: "extra",
                cell: ({ estimate, bonus }) => (
                  <Bar from={scoreAt(0)} to={scoreAt(estimate + bonus)}>
                    {fixed(estimate + bonus, 2)}
                  </Bar>
                ),
              },
            ]}
          />
        </>
      )}
    </>
  );
}

/** Places values, and zero, between 0 and 1. */
function scaleOf(values: readonly number[]): (value: number) => number {
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  return (value: number): number => (value - low) / (high - low || 1);
}
