import type { Registry } from "prom-client";
import { memoised } from "../../src/support/memo.ts";
import type { Services } from "./services.ts";

type Sample = readonly [labels: Record<string, string>, value: number];

/** Built at the first scrape, and read from counts that the server keeps anyway, so that events pay nothing for it. */
export const metricsOf = memoised(async (services: Services): Promise<Registry> => {
  const { Counter, Gauge, Registry, collectDefaultMetrics } = await import("prom-client");
  const { committer, classes, journal, enrolments, trainer } = services.core;
  const { gateway, sockets } = services.transports;
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });

  function publish(name: string, help: string, labelNames: string[], read: () => Sample[]): void {
    const Metric = name.endsWith("_total") ? Counter : Gauge;
    const metric = new Metric({ name: `tutorbridge_${name}`, help, labelNames, registers: [registry], collect });
    function collect(): void {
      metric.reset();
      for (const [labels, value] of read()) metric.inc(labels, value);
    }
  }
  const single = (name: string, help: string, read: () => number): void =>
    publish(name, help, [], () => [[{}, read()]]);

  publish("events_total", "Events since the start, by transport and result", ["transport", "result"], () =>
    Object.entries(gateway.tally).flatMap(([transport, results]) =>
      Object.entries(results).map(([result, count]): Sample => [{ transport, result }, count]),
    ),
  );
  publish("policy_version", "The version that serves each class", ["class"], () =>
    classes.all().map(({ id }) => [{ class: id }, journal.classroom(id).live.version]),
  );
  publish(
    "policy_failures_total",
    "Failures of each class's policy under this release, which the default covered",
    ["class"],
    () => classes.all().map(({ id }) => [{ class: id }, journal.classroom(id).fault?.count ?? 0]),
  );
  single("commits_total", "Transactions committed", () => committer.tally.commits);
  single("commit_failures_total", "Transactions that failed", () => committer.tally.failures);
  single(
    "commit_seconds_total",
    "Time spent in transactions, steps included",
    () => committer.tally.milliseconds / 1000,
  );
  single("log_entries", "Entries in the log", () => journal.lastSeq);
  single("learners_in_memory", "Learners held in memory", () => enrolments.people);
  single("websockets", "Open WebSockets", () => sockets.count);
  single("training", "1 while a policy is being fitted", () => Number(trainer.isBusy));
  return registry;
});
