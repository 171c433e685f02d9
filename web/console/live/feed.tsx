import { mdiPause, mdiPlay } from "@mdi/js";
import { EventSource } from "eventsource";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { DecisionView } from "../../../server/reports/decision-views.ts";
import { Icon } from "../../shared/icon.tsx";
import { addressOf } from "../../shared/request.ts";
import { call, revision, signIn } from "../api.ts";
import { useScope } from "../context.ts";
import { Card, Empty } from "../parts/layout.tsx";
import { linkTo } from "../place.ts";
import { useStore } from "../store.ts";
import { DecisionList } from "../why/list.tsx";

const SHOWN = 14;
const REDRAW_MS = 400;

/** A change in the number of `learners` starts it afresh, since one of them may have been erased. */
export function Feed({ learners }: { learners: number }): JSX.Element {
  const [isFrozen, setFrozen] = useState(false);
  const list = useRef<HTMLDivElement>(null);
  // Rows hold still under the keyboard, so that the one in focus can be opened.
  const decisions = useLatestDecisions(learners, () => isFrozen || list.current?.matches(":focus-within") === true);
  return (
    <Card
      title="Decisions"
      about="Choose one to see why"
      tools={
        <button type="button" class="small" onClick={() => setFrozen(!isFrozen)}>
          <Icon path={isFrozen ? mdiPlay : mdiPause} /> {isFrozen ? "Follow" : "Hold"}
        </button>
      }
    >
      <div ref={list}>
        {decisions.length > 0 ? (
          <DecisionList decisions={decisions} linkOf={(id) => linkTo("why", { decision: id })} />
        ) : (
          <Empty>Each touch and each answer will show here.</Empty>
        )}
      </div>
    </Card>
  );
}

function useLatestDecisions(learners: number, isHeld: () => boolean): readonly DecisionView[] {
  const { inClass } = useScope();
  const [shown, setShown] = useState<readonly DecisionView[]>([]);
  const held = useRef(isHeld);
  held.current = isHeld;
  useEffect(() => {
    let latest: readonly DecisionView[] = [];
    function take(arrived: readonly DecisionView[]): void {
      const byId = new Map([...arrived, ...latest].map((decision) => [decision.id, decision]));
      latest = [...byId.values()].sort((one, other) => other.id - one.id).slice(0, SHOWN);
    }
    // The browser's own EventSource cannot send a header, and the token stays out of addresses.
    const source = new EventSource(addressOf("/v1/decisions/live", inClass), {
      fetch: (url, init) =>
        fetch(url, { ...init, headers: { ...init.headers, Authorization: `Bearer ${signIn.value.token}` } }),
    });
    source.onmessage = ({ data }) => take([JSON.parse(data)]);
    // Read once the feed is open, so that nothing falls between the two.
    source.onopen = () =>
      call("GET /v1/decisions", { query: { ...inClass, order: "latest", limit: SHOWN } }).then(
        ({ decisions }) => {
          take(decisions);
          if (source.readyState !== source.CLOSED) setShown(latest);
        },
        () => undefined,
      );
    const timer = setInterval(() => latest.length > 0 && !held.current() && setShown(latest), REDRAW_MS);
    return () => {
      source.close();
      clearInterval(timer);
    };
  }, [useStore(revision), learners]);
  return shown;
}
