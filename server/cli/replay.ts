import { Command, Option } from "commander";
import { eq } from "drizzle-orm";
import { lines } from "../../src/course/generate/subject.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { readLogOf } from "../log/open.ts";
import { personFinder } from "../log/people.ts";
import { type ReplayReport, Verifier } from "../log/verify.ts";
import { readExportedLog } from "../reports/export/log-file.ts";
import type { SessionStep } from "../reports/session-steps.ts";
import { sessionStep } from "../reports/session-steps.ts";
import { log } from "../store/schema.ts";
import { loadCode } from "../support/code.ts";
import { dataOption, examples, jsonOption, wholeNumber } from "./options.ts";
import { report } from "./output.ts";
import { collect } from "./policy-option.ts";
import { describeStep, printable } from "./transcript.ts";

interface ReplayOptions {
  readonly data: string;
  readonly session?: number;
  readonly log?: string;
  readonly policy?: string[];
  readonly json?: boolean;
}

export const command = new Command("replay")
  .description("decide again every event that this release served, and report the first difference")
  .option("--session <id>", "instead, print one visit as a transcript", wholeNumber(1))
  .addOption(new Option("--log <file>", 'replay a file from "export log"').conflicts(["data", "session"]))
  .option("--policy <file>", "a policy from a file that served some of them (repeatable)", collect)
  .addOption(dataOption())
  .addOption(jsonOption())
  .addHelpText("after", examples("replay", "replay --session 2", "replay --log log.jsonl"))
  .action((options: ReplayOptions) => (options.session ? printSession(options.session, options) : verify(options)));

async function verify(options: ReplayOptions): Promise<void> {
  const verifier = new Verifier(await loadCode(options.policy ?? []));
  if (options.log === undefined) verifier.takeFolder(readLogOf(options.data));
  else await verifyFile(options.log, verifier);
  report(options, verifier.report, describe);
  if (verifier.report.mismatches > 0) throw new Refusal("mismatch", "The log does not replay as it was recorded.");
}

async function verifyFile(path: string, verifier: Verifier): Promise<void> {
  for await (const row of readExportedLog(path)) {
    try {
      if (!("olderDecisions" in row)) verifier.take(row);
      else if (row.olderDecisions !== undefined) verifier.count("older", row.olderDecisions);
    } catch (error) {
      throw new Refusal(
        "bad_log",
        printable(`${path}: entry ${"step" in row ? row.step.seq : row.seq} cannot be replayed (${error}).`),
      );
    }
  }
}

function describe({ events, decisions, mismatches, older, unloaded, firstMismatch: first }: ReplayReport): string {
  const counts = lines(
    `${events} events, ${decisions} decisions, ${mismatches} mismatches`,
    older > 0 && `${older} of the events were served by another release, and were not decided again.`,
    unloaded > 0 &&
      `${unloaded} of the events were served with a policy from a file. To check them, give it unchanged with --policy.`,
  );
  if (!first) return counts;
  const where = `The first is in the ${first.field} of log entry ${first.seq}, in session ${first.session}.`;
  return printable(`${counts}\n${where}\n  logged:     ${first.logged}\n  recomputed: ${first.recomputed}`);
}

function printSession(id: number, options: ReplayOptions): void {
  const rows = readLogOf(options.data);
  const opening = rows.record(id)?.step;
  const person = opening?.session === id ? personFinder(rows.database)(opening.learner) : undefined;
  if (!person)
    throw new Refusal("not_found", `There is no session ${id}. The console and "tutorbridge export events" list them.`);
  const steps: SessionStep[] = [];
  for (const entry of rows.steps({ first: id, where: eq(log.learner, opening!.learner) })) {
    if (entry.step.session !== id) break;
    steps.push(sessionStep(rows, entry, person));
  }
  const day = new Date(steps[0]!.time).toISOString().slice(0, 10);
  const heading = printable(`Session ${id}: ${person.name ?? person.id}, ${day} (times in UTC)`);
  report(options, { id, learner: person.id, steps }, () => [heading, ...steps.map(describeStep)].join("\n"));
}
