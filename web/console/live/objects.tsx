import type { JSX } from "preact";
import { useId, useMemo } from "preact/hooks";
import type { Item } from "../../../src/course/model.ts";
import { call, useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { objectName } from "../format.ts";
import { Action, Form } from "../parts/actions.tsx";
import { Card } from "../parts/layout.tsx";
import { useOffsets } from "../parts/pager.tsx";

const EVERY_MS = 5000;
const ON_A_PAGE = 3;

/** Objects that need the teacher: those that match nothing, and those whose key was refused. */
export function StrayObjects(): JSX.Element {
  const { inClass } = useScope();
  const paging = useOffsets("objects", ON_A_PAGE);
  const { offset, limit } = paging.window;
  const objects = useRoute("GET /v1/objects", { query: inClass }, EVERY_MS).data?.objects ?? [];
  const refused = useRoute("GET /v1/objects/refused", {}, EVERY_MS).data?.refused ?? [];
  const strays = objects.filter(({ match }) => match === "nothing");
  return (
    <>
      {strays.length > 0 && (
        <Card
          title="Objects that match nothing"
          about="Until you bind one, it teaches the whole course"
          tone="warn"
          tools={paging.pager(strays.length)}
        >
          {strays.slice(offset, offset + limit).map(({ object }) => (
            <Binder key={object} object={object} />
          ))}
        </Card>
      )}
      {refused.length > 0 && (
        <Card title="Objects with a bad key" about="Give each a new script from the kit" tone="warn">
          <ul>
            {refused.slice(0, ON_A_PAGE).map(({ name, position, key }) => (
              <li key={position}>
                <b>{name}</b> at {position}: its key is {key}.
              </li>
            ))}
            {refused.length > ON_A_PAGE && (
              <li>
                <details>
                  <summary>And {refused.length - ON_A_PAGE} more</summary>
                  {refused
                    .slice(ON_A_PAGE)
                    .map(({ name, position }) => `${name} at ${position}`)
                    .join("; ")}
                </details>
              </li>
            )}
          </ul>
        </Card>
      )}
    </>
  );
}

export function Binder({ object, onDone }: { object: string; onDone?: () => void }): JSX.Element {
  const { inClass, items } = useScope();
  const selectId = useId();
  const choices = useMemo(() => choicesOf([...items.values()]), [items]);
  const bind = ({ serves }: Record<string, string>): Promise<unknown> =>
    call("PUT /v1/objects/binding", { query: inClass, body: { object, serves: JSON.parse(serves!) } }).then(onDone);
  return (
    <Form task={bind} submit="Bind" done="Bound.">
      <label class="lead" for={selectId}>
        {objectName(object)}
      </label>
      <select id={selectId} name="serves" required>
        <option value="">What should it teach?</option>
        {option("course", "The whole course")}
        {onDone && option(null, "Whatever its name matches")}
        {choices}
      </select>
      <Action
        task={() => call("DELETE /v1/objects", { query: { ...inClass, object } }).then(onDone)}
        done="Dropped from the list."
      >
        It’s gone
      </Action>
    </Form>
  );
}

function option(serves: unknown, text: string): JSX.Element {
  return (
    <option key={JSON.stringify(serves)} value={JSON.stringify(serves)}>
      {text}
    </option>
  );
}

function choicesOf(items: readonly Item[]): JSX.Element {
  const topics = new Set(items.flatMap(({ topic }) => topic ?? []));
  return (
    <>
      <optgroup label="Topics">{[...topics].map((topic) => option({ topic }, topic))}</optgroup>
      <optgroup label="Items">
        {items.map(({ id, prompt, answers }) =>
          option({ item: id }, `${prompt.slice(0, 60)} · ${answers[0]?.slice(0, 40)}`),
        )}
      </optgroup>
    </>
  );
}
