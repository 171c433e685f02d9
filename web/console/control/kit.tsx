import { mdiDownload } from "@mdi/js";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { reaches } from "../../../server/access/caller.ts";
import { Dialog } from "../../shared/dialog.tsx";
import { Icon } from "../../shared/icon.tsx";
import { call, download, useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { objectName, plural } from "../format.ts";
import { Binder } from "../live/objects.tsx";
import { Action } from "../parts/actions.tsx";
import { Await, Card } from "../parts/layout.tsx";
import { useOffsets } from "../parts/pager.tsx";
import { Table } from "../parts/table.tsx";

const FILES = {
  "README.txt": "The steps, for this course and server",
  "tutor.lsl": "The script for any object",
  "house.oar": "A whole house for OpenSimulator",
  "hud.iar": "A HUD for OpenSimulator",
  "hud.lsl": "The HUD’s script, for Second Life",
};
const MATCHES = { item: "An item", topic: "A topic", course: "The whole course", nothing: "Nothing" } as const;
const ON_A_PAGE = 5;
const EVERY_MS = 5000;

export function Kit(): JSX.Element {
  const { inClass, record } = useScope();
  const [address, setAddress] = useState("");
  const [chosen, choose] = useState<string>();
  const keys = useRoute("GET /v1/keys", {}, EVERY_MS).data?.keys;
  const offered = keys?.filter((key) => !key.forLinks && reaches(key, record.id)) ?? [];
  // A key for any class leads newcomers to the main one.
  const key =
    offered.find(({ id }) => id === chosen) ?? offered.findLast(({ classId }) => (classId ?? "main") === record.id);
  const makeKey = (): Promise<unknown> =>
    call("POST /v1/keys", { body: { name: `kit for ${record.id}`, class: record.id } });
  return (
    <Card title="In-world kit" about="The script and the house hold a world key: do not give them to learners">
      <label>
        This server’s address, as the simulator reaches it
        <input
          placeholder="Leave empty for its own"
          inputMode="url"
          onInput={(event) => setAddress(event.currentTarget.value)}
        />
      </label>
      {offered.length > 0 && (
        <label>
          The key that the kit holds. Revoke it if the kit gets out
          <select value={key?.id ?? ""} onChange={(event) => choose(event.currentTarget.value)}>
            {!key && <option value="">Choose a key</option>}
            {offered.map(({ id, name, classId }) => (
              <option key={id} value={id}>
                {name}
                {classId === null && record.id !== "main" && " (newcomers have to type this class’s join code)"}
              </option>
            ))}
          </select>
        </label>
      )}
      {keys && !key && (
        <div class="notice row">
          This class has no world key of its own.
          <Action task={makeKey} done="Key made.">
            Make one
          </Action>
        </div>
      )}
      <ul class="offers" hidden={!key}>
        {Object.entries(FILES).map(([file, about]) => (
          <li key={file}>
            <span>{about}</span>
            <Action
              look="small"
              task={() =>
                download("GET /v1/kit/:file", {
                  params: { file: file as keyof typeof FILES },
                  query: { ...inClass, address: address.trim(), key: key!.id },
                })
              }
            >
              <Icon path={mdiDownload} /> {file}
            </Action>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function Objects(): JSX.Element {
  const objects = useRoute("GET /v1/objects", { query: useScope().inClass });
  const paging = useOffsets("objects", ON_A_PAGE);
  const { offset, limit } = paging.window;
  const [edited, edit] = useState<string>();
  const close = (): void => edit(undefined);
  const missing = objects.data?.objects.length ? objects.data.itemsWithoutObject.length : 0;
  return (
    <Card title="Objects" about={missing > 0 ? `${plural(missing, "item")} with no object so far` : undefined}>
      <Await from={objects}>
        {({ objects: all }) => (
          <>
            <Table
              label="Objects"
              rows={all.slice(offset, offset + limit)}
              keyOf={({ object }) => object}
              empty="Objects show here once they are touched, or their script starts."
              columns={[
                {
                  title: "Object",
                  cell: ({ object, place }) => (
                    <>
                      {objectName(object)} <span class="muted">{place}</span>
                    </>
                  ),
                },
                { title: "Matches", cell: ({ match }) => MATCHES[match] },
                {
                  title: "Binding",
                  look: "end",
                  cell: ({ object }) => (
                    <button type="button" class="small" onClick={() => edit(object)}>
                      Change
                    </button>
                  ),
                },
              ]}
            />
            {paging.pager(all.length)}
          </>
        )}
      </Await>
      {edited !== undefined && (
        <Dialog title="Bind an object" onClose={close}>
          <Binder object={edited} onDone={close} />
        </Dialog>
      )}
    </Card>
  );
}
