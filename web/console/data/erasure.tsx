import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { ResultOf } from "../../../server/api/calls.ts";
import { call, useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { count, plural } from "../format.ts";
import { Action, announce, Form } from "../parts/actions.tsx";
import { Card, Scroller } from "../parts/layout.tsx";
import { linkWith } from "../place.ts";

const EVERY_MS = 3000;
const CONSEQUENCE =
  "Their id, name and typed answers go from every file of the data folder, for good. Backups and exports made earlier are not touched.";

/** An erasure can fail after its learner has left the screen, so the message stands apart from them. */
function reported(erasure: Promise<unknown>): Promise<void> {
  return erasure.then(
    () => announce("Erased."),
    (refusal: Error) => announce(refusal.message, true),
  );
}

interface EraseProps {
  readonly id: string;
  readonly classId: string;
  readonly name: string | null;
  readonly onErased?: () => void;
  readonly children: ComponentChildren;
}

export function Erase({ id, classId, name, onErased, children }: EraseProps): JSX.Element {
  const className = useScope().classes.find((each) => each.id === classId)?.name;
  return (
    <Action
      task={() =>
        reported(call("POST /v1/learners/forget", { query: { class: classId }, body: { learner: id } })).then(onErased)
      }
      confirm={{
        title: `Erase ${name ?? id} from ${className}?`,
        consequence: `${CONSEQUENCE} Their scores leave the result of any study.`,
        verb: "Erase for good",
      }}
    >
      {children}
    </Action>
  );
}

export function ErasureRequests(): JSX.Element | null {
  const { classes } = useScope();
  const learners = useRoute("GET /v1/learners/erasure-requests", {}, EVERY_MS).data?.learners;
  if (!learners?.length) return null;
  return (
    <Card
      title="Asked to be erased"
      about="Nothing is erased until you confirm. Export their marks first if you have to keep them"
      tone="warn"
    >
      <ul class="offers">
        {learners.map(({ number, id, name, class: classId, answers }) => (
          <li key={number}>
            <span>
              <a href={linkWith({ class: classId, person: id })}>
                <bdi>{name ?? id}</bdi>
              </a>{" "}
              <span class="muted">
                {classes.find((each) => each.id === classId)?.name}, {plural(answers, "answer")}
              </span>
            </span>
            <span class="buttons">
              <Action
                task={() => call("DELETE /v1/learners/erasure-requests", { query: { class: classId, learner: id } })}
                done="Declined. They are told so."
              >
                Decline
              </Action>
              <Erase id={id} classId={classId} name={name}>
                Confirm erasure…
              </Erase>
            </span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

type Away = Extract<ResultOf<"POST /v1/learners/retention">, { who: unknown }> & { readonly days: number };

export function Retention(): JSX.Element {
  const [found, setFound] = useState<Away>();
  async function list(fields: Record<string, string>): Promise<void> {
    const days = Number(fields.days);
    setFound({ days, ...(await call("POST /v1/learners/retention", { body: { days, dryRun: true } })) } as Away);
  }
  const erase = ({ days, asOf }: Away): Promise<void> =>
    reported(call("POST /v1/learners/retention", { body: { days, asOf, dryRun: false } })).then(() =>
      setFound(undefined),
    );
  return (
    <Card title="Retention" about="Erase everyone, in any class, who has been away for long. See who they are first">
      <Form submit="List them" task={list}>
        <label>
          Days away, more than
          <input name="days" type="number" min={1} required defaultValue={365} />
        </label>
      </Form>
      {found && (
        <p class="notice" role="status">
          Away for more than {plural(found.days, "day")}: {plural(found.learners, "learner")}, with{" "}
          {plural(found.events, "event")}.
        </p>
      )}
      {found && found.learners > 0 && (
        <>
          <WhoGoes away={found} />
          <div class="row">
            <Action
              task={() => erase(found)}
              confirm={{
                title: `Erase ${plural(found.learners, "learner")}?`,
                consequence: `${CONSEQUENCE} Their marks leave the gradebook. A study that has ended keeps its result, with their scores under no name.${found.inRunningStudies > 0 ? ` A study that is still running loses ${count(found.inRunningStudies)} of them.` : ""}`,
                verb: "Erase for good",
              }}
            >
              Erase them…
            </Action>
          </div>
        </>
      )}
    </Card>
  );
}

function WhoGoes({ away: { who, learners } }: { away: Away }): JSX.Element {
  const { classes } = useScope();
  return (
    <Scroller label="Who would be erased" tall>
      <ul>
        {who.map(({ id, name, class: classId, lastAt }) => (
          <li key={`${classId} ${id}`}>
            <bdi>{name ?? id}</bdi>{" "}
            <span class="muted">
              {classes.find((each) => each.id === classId)?.name},{" "}
              {lastAt > 0 ? new Date(lastAt).toLocaleDateString() : "never played"}
            </span>
          </li>
        ))}
        {learners > who.length && <li>And {count(learners - who.length)} more.</li>}
      </ul>
    </Scroller>
  );
}
