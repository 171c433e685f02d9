import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call, useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { Action, Form } from "../parts/actions.tsx";
import { CopyField } from "../parts/copy.tsx";
import { Await, Card } from "../parts/layout.tsx";
import { Table } from "../parts/table.tsx";

export function Keys(): JSX.Element {
  const { record, classes } = useScope();
  const list = useRoute("GET /v1/keys", {});
  const [shownId, show] = useState<string>();
  const shown = list.data?.keys.find(({ id }) => id === shownId);
  const make = ({ name, scope }: Record<string, string>): Promise<unknown> =>
    call("POST /v1/keys", { body: { name: name!, class: scope || undefined } });
  return (
    <Card title="World keys" about="What objects and games sign in with. They cannot open this console">
      <Await from={list}>
        {({ keys, revoked }) => (
          <>
            <Table
              label="World keys"
              rows={keys}
              keyOf={({ id }) => id}
              isMarked={({ id }) => id === shownId}
              empty="No key is in use, so no object can reach the tutor."
              columns={[
                { title: "Name", cell: ({ name }) => name },
                { title: "For", cell: ({ classId }) => classes.find(({ id }) => id === classId)?.name ?? "Any class" },
                {
                  title: "Actions",
                  look: "end",
                  cell: ({ id, name, forLinks }) => (
                    <span class="buttons">
                      <button type="button" class="small" onClick={() => show(id === shownId ? undefined : id)}>
                        {id === shownId ? "Hide" : "Show"}
                      </button>
                      <Action
                        look="small"
                        task={() => call("DELETE /v1/keys/:key", { params: { key: id } })}
                        done="Key revoked."
                        confirm={{
                          title: `Revoke “${name}”?`,
                          consequence: forLinks
                            ? "The class’s invitation, and every learner’s link and personal code, stop working at once. Their progress stays, and Enrolment has the new ones."
                            : "Every object, HUD and game that holds it stops working at once. Learners’ links go on working. This cannot be undone.",
                          verb: "Revoke key",
                        }}
                      >
                        Revoke
                      </Action>
                    </span>
                  ),
                },
              ]}
            />
            {shown && <CopyField label={`The secret of ${shown.name}`} text={shown.secret} />}
            {revoked.length > 0 && <p class="muted">Revoked: {revoked.map(({ name }) => name).join(", ")}</p>}
          </>
        )}
      </Await>
      <Form submit="Make key" done="Key made." clears task={make}>
        <label>
          New key’s name
          <input name="name" required maxLength={60} autocomplete="off" />
        </label>
        <label>
          For
          <select name="scope">
            <option value={record.id}>{record.name}</option>
            <option value="">Any class</option>
          </select>
        </label>
      </Form>
    </Card>
  );
}
