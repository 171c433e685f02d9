import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ResultOf } from "../../../server/api/calls.ts";
import { useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { count, dateAndTime, percent } from "../format.ts";
import { Await, Card, Empty } from "../parts/layout.tsx";
import { Person } from "../parts/names.tsx";
import { useOffsets } from "../parts/pager.tsx";
import { Bar, Table } from "../parts/table.tsx";
import { linkTo } from "../place.ts";

const EVERY_MS = 10_000;
const ON_A_PAGE = 8;

export const TEST_KINDS = { own: "Own test", class: "Class test", pre: "Pre-test", post: "Post-test" } as const;

export function Tests(): JSX.Element {
  const paging = useOffsets("tests", ON_A_PAGE);
  const tests = useRoute("GET /v1/insights/tests", { query: { ...useScope().inClass, ...paging.window } }, EVERY_MS);
  const [chosen, choose] = useState<number>();
  const current = chosen ?? tests.data?.tests[0]?.id;
  return (
    <Card title="Tests" about="Choose one to see its marks, lowest first">
      <Await from={tests}>
        {({ tests: rows, more }) =>
          current === undefined ? (
            <Empty>
              Nobody has a mark in a set test yet. <a href={linkTo("control")}>Start one</a>.
            </Empty>
          ) : (
            <div class="columns loose">
              <div class="stack">
                <Table
                  label="Tests"
                  rows={rows}
                  keyOf={({ id }) => id}
                  isMarked={({ id }) => id === current}
                  columns={[
                    {
                      title: "Test",
                      cell: ({ id, kind, startedAt, isOpen }) => (
                        <button type="button" class="link" onClick={() => choose(id)}>
                          {TEST_KINDS[kind]}, {dateAndTime(startedAt)}
                          {isOpen && ", open"}
                        </button>
                      ),
                    },
                    { title: "Finished", look: "end", cell: ({ finished, cutShort }) => count(finished - cutShort) },
                    { title: "Unfinished", look: "end", cell: ({ cutShort }) => count(cutShort) },
                    {
                      title: "Mean mark",
                      look: "end",
                      cell: ({ correct, asked }) => percent(correct / asked),
                    },
                  ]}
                />
                {paging.pager(more)}
              </div>
              <Marks key={current} test={current} />
            </div>
          )
        }
      </Await>
    </Card>
  );
}

export function Unfinished({
  finished,
  isOpen,
  answered,
}: ResultOf<"GET /v1/insights/marks">["marks"][number]): JSX.Element | null {
  if (finished) return null;
  return (
    <span class={`tag ${isOpen ? "accent" : "warn"}`}>
      {isOpen ? "Still sitting" : "Unfinished"}: {answered} answered
    </span>
  );
}

function Marks({ test }: { test: number }): JSX.Element {
  const paging = useOffsets("marks", ON_A_PAGE);
  const marks = useRoute(
    "GET /v1/insights/marks",
    { query: { ...useScope().inClass, ...paging.window, test, sitting: true } },
    EVERY_MS,
  );
  return (
    <div class="stack">
      <Await from={marks}>
        {({ marks: rows, more }) => (
          <>
            <Table
              label="Marks"
              rows={rows}
              keyOf={({ id }) => id}
              empty="No marks."
              columns={[
                { title: "Learner", cell: ({ id, name }) => <Person id={id} name={name} /> },
                {
                  title: "Mark",
                  cell: ({ correct, asked }) => (
                    <Bar to={correct / (asked || 1)}>
                      {correct}/{asked}
                    </Bar>
                  ),
                },
                { title: "Status", look: "end", cell: (mark) => <Unfinished {...mark} /> },
              ]}
            />
            {paging.pager(more)}
          </>
        )}
      </Await>
    </div>
  );
}
