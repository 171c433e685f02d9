import type { JSX } from "preact";
import type { ResultOf } from "../../../server/api/calls.ts";
import { duration, objectName } from "../format.ts";
import { Card, Empty, Scroller } from "../parts/layout.tsx";
import { ItemName, Person } from "../parts/names.tsx";
import { useOffsets } from "../parts/pager.tsx";
import { Table } from "../parts/table.tsx";
import { linkTo } from "../place.ts";

type Presence = ResultOf<"GET /v1/insights/live">;

const STUCK_ON_A_PAGE = 5;

export function Stuck({ now }: { now: Presence }): JSX.Element | null {
  const paging = useOffsets("stuck learners", STUCK_ON_A_PAGE);
  const { offset, limit } = paging.window;
  const stuck = now.learners.flatMap((learner) => (learner.stuck ? { ...learner, ...learner.stuck } : []));
  if (stuck.length === 0) return null;
  return (
    <Card title="Stuck" about="Three or more wrong answers in a row" tools={paging.pager(stuck.length)}>
      <Table
        label="Stuck learners"
        rows={stuck.slice(offset, offset + limit)}
        keyOf={({ id }) => id}
        empty="No more."
        columns={[
          { title: "Learner", cell: (learner) => <Person id={learner.id} name={learner.name} /> },
          {
            title: "Missed",
            cell: ({ missed }) => (
              <span class="row">
                {missed.map((slot) => (
                  <span key={slot} class="chip">
                    <ItemName slot={slot} brief />
                  </span>
                ))}
              </span>
            ),
          },
          { title: "Wrong", look: "end", cell: ({ wrongInARow }) => <span class="tag bad">{wrongInARow}</span> },
          { title: "Idle", look: "end extra", cell: ({ lastAt }) => duration(now.time - lastAt) },
          {
            title: "Session",
            look: "end extra",
            cell: ({ session }) => <a href={linkTo("replay", { session })}>Replay</a>,
          },
        ]}
      />
    </Card>
  );
}

export function Whereabouts({ now, pager }: { now: Presence; pager: JSX.Element }): JSX.Element {
  const objects = new Map<string, Presence["learners"]>();
  for (const learner of now.learners) {
    const object = objectName(learner.object);
    objects.set(object, [...(objects.get(object) ?? []), learner]);
  }
  return (
    <Card title="Who is where" tools={pager}>
      {objects.size === 0 ? (
        <Empty>
          Nobody is playing just now. <a href={linkTo("enrolment")}>Invite learners to the browser game</a> or{" "}
          <a href={linkTo("control")}>download the in-world kit</a>.
        </Empty>
      ) : (
        <Scroller label="Objects and their learners" tall>
          <dl class="whereabouts">
            {[...objects]
              .sort(([one], [other]) => one.localeCompare(other))
              .map(([object, learners]) => (
                <div key={object}>
                  <dt>{object}</dt>
                  <dd>
                    {learners.map(({ id, name, stuck }) => (
                      <Person key={id} id={id} name={name} look={stuck ? "chip bad" : "chip"} />
                    ))}
                  </dd>
                </div>
              ))}
          </dl>
        </Scroller>
      )}
    </Card>
  );
}
