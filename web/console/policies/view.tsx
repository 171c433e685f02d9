import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ResultOf } from "../../../server/api/calls.ts";
import { call, useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { dateAndTime, inWords, plural } from "../format.ts";
import { Action, Switch } from "../parts/actions.tsx";
import { Await, Card } from "../parts/layout.tsx";
import { useReveal } from "../parts/master-detail.tsx";
import { useCursors } from "../parts/pager.tsx";
import { linkWith } from "../place.ts";
import { policyName } from "./names.ts";
import { Version } from "./version.tsx";

const EVERY_MS = 5000;
const ON_A_PAGE = 10;

export function PoliciesView(): JSX.Element {
  const { inClass, fields, record } = useScope();
  const { cursor, pager } = useCursors("versions");
  const list = useRoute("GET /v1/policies", { query: { ...inClass, before: cursor, limit: ON_A_PAGE } }, EVERY_MS);
  const current = Number(fields.version) || record.policyVersion;
  return (
    <>
      <Training />
      {list.data?.fault && (
        <p class="notice bad prose" role="status">
          The policy “{list.data.fault.policy}” has failed {plural(list.data.fault.count, "time")}, and the default
          decided in its place. The last failure: {list.data.fault.message}
        </p>
      )}
      <div class="columns narrow-first">
        <Card title="Versions" tools={list.data && pager(list.data.next)}>
          <Await from={list}>
            {({ policies, serving, shadow }) => (
              <ol class="picks">
                {policies.map((policy) => (
                  <li key={policy.version}>
                    <a href={linkWith({ version: policy.version })} aria-current={policy.version === current}>
                      <b>Version {policy.version}</b>
                      <span class="end">
                        {policy.problem && <span class="tag bad">Cannot serve</span>}{" "}
                        {policy.version === shadow && <span class="tag accent">In shadow</span>}{" "}
                        {policy.version === serving ? (
                          <span class="tag good">Serving</span>
                        ) : (
                          policy.promotedAt !== null && <span class="tag">Served</span>
                        )}
                      </span>
                      <span class="muted">{inWords(policyName(policy))}</span>
                      <time class="muted">{dateAndTime(policy.createdAt)}</time>
                    </a>
                  </li>
                ))}
              </ol>
            )}
          </Await>
        </Card>
        <div class="cards" ref={useReveal(fields.version)}>
          <Version key={current} version={current} />
        </div>
      </div>
    </>
  );
}

function Training(): JSX.Element {
  const { inClass, record } = useScope();
  const [report, setReport] = useState<ResultOf<"POST /v1/policies/train">>();
  async function train(): Promise<void> {
    setReport(undefined);
    const result = await call("POST /v1/policies/train", { query: inClass });
    setReport(result);
    if (result.version !== null && location.hash.startsWith("#policies"))
      location.replace(linkWith({ version: result.version }));
  }
  return (
    <Card
      title={`Version ${record.policyVersion} is serving`}
      about="The tutor refits as the log grows, and a new version goes live only if it proves better on learners that it was not fitted to"
    >
      <div class="row">
        <Action look="primary" task={train}>
          Train now
        </Action>
        <Action task={() => call("POST /v1/policies/rollback", { query: inClass })} done="Rolled back.">
          Roll back
        </Action>
        <Switch
          on={record.pinned}
          task={(pinned) => call("PATCH /v1/classes/:id", { params: { id: record.id }, body: { pinned } })}
        >
          Pin this version: train, but promote nothing
        </Switch>
      </div>
      {report && (
        <p class={`notice ${report.promoted ? "good" : ""}`} role="status">
          <b>{report.promoted ? "Promoted." : "Not promoted."}</b> {report.reason}
        </p>
      )}
      {report?.arms?.map(({ arm, promoted, reason }) => (
        <p key={arm} class={`notice ${promoted ? "good" : ""}`}>
          <b>
            Arm {arm}: {promoted ? "promoted" : "not promoted"}.
          </b>{" "}
          {reason}
        </p>
      ))}
    </Card>
  );
}
