import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call, useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { recordInWords } from "../enrolment/roster.tsx";
import { Action, Form } from "../parts/actions.tsx";
import { CopyField, useLearnersAddress } from "../parts/copy.tsx";
import { Await } from "../parts/layout.tsx";

const OFFERED = 1000;

interface Identity {
  readonly id: string;
  readonly name: string | null;
}

export function WayIn({ id }: Identity): JSX.Element {
  const { inClass } = useScope();
  const address = useLearnersAddress();
  const found = useRoute("GET /v1/links", { query: { ...inClass, learner: id } });
  return (
    <Await from={found}>
      {({ links: [link] }) =>
        link && (
          <>
            <p class="code">{link.code}</p>
            <CopyField label="This learner’s link" text={address + link.path} />
            <div class="row">
              <Action
                task={() => call("POST /v1/links", { query: inClass, body: { learner: id, renew: true } })}
                done="They have a new code and link."
                confirm={{
                  title: "Give them a new code and link?",
                  consequence: "The old ones stop working at once. Their progress stays.",
                  verb: "Renew",
                }}
              >
                Renew…
              </Action>
            </div>
          </>
        )
      }
    </Await>
  );
}

export function Naming({ id, name }: Identity): JSX.Element {
  const { inClass } = useScope();
  const rename = (fields: Record<string, string>): Promise<unknown> =>
    call("PATCH /v1/learners", { query: inClass, body: { learner: id, name: fields.name! } });
  return (
    <Form submit="Rename" done="Renamed." task={rename}>
      <label>
        Learner’s name
        <input key={name} name="name" required maxLength={200} defaultValue={name ?? ""} autocomplete="off" />
      </label>
    </Form>
  );
}

export function Merging({ id, name }: Identity): JSX.Element {
  const { inClass } = useScope();
  const [chosen, choose] = useState("");
  const everyone = useRoute("GET /v1/links", { query: { ...inClass, limit: OFFERED } }).data?.links ?? [];
  const others = everyone.filter(({ learner }) => learner !== id);
  const other = others.find(({ learner }) => learner === chosen);
  return (
    <div class="fields">
      <label>
        Another record of the same person
        <select value={other?.learner ?? ""} onChange={(event) => choose(event.currentTarget.value)}>
          <option value="">None</option>
          {others.map((each) => (
            <option key={each.learner} value={each.learner}>
              {each.name ?? each.learner} ({recordInWords(each)})
            </option>
          ))}
        </select>
      </label>
      {other && (
        <Action
          task={() => call("POST /v1/learners/merge", { query: inClass, body: { learner: other.learner, into: id } })}
          done="Merged."
          confirm={{
            title: `Merge ${other.name ?? other.learner} into ${name ?? id}?`,
            consequence: `Their answers, points and marks come together under the name ${name ?? other.name ?? id}, and both codes lead there. Of two goes at one test, the one with more answers counts. This cannot be undone.`,
            verb: "Merge them",
          }}
        >
          Merge…
        </Action>
      )}
    </div>
  );
}
