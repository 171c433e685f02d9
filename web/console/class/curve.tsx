import { areaY, dot, lineY, type PlotOptions } from "@observablehq/plot";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ResultOf } from "../../../server/api/calls.ts";
import { useRoute } from "../api.ts";
import { useScope } from "../context.ts";
import { percent, plural } from "../format.ts";
import { Chart, COLOURS } from "../parts/chart.tsx";
import { Await, Card, Empty } from "../parts/layout.tsx";

const EVERY_MS = 10_000;

/** Attempts that fewer than this share of the first ever reach are only noise. */
const LEAST_SHARE = 0.02;

type Points = ResultOf<"GET /v1/insights/curve">["points"];

export function LearningCurve(): JSX.Element {
  const { inClass, items } = useScope();
  const [chosen, setItem] = useState("");
  const item = items.has(chosen) ? chosen : "";
  const curve = useRoute("GET /v1/insights/curve", { query: { ...inClass, item } }, EVERY_MS);
  return (
    <Card
      title="Learning curve"
      about="Right answers by attempt, with the 95% interval"
      tools={
        <select aria-label="Item" class="short" value={item} onChange={(event) => setItem(event.currentTarget.value)}>
          <option value="">All items</option>
          {[...items.values()].map(({ id, prompt }) => (
            <option key={id} value={id}>
              {prompt.slice(0, 60)}
            </option>
          ))}
        </select>
      }
    >
      <Await from={curve}>
        {({ points }) =>
          points.length === 0 ? (
            <Empty>No answers yet.</Empty>
          ) : (
            <>
              <Chart
                label={points.map(describe).join(". ")}
                options={plotOf(points.filter(({ answers }) => answers >= LEAST_SHARE * points[0]!.answers))}
              />
              <p class="muted">
                The tutor keeps asking only those who need it, so later attempts come from the harder cases.
              </p>
            </>
          )
        }
      </Await>
    </Card>
  );
}

function describe({ attempt, right, answers }: Points[number]): string {
  return `Attempt ${attempt}: ${percent(right.mean)} of ${plural(answers, "answer")}`;
}

function plotOf(points: Points): PlotOptions {
  const rows = points.map((point) => ({ attempt: point.attempt, ...point.right, text: describe(point) }));
  return {
    height: 260,
    marginLeft: 44,
    marginBottom: 38,
    x: {
      label: "Attempt at an item",
      labelAnchor: "center",
      labelArrow: "none",
      ticks: rows.map(({ attempt }) => attempt),
      tickFormat: "d",
      inset: 8,
    },
    y: { label: null, domain: [0, 1], ticks: 5, tickFormat: percent, grid: true },
    marks: [
      areaY(rows, { x: "attempt", y1: "low", y2: "high", fill: COLOURS.accent, fillOpacity: 0.14 }),
      lineY(rows, { x: "attempt", y: "mean", stroke: COLOURS.accent, strokeWidth: 2 }),
      dot(rows, { x: "attempt", y: "mean", fill: COLOURS.accent, r: 4, title: "text" }),
    ],
  };
}
