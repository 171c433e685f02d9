import type { JSX } from "preact";

import { useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { plural } from "../format.ts";
import { Intervals, type NamedInterval } from "../parts/intervals.tsx";
import { Await, Card, Empty } from "../parts/layout.tsx";
import { useOffsets } from "../parts/pager.tsx";

const EVERY_MS = 10_000;
const ON_A_PAGE = 10;
/** Standard deviations to each end of a 95% interval. */
const REACH = 1.96;

type Rated = NamedInterval & { readonly uses: number };

export function Activities(): JSX.Element {
  const { inClass, activityName } = useScope();
  const policies = useRoute("GET /v1/policies", { query: { ...inClass, limit: 1 } }, EVERY_MS);
  const paging = useOffsets("activities", ON_A_PAGE);
  const { offset, limit } = paging.window;
  const used = (policies.data?.activities ?? [])
    .filter(({ uses }) => uses > 0)
    .map(
      ({ id, estimate, sd, uses }): Rated => ({
        name: activityName(id),
        mean: estimate,
        low: estimate - REACH * sd,
        high: estimate + REACH * sd,
        uses,
      }),
    )
    .sort((one, other) => other.mean - one.mean);
  return (
    <Card
      title="Which activities work"
      about="The tutor’s estimates, with their 95% intervals"
      tools={paging.pager(used.length)}
    >
      <Await from={policies}>
        {() =>
          used.length === 0 ? (
            <Empty>No lesson has been followed by an answer yet.</Empty>
          ) : (
            <>
              <Intervals rows={used.slice(offset, offset + limit)} axis="Worse ← ordinary → better" />
              <p class="muted">{conclusion(used)}</p>
            </>
          )
        }
      </Await>
    </Card>
  );
}

function conclusion(used: readonly Rated[]): string {
  const lessons = used.reduce((total, { uses }) => total + uses, 0);
  const better = used
    .filter(({ low }) => low > 0)
    .slice(0, 3)
    .map(({ name, uses }) => `${name} (${plural(uses, "use")})`);
  const finding =
    better.length > 0
      ? `Clearly better than an ordinary lesson: ${better.join(", ")}.`
      : "None is clearly better than an ordinary lesson yet.";
  return `From ${plural(lessons, "lesson")}. ${finding}`;
}
