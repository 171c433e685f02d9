import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ResultOf } from "../../../server/api/calls.ts";
import type { ItemStatus } from "../../../src/tutor/item-status.ts";
import { useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { count, decimal, percent } from "../format.ts";
import { Await, Card, Empty, Figures, Scroller } from "../parts/layout.tsx";
import { ItemName, Person } from "../parts/names.tsx";
import { useOffsets } from "../parts/pager.tsx";

const EVERY_MS = 10_000;
/** A school class fits on one page. */
const LEARNERS_ON_A_PAGE = 35;
const ITEMS_ON_A_PAGE = 48;

const STATUSES: Readonly<Record<ItemStatus, string>> = {
  new: "Not met",
  taught: "Taught",
  learning: "Learning",
  mastered: "Mastered",
  struggling: "Struggling",
};
const ORDERS = {
  name: "By name",
  least: "Least mastered first",
  most: "Most mastered first",
  latest: "Last seen first",
};

export function Mastery(): JSX.Element {
  const { inClass } = useScope();
  const [filter, setFilter] = useState({ search: "", order: "name" as keyof typeof ORDERS });
  const rows = useOffsets("learners", LEARNERS_ON_A_PAGE);
  const columns = useOffsets("items", ITEMS_ON_A_PAGE);
  const itemWindow = { itemOffset: columns.window.offset, itemLimit: columns.window.limit };
  const mastery = useRoute(
    "GET /v1/insights/mastery",
    { query: { ...inClass, ...filter, ...rows.window, ...itemWindow } },
    EVERY_MS,
  );
  function refine({ currentTarget: { name, value } }: { currentTarget: { name: string; value: string } }): void {
    setFilter({ ...filter, [name]: value });
    rows.restart();
  }
  return (
    <Await from={mastery}>
      {(map) => (
        <>
          <Figures
            figures={{
              Learners: count(map.totals.learners),
              Answers: count(map.totals.answers),
              Right: percent(map.totals.correct / map.totals.answers),
              "Mastered, on average":
                map.totals.learners > 0
                  ? `${decimal(Math.round((10 * map.totals.mastered) / map.totals.learners) / 10)} of ${count(map.itemTotal)}`
                  : "–",
            }}
          />
          <Card
            title="Mastery map"
            about="A row for each learner, a column for each item"
            tools={
              <>
                <input
                  type="search"
                  name="search"
                  aria-label="Find a learner"
                  placeholder="Find a learner"
                  onInput={refine}
                />
                <select name="order" aria-label="Order" onChange={refine}>
                  {Object.entries(ORDERS).map(([order, text]) => (
                    <option key={order} value={order}>
                      {text}
                    </option>
                  ))}
                </select>
              </>
            }
          >
            {map.learners.length > 0 ? (
              <Grid map={map} />
            ) : (
              <Empty>{filter.search ? "Nobody has such a name." : "No learners yet."}</Empty>
            )}
            {map.total > 0 && (
              <div class="card-head">
                <ul class="legend">
                  {Object.entries(STATUSES).map(([status, text]) => (
                    <li key={status}>
                      <i class={`cell ${status}`} />
                      {text}
                    </li>
                  ))}
                </ul>
                <div class="row">
                  {columns.pager(map.itemTotal)}
                  {rows.pager(map.total)}
                </div>
              </div>
            )}
          </Card>
        </>
      )}
    </Await>
  );
}

function Grid({ map }: { map: ResultOf<"GET /v1/insights/mastery"> }): JSX.Element {
  const { items } = useScope();
  return (
    <Scroller label="Table: learners by items">
      <table class="mastery">
        <thead>
          <tr>
            <th scope="col">Learner</th>
            <th scope="col" class="end extra">
              Mastered
            </th>
            <th scope="col" class="end extra">
              Right
            </th>
            {map.items.map((id) => (
              <th key={id} scope="col" class="upright">
                <ItemName id={id} brief />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {map.learners.map(({ id, name, mastered, answers, correct, standings }) => (
            <tr key={id}>
              <th scope="row">
                <Person id={id} name={name} />
              </th>
              <td class="end extra">{mastered}</td>
              <td class="end extra">{percent(correct / answers)}</td>
              {standings.map((status, place) => (
                <td
                  key={map.items[place]}
                  class={`cell ${status}`}
                  title={`${items.get(map.items[place]!)?.prompt}: ${STATUSES[status]}`}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
