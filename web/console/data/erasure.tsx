import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { ResultOf } from "../../../server/api/calls.ts";
import { call, useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { plural } from "../format.ts";
import { Action, announce, Form } from "../parts/actions.tsx";
import { Card } from "../parts/layout.tsx";
import { linkWith } from "../place.ts";

const EVERY_MS = 3000;
const CONSEQUENCE =
  "Their id, name and typed answers go from every class and every file of the data folder, for good. Backups and exports made earlier are not touched.";

/** An erasure can fail after its learner has left the screen, so the message stands apart from them. */
function reported(erasure: Promise<unknown>): Promise<void> {
  return erasure.then(
    () => announce("Erased."),
    (refusal: Error) => announce(refusal.message, true),
  );
}

interface EraseProps {
  readonly id: string;
  readonly name: string | null;
  readonly onErased?: () => void;
  readonly children: ComponentChildren;
}

export function Erase({ id, name, onErased, children }: EraseProps): JSX.Element {
  return (
    <Action
      task={() => reported(call("POST /v1/learners/forget", { body: { learner: id } })).then(onErased)}
      confirm={{ title: `Erase ${name ?? id}?`, consequence: CONSEQUENCE, verb: "Erase for good" }}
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
            <Erase id={id} name={name}>
              Confirm erasure…
            </Erase>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function Retention(): JSX.Element {
  const [found, setFound] = useState<ResultOf<"POST /v1/learners/retention"> & { days: number }>();
  const apply = (days: number, dryRun: boolean): Promise<ResultOf<"POST /v1/learners/retention">> =>
    call("POST /v1/learners/retention", { body: { days, dryRun } });
  const countAway = async ({ days }: Record<string, string>): Promise<void> =>
    setFound({ days: Number(days), ...(await apply(Number(days), true)) });
  return (
    <Card title="Retention" about="Erase everyone, in any class, who has been away for long. Count them first">
      <Form submit="Count" task={countAway}>
        <label>
          Days away, more than
          <input name="days" type="number" min={1} required defaultValue={365} />
        </label>
      </Form>
      {found && (
        <div class="notice row" role="status">
          Away for more than {plural(found.days, "day")}: {plural(found.learners, "learner")}, with{" "}
          {plural(found.events, "event")}.
          {found.learners > 0 && (
            <Action
              task={() => reported(apply(found.days, false)).then(() => setFound(undefined))}
              confirm={{
                title: `Erase ${plural(found.learners, "learner")}?`,
                consequence: CONSEQUENCE,
                verb: "Erase for good",
              }}
            >
              Erase them…
            </Action>
          )}
        </div>
      )}
    </Card>
  );
}
