import type { JSX } from "preact";
import type { DecisionView } from "../../../server/reports/decision-views.ts";
import { clockTime } from "../format.ts";
import { ActionTag, ItemName } from "../parts/names.tsx";

interface ListProps {
  readonly decisions: readonly DecisionView[];
  readonly current?: number;
  readonly linkOf: (id: number) => string;
}

export function DecisionList({ decisions, current, linkOf }: ListProps): JSX.Element {
  return (
    <ol class="picks">
      {decisions.map(({ id, time, name, learner, action, item, slot, reasons }) => (
        <li key={id}>
          <a class="decision" href={linkOf(id)} aria-current={id === current}>
            <ActionTag action={action} />
            <b>
              <ItemName id={item} slot={slot} brief />
            </b>
            <time class="muted">{clockTime(time)}</time>
            <span class="muted clipped">
              <bdi>{name ?? learner}</bdi>
            </span>
            {reasons.exploring && <span class="exploring">exploring</span>}
          </a>
        </li>
      ))}
    </ol>
  );
}
