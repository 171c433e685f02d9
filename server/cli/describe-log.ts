import type { BanditLogReport, SeenReward } from "../../src/research/evaluation/bandit-log.ts";
import { FOLDS } from "../../src/research/evaluation/held-out.ts";
import type { TutoringLogReport } from "../../src/research/evaluation/tutoring-log.ts";
import { sampleNotice } from "../../src/research/logs/sample.ts";
import { formatInterval } from "./experiments/common.ts";
import { formatTable } from "./output.ts";

const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

export function describeTutoringLog({
  learners,
  items,
  lessons,
  answers,
  skipped,
  sampledFrom,
  models,
  reason,
}: TutoringLogReport): string {
  const leftOut = skipped > 0 ? ` Rows left out, as second tries or with no outcome: ${skipped}.` : "";
  const rows = models.map(({ model, logLoss, excessLoss, auc }, place) => [
    model,
    formatInterval(logLoss, 4),
    place === 0 ? "" : formatInterval(excessLoss, 4),
    auc?.toFixed(4) ?? "none",
  ]);
  return [
    `${count(learners, "learner")}, ${count(items, "item")}, ${count(lessons, "lesson")} and ${count(answers, "answer")}.${leftOut}`,
    ...(sampledFrom ? [sampleNotice(lessons + answers, sampledFrom)] : []),
    `Each answer is predicted from the learner's earlier steps, by a model fitted to other learners (${FOLDS} folds, 95% intervals).`,
    "",
    formatTable([["Model", "Log loss", "More than Tutorbridge", "AUC"], ...rows]),
    "",
    reason,
  ].join("\n");
}

export function describeBanditLog({
  rows,
  actions,
  observed,
  estimates,
  reason,
  uniformObserved,
  sampledFrom,
  uniformSampledFrom,
}: BanditLogReport): string {
  const rates: Record<string, SeenReward | undefined> = {
    "The log's own policy, seen": observed,
    "Uniform policy, by IPS": estimates?.ips,
    "Uniform policy, self-normalised": estimates?.selfNormalised,
    "Uniform policy, doubly robust": estimates?.doublyRobust,
    "Uniform policy, seen in its own log": uniformObserved,
  };
  const shown = (rate: SeenReward): string =>
    rate.low === null ? `${rate.mean.toFixed(5)}, in every row` : formatInterval(rate, 5);
  const table = Object.entries(rates).flatMap(([name, rate]) => (rate ? [[name, shown(rate)]] : []));
  const support = estimates
    ? `Effective sample size: ${estimates.effectiveSampleSize.toFixed(0)} rows. Largest weight: ${estimates.largestWeight.toFixed(1)}.`
    : reason;
  return [
    `${count(rows, "choice")} among ${count(actions, "action")}.`,
    ...(sampledFrom ? [`They are a seeded sample of the file's ${sampledFrom} rows.`] : []),
    ...(uniformSampledFrom ? [`The uniform log is a seeded sample of its file's ${uniformSampledFrom} rows.`] : []),
    formatTable([["", "Mean reward (95% interval)"], ...table]),
    support,
  ].join("\n\n");
}
