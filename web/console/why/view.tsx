import type { JSX } from "preact";
import type { ResultOf } from "../../../server/api/calls.ts";

import { useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { dateAndTime, inWords } from "../format.ts";
import { Await, Card, Empty } from "../parts/layout.tsx";
import { LearnerFilter, useReveal } from "../parts/master-detail.tsx";
import { ActionTag, ItemName, Person } from "../parts/names.tsx";
import { useCursors } from "../parts/pager.tsx";
import { Table } from "../parts/table.tsx";
import { linkTo, linkWith } from "../place.ts";
import { Exchange } from "../replay/exchange.tsx";
import { Explanation } from "./explanation.tsx";
import { DecisionList } from "./list.tsx";

const ON_A_PAGE = 14;

export function WhyView(): JSX.Element {
  return <Decisions key={useScope().fields.learner} />;
}

function Decisions(): JSX.Element {
  const { inClass, fields } = useScope();
  const { cursor, pager } = useCursors("decisions");
  const query = { ...inClass, learner: fields.learner, order: "latest" as const, before: cursor, limit: ON_A_PAGE };
  const list = useRoute("GET /v1/decisions", { query });
  const current = Number(fields.decision) || list.data?.decisions[0]?.id;
  const chosen = useRoute("GET /v1/insights/decisions/:id", current ? { params: { id: current } } : undefined);
  return (
    <div class="columns narrow-first">
      <Card title="Decisions" tools={list.data && pager(list.data.next)}>
        <LearnerFilter name={list.data?.decisions[0]?.name} />
        <Await from={list}>
          {({ decisions }) =>
            decisions.length > 0 ? (
              <DecisionList decisions={decisions} current={current} linkOf={(id) => linkWith({ decision: id })} />
            ) : (
              <Empty>No decisions yet.</Empty>
            )
          }
        </Await>
      </Card>
      <div class="cards" ref={useReveal(fields.decision)}>
        {current && <Await from={chosen}>{(found) => <Detail {...found} />}</Await>}
        {!current && list.data && (
          <Card title="Nothing to explain">
            <Empty>Once someone touches an object, this shows what the tutor chose and why.</Empty>
          </Card>
        )}
      </div>
    </div>
  );
}

function Detail({ decision, step, earlier }: ResultOf<"GET /v1/insights/decisions/:id">): JSX.Element {
  const { action, item, slot, learner, name, time, session, policyVersion } = decision;
  return (
    <>
      <Card
        title={
          <span class="row">
            <ActionTag action={action} /> <ItemName id={item} slot={slot} />
          </span>
        }
        about={
          <>
            For <Person id={learner} name={name} />, {dateAndTime(time)}, by{" "}
            <a href={linkTo("policies", { version: policyVersion })}>policy version {policyVersion}</a>
          </>
        }
      >
        <Explanation decision={decision} />
      </Card>
      <Card title="Their past with this item" about="Latest first">
        <Earlier contacts={earlier} />
      </Card>
      <Card
        title="What the learner saw"
        tools={<a href={linkTo("replay", { session, from: step.seq })}>Replay from here</a>}
      >
        <Exchange step={step} />
      </Card>
    </>
  );
}

function Earlier({ contacts }: { contacts: ResultOf<"GET /v1/insights/decisions/:id">["earlier"] }): JSX.Element {
  const { activityName } = useScope();
  return (
    <Table
      label="Earlier lessons and answers"
      rows={contacts}
      keyOf={(contact) => `${contact.seq} ${"activity" in contact}`}
      empty="They had not met it before."
      columns={[
        { title: "When", cell: ({ time }) => dateAndTime(time) },
        {
          title: "Got",
          cell: (contact) =>
            "activity" in contact ? activityName(contact.activity) : `${inWords(contact.exercise)} exercise`,
        },
        {
          title: "Answered",
          cell: (contact) =>
            "given" in contact && (
              <>
                <bdi>{contact.given || "nothing"}</bdi>{" "}
                <span class={`tag ${contact.correct ? "good" : "bad"}`}>{contact.verdict}</span>
              </>
            ),
        },
      ]}
    />
  );
}
