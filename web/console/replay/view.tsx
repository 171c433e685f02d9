import type { JSX } from "preact";
import { useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { dateAndTime, duration, plural } from "../format.ts";
import { Await, Card, Empty } from "../parts/layout.tsx";
import { LearnerFilter, useReveal } from "../parts/master-detail.tsx";
import { useCursors } from "../parts/pager.tsx";
import { linkWith } from "../place.ts";
import { Player } from "./player.tsx";

const ON_A_PAGE = 14;

export function ReplayView(): JSX.Element {
  return <Sessions key={useScope().fields.learner} />;
}

function Sessions(): JSX.Element {
  const { inClass, fields } = useScope();
  const { cursor, pager } = useCursors("sessions");
  const list = useRoute("GET /v1/sessions", {
    query: {
      ...inClass,
      learner: fields.learner,
      before: cursor,
      limit: ON_A_PAGE,
    },
  });
  const current = Number(fields.session) || list.data?.sessions[0]?.id;
  return (
    <div class="columns narrow-first">
      <Card title="Sessions" tools={list.data && pager(list.data.next)}>
        <LearnerFilter name={list.data?.sessions[0]?.name} />
        <Await from={list}>
          {({ sessions }) =>
            sessions.length === 0 ? (
              <Empty>No sessions yet.</Empty>
            ) : (
              <ol class="picks">
                {sessions.map(({ id, learner, name, startedAt, lastAt, answers, correct }) => (
                  <li key={id}>
                    <a href={linkWith({ session: id, from: undefined })} aria-current={id === current}>
                      <b class="clipped">
                        <bdi>{name ?? learner}</bdi>
                      </b>
                      <time class="muted">{dateAndTime(startedAt)}</time>
                      <span class="muted">
                        {plural(answers, "answer")}, {correct} right
                      </span>
                      <span class="muted end">{duration(lastAt - startedAt)}</span>
                    </a>
                  </li>
                ))}
              </ol>
            )
          }
        </Await>
      </Card>
      <div class="cards" ref={useReveal(fields.session)}>
        {current && <Player key={`${current} ${fields.from}`} id={current} from={Number(fields.from) || undefined} />}
        {!current && list.data && (
          <Card title="Nothing to replay">
            <Empty>
              A session is one learner’s visit. You can step through each, and ask what another policy would have done.
            </Empty>
          </Card>
        )}
      </div>
    </div>
  );
}
