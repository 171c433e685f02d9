import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SessionStep } from "../../../server/reports/session-steps.ts";
import type { ExplainedDecision } from "../../../src/tutor/facts.ts";
import { useScope } from "../context.ts";
import { inWords } from "../format.ts";
import { Card, Scroller } from "../parts/layout.tsx";
import { ActionTag, ItemName } from "../parts/names.tsx";
import { Arrows } from "../parts/pager.tsx";
import { linkTo } from "../place.ts";
import { Explanation } from "../why/explanation.tsx";
import { Deed, Exchange } from "./exchange.tsx";

/** What another version would have decided, by log position. */
export interface Other {
  readonly version: number;
  readonly decisions: ReadonlyMap<number, readonly ExplainedDecision[]>;
}

export function differs({ seq, decisions }: SessionStep, other: Other): boolean {
  const outline = (list: readonly ExplainedDecision[]): string =>
    JSON.stringify(list.map(({ action, item, activity, exercise }) => [action, item, activity, exercise]));
  return outline(decisions) !== outline(other.decisions.get(seq) ?? decisions);
}

interface StepsProps {
  readonly steps: readonly SessionStep[];
  readonly from: number | undefined;
  /** How many steps of the session come before these, and how many it has. */
  readonly offset: number;
  readonly total: number;
  readonly other: Other | undefined;
  readonly children: (timeline: JSX.Element) => JSX.Element;
}

export function Steps({ steps, from, offset, total, other, children }: StepsProps): JSX.Element {
  const [position, setPosition] = useState(
    Math.max(
      0,
      steps.findIndex(({ seq }) => seq === from),
    ),
  );
  const list = useRef<HTMLOListElement>(null);
  const step = steps[position]!;
  useLayoutEffect(() => {
    const row = list.current!.children[position] as HTMLElement;
    const frame = list.current!.parentElement!;
    const isInSight =
      row.offsetTop >= frame.scrollTop && row.offsetTop + row.offsetHeight <= frame.scrollTop + frame.clientHeight;
    if (!isInSight) frame.scrollTop = row.offsetTop - frame.clientHeight / 2;
  }, [position]);
  const alternative = other && differs(step, other) ? other.decisions.get(step.seq)!.at(-1) : undefined;
  const timeline = (
    <>
      <Scroller label="Steps of the session">
        <ol class="picks timeline" ref={list}>
          {steps.map((each, place) => (
            <li key={each.seq}>
              <button type="button" tabIndex={-1} aria-current={place === position} onClick={() => setPosition(place)}>
                <span class="muted">{offset + place + 1}</span>
                <Deed step={each} />
                <span>
                  <Choices decisions={each.decisions} />
                  {other && differs(each, other) && (
                    <span class="instead">
                      Version {other.version}: <Choices decisions={other.decisions.get(each.seq)!} />
                    </span>
                  )}
                </span>
              </button>
            </li>
          ))}
        </ol>
      </Scroller>
      <div class="scrubber">
        <input
          type="range"
          aria-label="Step"
          min={1}
          max={steps.length}
          value={position + 1}
          onInput={(event) => setPosition(event.currentTarget.valueAsNumber - 1)}
        />
        <Arrows
          noun="step"
          text={`Step ${offset + position + 1} of ${Math.max(total, offset + steps.length)}`}
          onBack={position > 0 ? () => setPosition(position - 1) : undefined}
          onForward={position < steps.length - 1 ? () => setPosition(position + 1) : undefined}
        />
      </div>
      <p class="muted">
        Served by <a href={linkTo("policies", { version: step.policyVersion })}>policy version {step.policyVersion}</a>
      </p>
      <Exchange step={step} />
    </>
  );
  return (
    <>
      {children(timeline)}
      {step.decisions.map((decision) => (
        <Card
          key={decision.id}
          title={
            <span class="row">
              Why: <Choices decisions={[decision]} />
            </span>
          }
        >
          <Explanation decision={decision} />
        </Card>
      ))}
      {alternative && (
        <Card
          title={
            <span class="row">
              Version {other!.version} instead: <Choices decisions={[alternative]} />
            </span>
          }
        >
          <Explanation decision={alternative} />
        </Card>
      )}
    </>
  );
}

function Choices({ decisions }: { decisions: readonly ExplainedDecision[] }): JSX.Element {
  const { activityName } = useScope();
  return (
    <>
      {decisions.map(({ action, item, slot, activity, exercise }) => (
        <span key={`${action} ${item}`} class="choice">
          <ActionTag action={action} /> <ItemName id={item} slot={slot} brief />{" "}
          <span class="muted">{activity ? activityName(activity) : exercise && `${inWords(exercise)} exercise`}</span>
        </span>
      ))}
    </>
  );
}
