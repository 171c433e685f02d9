import type { JSX } from "preact";
import type { Evidence as GateEvidence } from "../../../src/training/gate.ts";
import { decimal, inWords } from "../format.ts";
import { Intervals } from "../parts/intervals.tsx";

const LABELS: Readonly<Record<string, string>> = {
  heldOutLearners: "Learners held out to judge on",
  serving: "Items learnt in 100 steps, with the version then serving",
  candidate: "Items learnt in 100 steps, with this one",
  gain: "Its lead, in percent, with the 90% interval",
  margin: "The lead that the whole interval has to clear, in percent",
  effectiveSampleSize: "Effective sample size, in answers",
} satisfies Record<keyof GateEvidence, string>;

/** The gate's figures. An imported policy brings its own, so any JSON is shown. */
export function Evidence({ evidence }: { evidence: unknown }): JSX.Element | null {
  const facts = factsOf(evidence, []);
  if (facts.length === 0) return null;
  const { gain } = evidence as Record<string, unknown>;
  return (
    <>
      <h3>The gate’s evidence</h3>
      <dl class="facts">
        {facts.map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      {isInterval(gain) && <Intervals rows={[{ ...gain, name: "Lead" }]} axis="Percent more learnt" />}
    </>
  );
}

function isInterval(value: unknown): value is GateEvidence["gain"] {
  return ["mean", "low", "high"].every(
    (field) => typeof (value as Record<string, unknown> | null)?.[field] === "number",
  );
}

function factsOf(value: unknown, path: readonly string[]): [name: string, figure: string][] {
  if (value === null || value === undefined) return [];
  const name = LABELS[path.join(".")] ?? inWords(path.join(": "));
  if (typeof value !== "object") return [[name, typeof value === "number" ? decimal(value) : String(value)]];
  if (isInterval(value)) return [[name, `${decimal(value.mean)} (${decimal(value.low)} to ${decimal(value.high)})`]];
  return Object.entries(value).flatMap(([field, inner]) => factsOf(inner, [...path, field]));
}
