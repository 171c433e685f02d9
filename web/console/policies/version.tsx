import { cell } from "@observablehq/plot";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ResultOf } from "../../../server/api/calls.ts";
import type { PolicyMap } from "../../../src/policy/policy.ts";
import { call, useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { dateAndTime, decimal } from "../format.ts";
import { Action } from "../parts/actions.tsx";
import { Chart } from "../parts/chart.tsx";
import { Await, Card } from "../parts/layout.tsx";
import { ACTIONS } from "../parts/names.tsx";
import { Evidence } from "./evidence.tsx";
import { policyName } from "./names.ts";

const TICKS = 6;

export function Version({ version }: { version: number }): JSX.Element {
  const { inClass, record } = useScope();
  const stored = useRoute("GET /v1/policies/:version", { params: { version } });
  const [fresh, setFresh] = useState<ResultOf<"POST /v1/policies/:version/evaluate">>();
  const isShadow = record.shadowVersion === version;
  const isServing = record.policyVersion === version;
  const shadow = (): Promise<unknown> =>
    call("PUT /v1/policies/shadow", { query: inClass, body: { version: isShadow ? null : version } });
  const evaluate = async (): Promise<void> =>
    setFresh(await call("POST /v1/policies/:version/evaluate", { params: { version } }));
  return (
    <Await from={stored}>
      {(policy) => (
        <>
          <Card
            title={`Version ${version}: ${policyName(policy)}`}
            about={dateAndTime(policy.createdAt)}
            tools={
              <>
                {!isServing && !policy.problem && <Action task={evaluate}>Judge on today’s log</Action>}
                {(isShadow || (!isServing && !policy.problem)) && (
                  <Action
                    task={shadow}
                    done={isShadow ? "Shadow stopped." : "Each decision now notes what this version would have done."}
                  >
                    {isShadow ? "Stop shadow" : "Run in shadow"}
                  </Action>
                )}
                {!isServing && !policy.problem && (
                  <Action
                    look="primary"
                    task={() => call("POST /v1/policies/:version/promote", { params: { version } })}
                    done={`Version ${version} ${record.study === null ? "is serving" : "will serve once the study ends"}.`}
                  >
                    Promote
                  </Action>
                )}
              </>
            }
          >
            {policy.problem && (
              <p class="notice bad prose">
                This version cannot serve: {policy.problem}.{isServing && " A starting rule teaches in its place."}
              </p>
            )}
            <p class="notice prose">
              {fresh ? <b>On today’s log: </b> : policy.source !== "start" && <b>When it was fitted: </b>}
              {(fresh ?? policy).reason}
            </p>
            <Evidence evidence={(fresh ?? policy).evidence} />
          </Card>
          {policy.map && (
            <Card
              title="Where it teaches, quizzes and moves on"
              about="Its likeliest choice, for a learner of average ability"
            >
              <ActionMap map={policy.map} />
            </Card>
          )}
        </>
      )}
    </Await>
  );
}

function ActionMap({ map: { columns, rows, actions } }: { map: PolicyMap }): JSX.Element {
  const cells = actions.flatMap((row, y) =>
    row.map((action, x) => ({
      x: columns.values[x]!,
      y: rows.values[y]!,
      colour: ACTIONS[action].colour,
      text: `${ACTIONS[action].name} at ${decimal(columns.values[x]!)} and ${decimal(rows.values[y]!)}`,
    })),
  );
  const axis = ({ label, values }: PolicyMap["rows"]) =>
    ({
      label,
      labelAnchor: "center",
      ticks: values.filter((_, place) => place % Math.ceil(values.length / TICKS) === 0),
      tickFormat: decimal,
      tickSize: 0,
      padding: 0.04,
    }) as const;
  const shares = Object.values(ACTIONS).map(
    ({ name, colour }) => `${name} in ${cells.filter((each) => each.colour === colour).length}`,
  );
  return (
    <>
      <Chart
        label={`${columns.label} across, ${rows.label} up. Of ${cells.length} states: ${shares.join(", ")}`}
        options={{
          height: 300,
          marginLeft: 56,
          marginBottom: 40,
          marginTop: 4,
          marginRight: 4,
          x: axis(columns),
          y: { ...axis(rows), reverse: true },
          color: { type: "identity" },
          marks: [cell(cells, { x: "x", y: "y", fill: "colour", title: "text", rx: 2 })],
        }}
      />
      <ul class="legend">
        {Object.values(ACTIONS).map(({ name, colour }) => (
          <li key={name}>
            <i class="cell" style={{ background: colour }} />
            {name}
          </li>
        ))}
      </ul>
    </>
  );
}
