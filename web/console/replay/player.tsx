import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { SessionStep } from "../../../server/reports/session-steps.ts";
import { useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { count, dateAndTime, plural } from "../format.ts";
import { Await, Card } from "../parts/layout.tsx";
import { Person } from "../parts/names.tsx";
import { Arrows } from "../parts/pager.tsx";
import { linkWith } from "../place.ts";
import { policyName } from "../policies/names.ts";
import { differs, type Other, Steps } from "./steps.tsx";

const STEPS_ON_A_PAGE = 500;

export function Player({ id, from }: { id: number; from: number | undefined }): JSX.Element {
  const { inClass, fields } = useScope();
  const [around, goTo] = useState(from);
  const session = useRoute("GET /v1/sessions/:id", { params: { id }, query: { around, limit: STEPS_ON_A_PAGE } });
  const page = { after: session.data?.previous ?? 0, limit: STEPS_ON_A_PAGE };
  const policies = useRoute("GET /v1/policies", { query: inClass }).data?.policies ?? [];
  const version = Number(fields.other) || undefined;
  const compared = useRoute(
    "GET /v1/sessions/:id/alternatives",
    version && session.data ? { params: { id }, query: { ...page, version } } : undefined,
  );
  const isCompared =
    version && compared.data?.version === version && compared.data.steps[0]?.seq === session.data?.steps[0]?.seq;
  const other = isCompared
    ? {
        version,
        decisions: new Map(
          compared.data!.steps.filter(({ comparable }) => comparable).map((step) => [step.seq, step.decisions]),
        ),
      }
    : undefined;
  return (
    <Await from={session}>
      {({ learner, name, startedAt, events, steps, offset, previous, following }) => (
        <Steps key={steps[0]?.seq} steps={steps} from={around} offset={offset} total={events} other={other}>
          {(timeline) => (
            <Card
              title={<Person id={learner!} name={name} />}
              about={`${dateAndTime(startedAt)}, ${plural(events, "step")}`}
              tools={
                <label class="inline">
                  Compare with
                  <select
                    value={version ?? ""}
                    onChange={(event) => location.replace(linkWith({ session: id, other: event.currentTarget.value }))}
                  >
                    <option value="">no other version</option>
                    {policies.map((policy) => (
                      <option key={policy.version} value={policy.version}>
                        Version {policy.version}: {policyName(policy)}
                      </option>
                    ))}
                  </select>
                </label>
              }
            >
              {compared.error && <p class="notice bad">{compared.error.message}</p>}
              {version && !other && !compared.error && (
                <p class="notice" aria-busy="true">
                  Replaying the class up to this session…
                </p>
              )}
              {other && <Verdict steps={steps} other={other} />}
              {other && compared.data!.caveat && <p class="notice prose">{compared.data!.caveat}</p>}
              {timeline}
              <Arrows
                noun="page of steps"
                text={`Steps ${count(offset + 1)}–${count(offset + steps.length)}`}
                onBack={previous === null ? undefined : () => goTo(previous)}
                onForward={following === null ? undefined : () => goTo(following)}
              />
            </Card>
          )}
        </Steps>
      )}
    </Await>
  );
}

function Verdict({ steps, other }: { steps: readonly SessionStep[]; other: Other }): JSX.Element {
  const decided = steps.filter(({ seq, decisions }) => decisions.length > 0 && other.decisions.has(seq));
  const different = decided.filter((step) => differs(step, other)).length;
  return (
    <p class="notice">
      From the same state, version {other.version} would have chosen differently at{" "}
      <b>
        {different} of {plural(decided.length, "step")}
      </b>
      .
    </p>
  );
}
