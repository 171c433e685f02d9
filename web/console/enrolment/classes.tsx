import type { JSX } from "preact";
import { call } from "../api.ts";
import { useScope } from "../context.ts";
import { Form, Switch } from "../parts/actions.tsx";
import { Card } from "../parts/layout.tsx";
import { Table } from "../parts/table.tsx";
import { linkTo } from "../place.ts";

const ID_STEM_CHARACTERS = 32;

export function Settings(): JSX.Element {
  const { id, name, consentRequired } = useScope().record;
  const change = (body: object): Promise<unknown> => call("PATCH /v1/classes/:id", { params: { id }, body });
  return (
    <Card
      title="This class"
      about={
        <>
          Scripts and commands know it as <code>{id}</code>
        </>
      }
    >
      <Form submit="Rename" done="Renamed." task={change}>
        <label>
          Name
          <input name="name" required maxLength={100} defaultValue={name} />
        </label>
      </Form>
      <Switch on={consentRequired} task={(on) => change({ consentRequired: on })}>
        Record nothing about a learner until they agree
      </Switch>
    </Card>
  );
}

export function Classes(): JSX.Element {
  const { record, classes } = useScope();
  async function open({ name = "" }: Record<string, string>): Promise<void> {
    const id = freeId(name, new Set(classes.map((each) => each.id)));
    await call("POST /v1/classes", { body: { id, name, courseOf: record.id } });
  }
  return (
    <Card
      title="Classes"
      about="Each has its own course, learners and tutor. A new one starts with this class’s course"
    >
      <Table
        label="Classes"
        rows={classes}
        keyOf={({ id }) => id}
        isMarked={({ id }) => id === record.id}
        columns={[
          { title: "Class", cell: ({ id, name }) => <a href={linkTo("enrolment", { class: id })}>{name}</a> },
          { title: "Course", cell: ({ course }) => course.title },
          { title: "Join code", cell: ({ joinCode }) => (joinCode ? <code>{joinCode}</code> : "None") },
        ]}
      />
      <Form submit="Open class" done="Class opened." clears task={open}>
        <label>
          New class’s name
          <input name="name" required maxLength={100} autocomplete="off" />
        </label>
      </Form>
    </Card>
  );
}

function freeId(name: string, taken: ReadonlySet<string>): string {
  const words = name
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ["class"];
  const stem = words.join("-").slice(0, ID_STEM_CHARACTERS);
  let id = stem;
  for (let number = 2; taken.has(id); number++) id = `${stem}-${number}`;
  return id;
}
