import { mdiPause, mdiPlay } from "@mdi/js";
import type { JSX } from "preact";
import { Icon } from "../../shared/icon.tsx";
import { call } from "../api.ts";
import { useScope } from "../context.ts";
import { Action, Form } from "../parts/actions.tsx";
import { Card } from "../parts/layout.tsx";
import { TestControl } from "./test.tsx";

export function Lesson(): JSX.Element {
  const { record } = useScope();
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
      <TestControl />
    </>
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
