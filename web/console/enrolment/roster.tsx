import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ResultOf } from "../../../server/api/calls.ts";
import { call, useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { dateAndTime, plural } from "../format.ts";
import { Action, Form } from "../parts/actions.tsx";
import { Await, Card } from "../parts/layout.tsx";
import { Person } from "../parts/names.tsx";
import { useOffsets } from "../parts/pager.tsx";
import { Table } from "../parts/table.tsx";
import { Slips } from "./slips.tsx";

const EVERY_MS = 5000;
const ON_A_PAGE = 35;

export type Link = ResultOf<"GET /v1/links">["links"][number];

/** Tells two people of one name apart. */
export function recordInWords({ answers, lastAt }: Pick<Link, "answers" | "lastAt">): string {
  return lastAt > 0 ? `${plural(answers, "answer")}, last ${dateAndTime(lastAt)}` : "Not played yet";
}

export function Roster(): JSX.Element {
  const { inClass } = useScope();
  const paging = useOffsets("learners", ON_A_PAGE);
  const roster = useRoute("GET /v1/links", { query: { ...inClass, ...paging.window } }, EVERY_MS);
  const [areSlipsShown, showSlips] = useState(false);
  const hasIdleGuests = roster.data?.links.some(({ guest, answers }) => guest && answers === 0);
  return (
    <Card
      title="Learners"
      about="Each has a personal code and a link, for any device. Choose a name to rename, merge or erase"
      tools={
        !!roster.data?.total && (
          <button type="button" onClick={() => showSlips(true)}>
            Codes and links…
          </button>
        )
      }
    >
      <NewLearners />
      <Await from={roster}>
        {({ links, total }) => (
          <>
            <Table
              label="Learners"
              rows={links}
              keyOf={({ learner }) => learner}
              empty="Nobody yet. Add your class list, or hand out the invitation."
              columns={[
                {
                  title: "Name",
                  cell: ({ learner, name, guest }) => (
                    <>
                      <Person id={learner} name={name} /> {guest && <span class="tag">Guest</span>}
                    </>
                  ),
                },
                { title: "Played", look: "end", cell: recordInWords },
              ]}
            />
            {paging.pager(total)}
          </>
        )}
      </Await>
      {hasIdleGuests && (
        <div class="row">
          <Action
            look="small"
            task={() => call("DELETE /v1/learners/idle-guests", { query: inClass })}
            done="Erased."
            confirm={{
              title: "Erase the guests who have answered nothing?",
              consequence:
                "Their names and personal codes go for good. Any of them who has the game open is sent back to the door.",
              verb: "Erase for good",
            }}
          >
            Erase guests with no answers…
          </Action>
        </div>
      )}
      {areSlipsShown && <Slips onClose={() => showSlips(false)} />}
    </Card>
  );
}

function NewLearners(): JSX.Element {
  const { inClass } = useScope();
  const [listed, setListed] = useState<ResultOf<"POST /v1/learners">["learners"]>();
  async function add({ names = "" }: Record<string, string>): Promise<void> {
    const body = { names: names.split("\n").filter((line) => line.trim()) };
    setListed((await call("POST /v1/learners", { query: inClass, body })).learners);
  }
  const names = listed?.map(({ name }) => name) ?? [];
  const twice = [...new Set(names.filter((name, place) => names.indexOf(name) < place))];
  const known = listed?.filter(({ isNew }) => !isNew).map(({ name }) => name) ?? [];
  return (
    <>
      <Form submit="Add learners" clears task={add}>
        <label class="whole">
          Names, one a line
          <textarea name="names" rows={3} required />
        </label>
      </Form>
      {listed && (
        <p class={`notice ${twice.length + known.length > 0 ? "warn" : "good"}`} role="status">
          Added {plural(listed.length - known.length, "learner")}.
          {twice.length > 0 &&
            ` Listed more than once, and so taken for different people: ${twice.join(", ")}. Rename them to tell them apart.`}
          {known.length > 0 &&
            ` In the class already: ${known.join(", ")}. To add someone else of the same name, list it twice.`}
        </p>
      )}
    </>
  );
}
