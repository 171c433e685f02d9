import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call, useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { PaperFields, paperOf } from "../control/test.tsx";
import { Form } from "../parts/actions.tsx";
import { Await, Card } from "../parts/layout.tsx";
import { useOffsets } from "../parts/pager.tsx";
import { policyName } from "../policies/names.ts";
import { Report } from "./report.tsx";

const ON_A_PAGE = 3;
const MOST_ARMS = 10;

export function StudiesView(): JSX.Element {
  const { inClass, record } = useScope();
  const list = useRoute("GET /v1/studies", { query: inClass });
  const paging = useOffsets("studies", ON_A_PAGE);
  const { offset, limit } = paging.window;
  return (
    <>
      {record.study === null && <NewStudy />}
      <Await from={list}>
        {({ studies }) => (
          <>
            {studies.slice(offset, offset + limit).map(({ id }) => (
              <Report key={id} id={id} />
            ))}
            {paging.pager(studies.length)}
          </>
        )}
      </Await>
    </>
  );
}

function NewStudy(): JSX.Element {
  const { inClass } = useScope();
  const { policies = [], loaded = [] } = useRoute("GET /v1/policies", { query: inClass }).data ?? {};
  const versions = policies.filter(({ problem }) => !problem);
  const [arms, setArms] = useState(["alternate", "default"]);
  const start = ({ preTest, ...paper }: Record<string, string>): Promise<unknown> =>
    call("POST /v1/studies", {
      query: inClass,
      body: {
        arms: arms.map((arm) => Number(arm) || arm),
        ...paperOf(paper),
        preTest: preTest !== undefined,
      },
    });
  return (
    <Card
      title="New study"
      about="Each learner is assigned to an arm at random and for good. Open the post-test when they have had their lessons; every arm is compared with the first"
    >
      <Form submit="Start study" done="The study has started." task={start}>
        {arms.map((arm, place) => (
          <label key={place}>
            Arm {place + 1}
            <select value={arm} onChange={(event) => setArms(arms.with(place, event.currentTarget.value))}>
              <optgroup label="Methods">
                {loaded.map(({ name, summary }) => (
                  <option key={name} value={name}>
                    {summary} ({name})
                  </option>
                ))}
              </optgroup>
              <optgroup label="Stored versions">
                {versions.map((policy) => (
                  <option key={policy.version} value={policy.version}>
                    Version {policy.version}: {policyName(policy)}
                  </option>
                ))}
              </optgroup>
            </select>
          </label>
        ))}
        <div class="row whole">
          <button
            type="button"
            class="small"
            disabled={arms.length === MOST_ARMS}
            onClick={() => setArms([...arms, "random"])}
          >
            Add an arm
          </button>
          <button type="button" class="small" disabled={arms.length === 2} onClick={() => setArms(arms.slice(0, -1))}>
            Remove the last
          </button>
        </div>
        <label class="inline whole">
          <input type="checkbox" name="preTest" defaultChecked />
          Begin with a pre-test, and compare gains
        </label>
        <PaperFields />
      </Form>
    </Card>
  );
}
