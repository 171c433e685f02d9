import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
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
  const current = Number(fields.version) || (list.data?.arms?.[0] ?? record.policyVersion);
  return (
    <>
      <Training arms={list.data?.arms ?? undefined} />
      {list.data?.fault && (
        <p class="notice bad prose" role="status">
          The policy “{list.data.fault.policy}” has failed {plural(list.data.fault.count, "time")}, and the default
          decided in its place. The last failure: {list.data.fault.message}
        </p>
      )}
      <div class="columns narrow-first">
        <Card title="Versions" tools={list.data && pager(list.data.next)}>
          <Await from={list}>
            {({ policies, serving, shadow, arms }) => (
              <ol class="picks">
                {policies.map((policy) => (
                  <li key={policy.version}>
                    <a href={linkWith({ version: policy.version })} aria-current={policy.version === current}>
                      <b>Version {policy.version}</b>
                      <span class="end">
                        {policy.problem && <span class="tag bad">Cannot serve</span>}{" "}
                        {policy.version === shadow && <span class="tag accent">In shadow</span>}{" "}
                        {arms?.includes(policy.version) ? (
                          <span class="tag good">Serving arm {arms.indexOf(policy.version) + 1}</span>
                        ) : policy.version === serving ? (
                          <span class={`tag ${arms ? "" : "good"}`}>{arms ? "After the study" : "Serving"}</span>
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
          <Version key={`${current} ${record.policyVersion}`} version={current} />
        </div>
      </div>
    </>
  );
}

function Training({ arms }: { arms: readonly number[] | undefined }): JSX.Element {
  const { inClass, record } = useScope();
  const [trained, setReport] = useState<ResultOf<"POST /v1/policies/train"> & { serving: number }>();
  // A verdict is on a candidate against what then served.
  const report = trained?.serving === record.policyVersion ? trained : undefined;
  useEffect(
    () => setReport((last) => (last?.serving === record.policyVersion ? last : undefined)),
    [record.policyVersion],
  );
  const rollBack = (): Promise<unknown> =>
    call("POST /v1/policies/rollback", { query: { ...inClass, from: record.policyVersion } });
  async function train(): Promise<void> {
    setReport(undefined);
    const result = await call("POST /v1/policies/train", { query: inClass });
    setReport({ ...result, serving: result.promoted ? result.version! : record.policyVersion });
    if (result.version !== null && location.hash.startsWith("#policies"))
      location.replace(linkWith({ version: result.version }));
  }
  return (
    <Card
      title={
        arms
          ? `A study is running: its arms get versions ${new Intl.ListFormat("en").format(arms.map(String))}`
          : `Version ${record.policyVersion} is serving`
      }
      about="The tutor refits as the log grows, and a new version goes live only if it proves better on learners that it was not fitted to"
    >
      {arms && (
        <p>
          Nobody gets version {record.policyVersion} as the class’s own until the study ends. Promoting, rolling back
          and pinning change only what serves after it.
        </p>
      )}
      <div class="row">
        <Action look="primary" task={train}>
          Train now
        </Action>
        {record.earlierVersion !== null && (
          <>
            <Action task={rollBack} done={`Rolled back to version ${record.earlierVersion}.`}>
              Roll back
            </Action>
            <span class="muted">to version {record.earlierVersion}</span>
          </>
        )}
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
