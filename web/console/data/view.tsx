import { mdiDownload } from "@mdi/js";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../../shared/icon.tsx";
import { download, useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { inWords } from "../format.ts";
import { Action } from "../parts/actions.tsx";
import { Await, Card } from "../parts/layout.tsx";
import { linkTo } from "../place.ts";
import { ErasureRequests, Retention } from "./erasure.tsx";

const TITLES: Readonly<Record<string, string>> = { datashop: "DataShop", xapi: "xAPI" };

export function RecordsView(): JSX.Element {
  return (
    <>
      <ErasureRequests />
      <div class="columns wide-first">
        <Exports />
        <div class="cards">
          <Card title="One learner’s data">
            <p>
              To export or erase it, choose their name anywhere in the console, or find them in the{" "}
              <a href={linkTo("enrolment")}>list of learners</a>. A learner’s own request to be erased waits here, and
              in Live, for you to confirm or decline.
            </p>
          </Card>
          <Retention />
        </div>
      </div>
    </>
  );
}

function Exports(): JSX.Element {
  const { inClass, record } = useScope();
  const list = useRoute("GET /v1/exports", {});
  const [identified, setIdentified] = useState(false);
  return (
    <Card title="Exports" about={`Of ${record.name}`}>
      <Await from={list}>
        {({ exports }) => (
          <ul class="offers">
            {exports
              .filter(({ name }) => name !== "learner")
              .sort(firstIf(({ name }) => name === "gradebook"))
              .map(({ name, holds, formats, pseudonymous }) => (
                <li key={name}>
                  <div>
                    <b>{TITLES[name] ?? inWords(name)}</b>{" "}
                    <span class={`tag ${pseudonymous && !identified ? "good" : "warn"}`}>
                      {pseudonymous && !identified ? "Pseudonyms" : "Identified"}
                    </span>
                    <p class="muted">{holds.charAt(0).toUpperCase() + holds.slice(1)}</p>
                  </div>
                  <span class="buttons">
                    {formats.toSorted(firstIf((format) => format === "xlsx")).map((format) => (
                      <Action
                        key={format}
                        look="small"
                        task={() =>
                          download("GET /v1/exports/:name", {
                            params: { name },
                            query: {
                              ...inClass,
                              format,
                              identified: (pseudonymous && identified) || undefined,
                            },
                          })
                        }
                      >
                        <Icon path={mdiDownload} />
                        <span class="unseen">{name} as </span>
                        {format}
                      </Action>
                    ))}
                  </span>
                </li>
              ))}
          </ul>
        )}
      </Await>
      <label class="inline">
        <input type="checkbox" checked={identified} onChange={() => setIdentified(!identified)} />
        Put real ids and typed text in research exports
      </label>
    </Card>
  );
}

function firstIf<Value>(test: (value: Value) => boolean): (one: Value, other: Value) => number {
  return (one: Value, other: Value): number => Number(test(other)) - Number(test(one));
}
