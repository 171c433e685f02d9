import type { JSX } from "preact";
import { useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { ErasureRequests } from "../data/erasure.tsx";
import { count, percent } from "../format.ts";
import { Await, Figures } from "../parts/layout.tsx";
import { useOffsets } from "../parts/pager.tsx";
import { Feed } from "./feed.tsx";
import { StrayObjects } from "./objects.tsx";
import { Stuck, Whereabouts } from "./presence.tsx";

const EVERY_MS = 1500;
const LEARNERS_ON_A_PAGE = 400;

export function LiveView(): JSX.Element {
  const { inClass } = useScope();
  const paging = useOffsets("learners", LEARNERS_ON_A_PAGE);
  const presence = useRoute("GET /v1/insights/live", { query: { ...inClass, ...paging.window } }, EVERY_MS);
  return (
    <Await from={presence}>
      {(now) => (
        <>
          <Figures
            figures={{
              "Here now": count(now.present),
              Stuck: count(now.stuck),
              Learners: count(now.totals.learners),
              Answers: count(now.totals.answers),
              Right: percent(now.totals.correct / now.totals.answers),
            }}
          />
          <ErasureRequests />
          <div class="columns wide-first">
            <div class="cards">
              <StrayObjects />
              <Stuck now={now} />
              <Whereabouts now={now} pager={paging.pager(now.present)} />
            </div>
            <Feed learners={now.totals.learners} />
          </div>
        </>
      )}
    </Await>
  );
}
