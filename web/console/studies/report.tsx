import type { JSX } from "preact";
import { call, useRoute } from "../api.ts";
import { count, dateAndTime, percent, plural } from "../format.ts";
import { Action } from "../parts/actions.tsx";
import { Intervals } from "../parts/intervals.tsx";
import { Await, Card } from "../parts/layout.tsx";
import { Table } from "../parts/table.tsx";
import { linkTo } from "../place.ts";

const EVERY_MS = 10_000;
const STAGES = { teaching: "Teaching", "post-test": "Post-test open", ended: "Ended" } as const;

export function Report({ id }: { id: number }): JSX.Element {
  const study = useRoute("GET /v1/studies/:id", { params: { id } }, EVERY_MS);
  return (
    <Await from={study}>
      {({ status, startedAt, preTest, questions, arms, comparisons }) => {
        const differences = comparisons.flatMap(({ arm, difference }) =>
          difference
            ? {
                name: `Arm ${arm} less arm 1`,
                mean: 100 * difference.mean,
                low: 100 * difference.low,
                high: 100 * difference.high,
              }
            : [],
        );
        return (
          <Card
            title={
              <span class="row">
                Study of {dateAndTime(startedAt)}{" "}
                <span class={`tag ${status === "ended" ? "" : "accent"}`}>{STAGES[status]}</span>
              </span>
            }
            about={`${preTest ? "Pre-test and post-test" : "Post-test"} of ${plural(questions, "question")}`}
            tools={status !== "ended" && <Stages id={id} isTeaching={status === "teaching"} />}
          >
            <Table
              label={`Arms of study ${id}`}
              rows={arms}
              keyOf={({ arm }) => arm}
              columns={[
                {
                  title: "Arm",
                  cell: ({ arm, policy, version }) => (
                    <a href={linkTo("policies", { version })}>
                      {arm}: {policy}
                    </a>
                  ),
                },
                { title: "Assigned", look: "end", cell: ({ assigned }) => count(assigned) },
                { title: "Tested", look: "end", cell: ({ tested }) => count(tested) },
                {
                  title: "Steps each",
                  look: "end extra",
                  cell: ({ events }) => (events === null ? "–" : count(Math.round(events))),
                },
                { title: "Before", look: "end", cell: (arm) => percent(arm.preTest) },
                { title: "After", look: "end", cell: (arm) => percent(arm.postTest) },
              ]}
            />
            {differences.length > 0 && <Intervals rows={differences} axis="Percentage points" />}
            {status === "teaching" ? (
              <p class="muted">The comparison comes with the post-test.</p>
            ) : (
              comparisons.map(({ arm, inWords }) => (
                <p key={arm} class="notice prose">
                  {inWords}
                </p>
              ))
            )}
          </Card>
        );
      }}
    </Await>
  );
}

function Stages({ id, isTeaching }: { id: number; isTeaching: boolean }): JSX.Element {
  return (
    <>
      {isTeaching && (
        <Action
          look="primary"
          task={() => call("POST /v1/studies/:id/post-test", { params: { id } })}
          done="The post-test is open."
          confirm={{
            title: "Open the post-test?",
            consequence: "Each learner gets it at whatever they touch next, and only once.",
            verb: "Open post-test",
          }}
        >
          Open post-test…
        </Action>
      )}
      <Action
        task={() => call("POST /v1/studies/:id/end", { params: { id } })}
        done="The study has ended."
        confirm={{
          title: "End the study?",
          consequence:
            "Everyone returns to the serving policy. Whoever has not finished the post-test is left out of the comparison.",
          verb: "End study",
        }}
      >
        End…
      </Action>
    </>
  );
}
