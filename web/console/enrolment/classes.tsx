import type { JSX } from "preact";
import { call, useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { plural } from "../format.ts";
import { Action, Form, Switch } from "../parts/actions.tsx";
import { Card } from "../parts/layout.tsx";
import { Table } from "../parts/table.tsx";
import { linkTo } from "../place.ts";

const EVERY_MS = 5000;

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
      {id !== "main" && <Deletion />}
    </Card>
  );
}

function Deletion(): JSX.Element {
  const { inClass, record } = useScope();
  const learners = useRoute("GET /v1/learners", { query: { ...inClass, limit: 1 } }, EVERY_MS).data?.total ?? 0;
  async function remove(): Promise<void> {
    await call("DELETE /v1/classes/:id", { params: { id: record.id } });
    location.assign(linkTo("enrolment", { class: "main" }));
  }
  return (
    <div class="row">
      <Action
        task={remove}
        done={`${record.name} is deleted.`}
        confirm={{
          title: `Delete ${record.name}?`,
          consequence: `The names, marks and answers of its ${plural(learners, "learner")} are erased for good, and its keys and links stop working. Export its gradebook first if you have to keep it. Other classes are not touched.`,
          verb: "Delete for good",
        }}
      >
        Delete this class…
      </Action>
    </div>
  );
}

export function Classes(): JSX.Element {
  const { record, classes } = useScope();
  async function open({ name = "" }: Record<string, string>): Promise<void> {
    const { id } = await call("POST /v1/classes", { body: { name, courseOf: record.id } });
    location.assign(linkTo("enrolment", { class: id }));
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
