import { mdiPause, mdiPlay } from "@mdi/js";
import type { JSX } from "preact";
import { Icon } from "../../shared/icon.tsx";
import { call } from "../api.ts";
import { useScope } from "../context.ts";
import { Action, Form } from "../parts/actions.tsx";
import { Card } from "../parts/layout.tsx";
import { linkTo } from "../place.ts";

export function Lesson(): JSX.Element {
  const { inClass, record } = useScope();
  const { paused } = record;
  return (
    <>
      <Card
        title={paused ? "The class is paused" : "The class is open"}
        about="While it is paused, a touch gets a notice. Open questions wait"
        tone={paused ? "warn" : undefined}
      >
        <div class="row">
          <Action
            look="primary"
            task={() => call("PATCH /v1/classes/:id", { params: { id: record.id }, body: { paused: !paused } })}
          >
            <Icon path={paused ? mdiPlay : mdiPause} /> {paused ? "Resume" : "Pause"}
          </Action>
        </div>
      </Card>
      <Card title="Message" about="Browsers get it at once, and objects in the world with their next reply">
        <MessageForm />
      </Card>
      <Card
        title={record.test === null ? "Test" : "A test is set"}
        about="Everyone gets the same questions, with no hints, at whatever they touch next"
      >
        {record.test === null ? (
          <Form
            submit="Start test"
            done="The test is set."
            task={({ questions }) => call("POST /v1/test", { query: inClass, body: { questions: Number(questions) } })}
          >
            <QuestionsField />
          </Form>
        ) : (
          <div class="row">
            <Action look="primary" task={() => call("DELETE /v1/test", { query: inClass })} done="The test has ended.">
              End test
            </Action>
            <a href={linkTo("class")}>See the marks</a>
          </div>
        )}
      </Card>
    </>
  );
}

export function QuestionsField(): JSX.Element {
  const most = Math.min(200, useScope().record.course.items);
  return (
    <label class="narrow">
      Questions
      <input name="questions" type="number" required min={1} max={most} defaultValue={Math.min(10, most)} />
    </label>
  );
}

export function MessageForm({ learner }: { learner?: string }): JSX.Element {
  const { inClass } = useScope();
  return (
    <Form
      submit="Send"
      done="Message sent."
      clears
      task={({ text }) => call("POST /v1/messages", { query: inClass, body: { text: text!, learner } })}
    >
      <label>
        {learner ? "Message to this learner" : "Message to the class"}
        <input name="text" required maxLength={1000} autocomplete="off" />
      </label>
    </Form>
  );
}
