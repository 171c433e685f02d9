import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ResultOf } from "../../../server/api/calls.ts";
import { call, useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { count, percent } from "../format.ts";
import { Action } from "../parts/actions.tsx";
import { Await, Card } from "../parts/layout.tsx";
import { ItemName } from "../parts/names.tsx";
import { useOffsets } from "../parts/pager.tsx";
import { Bar, Table } from "../parts/table.tsx";

const EVERY_MS = 10_000;
const ON_A_PAGE = 8;

export function HardestItems(): JSX.Element {
  const paging = useOffsets("items", ON_A_PAGE);
  const hardest = useRoute("GET /v1/insights/items", { query: { ...useScope().inClass, ...paging.window } }, EVERY_MS);
  return (
    <Card title="Hardest items" about="Those most surely hard come first">
      <Await from={hardest}>
        {({ items, total }) => (
          <>
            <Table
              label="Hardest items"
              rows={items}
              keyOf={({ item }) => item}
              empty="No answers yet."
              columns={[
                { title: "Item", cell: ({ item }) => <ItemName id={item} /> },
                { title: "Answers", look: "end", cell: ({ answers }) => count(answers) },
                { title: "Right", cell: ({ right }) => <Bar to={right.mean}>{percent(right.mean)}</Bar> },
              ]}
            />
            {paging.pager(total)}
          </>
        )}
      </Await>
    </Card>
  );
}

export function WrongAnswers(): JSX.Element {
  const paging = useOffsets("wrong answers", ON_A_PAGE);
  const [typedOnly, setTypedOnly] = useState(false);
  const wrong = useRoute(
    "GET /v1/insights/wrong-answers",
    { query: { ...useScope().inClass, ...paging.window, typedOnly } },
    EVERY_MS,
  );
  function toggle(): void {
    setTypedOnly(!typedOnly);
    paging.restart();
  }
  return (
    <Card
      title="Commonest wrong answers"
      about="Accept a typed one that should count as right"
      tools={
        <label class="inline">
          <input type="checkbox" checked={typedOnly} onChange={toggle} />
          Typed only
        </label>
      }
    >
      <Await from={wrong}>
        {({ answers, more }) => (
          <>
            <Table
              label="Wrong answers"
              rows={answers}
              keyOf={({ item, exercise, answer }) => JSON.stringify([item, exercise, answer])}
              empty="None yet."
              columns={[
                { title: "Item", cell: ({ item }) => <ItemName id={item} brief /> },
                {
                  title: "Given",
                  cell: ({ answer, exercise }) => (
                    <>
                      <b>
                        <bdi>{answer}</bdi>
                      </b>{" "}
                      {exercise !== "name" && <span class="muted">({exercise})</span>}
                    </>
                  ),
                },
                { title: "Times", look: "end", cell: ({ times }) => count(times) },
                { title: "From now on", look: "end", cell: (row) => <Accept {...row} /> },
              ]}
            />
            {paging.pager(more)}
          </>
        )}
      </Await>
    </Card>
  );
}

function Accept({
  typed,
  accepted,
  ...given
}: ResultOf<"GET /v1/insights/wrong-answers">["answers"][number]): JSX.Element | null {
  const { inClass } = useScope();
  const { item, exercise, answer, question } = given;
  if (accepted) return <span class="tag good">Accepted</span>;
  if (!typed || question === null) return null;
  return (
    <Action
      look="small"
      task={() => call("POST /v1/course/accepted", { query: inClass, body: { item, exercise, answer } })}
      done="Accepted from now on."
      confirm={{
        title: "Accept this answer?",
        consequence: (
          <>
            <p class="notice lines">{question}</p>
            <p>
              From now on “{answer}” is marked right for this question alone. Past marks stay as they are, and you can
              take it back.
            </p>
          </>
        ),
        verb: "Accept this answer",
      }}
    >
      Accept
    </Action>
  );
}

export function AcceptedAnswers(): JSX.Element | null {
  const { inClass } = useScope();
  const paging = useOffsets("answers", ON_A_PAGE);
  const { offset, limit } = paging.window;
  const accepted = useRoute("GET /v1/course/accepted", { query: inClass }, EVERY_MS).data?.accepted;
  if (!accepted?.length) return null;
  return (
    <Card
      title="Answers that you accepted"
      about="Each counts for its own question"
      tools={paging.pager(accepted.length)}
    >
      <Table
        label="Accepted answers"
        rows={accepted.slice(offset, offset + limit)}
        keyOf={({ item, exercise, answer }) => JSON.stringify([item, exercise, answer])}
        empty="No more."
        columns={[
          {
            title: "Question",
            cell: ({ item, question }) => (question ? <span class="lines">{question}</span> : <ItemName id={item} />),
          },
          { title: "Answer", cell: ({ answer }) => <bdi>{answer}</bdi> },
          {
            title: "From now on",
            look: "end",
            cell: ({ item, exercise, answer }) => (
              <Action
                look="small"
                done="Taken back."
                task={() => call("DELETE /v1/course/accepted", { query: { ...inClass, item, exercise, answer } })}
              >
                Take back
              </Action>
            ),
          },
        ]}
      />
    </Card>
  );
}
