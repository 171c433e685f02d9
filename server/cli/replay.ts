import { Command, Option } from "commander";
import { eq, isNotNull, max } from "drizzle-orm";
import { Refusal } from "../../src/support/refusal.ts";
import { openLog } from "../log/log.ts";
import { type ReplayReport, Verifier } from "../log/verify.ts";
import { personFinder } from "../reports/decision-views.ts";
import { readExportedLog } from "../reports/export/log-file.ts";
import { sessionStep } from "../reports/session-steps.ts";
import { openForReading } from "../store/database.ts";
import { log } from "../store/schema.ts";
import { dataOption, examples, jsonOption, wholeNumber } from "./options.ts";
import { report } from "./output.ts";
import { describeStep, printable } from "./transcript.ts";

interface ReplayOptions {
  readonly data: string;
  readonly session?: number;
  readonly log?: string;
  readonly json?: boolean;
}

export const command = new Command("replay")
  .description("recompute every logged decision and report the first difference")
  .option("--session <id>", "instead, print one visit as a transcript", wholeNumber(1))
  .addOption(new Option("--log <file>", 'replay a file from "export log"').conflicts(["data", "session"]))
  .addOption(dataOption())
  .addOption(jsonOption())
  .addHelpText("after", examples("replay", "replay --session 2", "replay --log log.jsonl"))
  .action((options: ReplayOptions) => (options.session ? printSession(options.session, options) : verify(options)));

async function verify(options: ReplayOptions): Promise<void> {
  const verifier = new Verifier();
  if (options.log === undefined) verifyFolder(options.data, verifier);
  else await verifyFile(options.log, verifier);
  report(options, verifier.report, describe);
  if (verifier.report.mismatches > 0) throw new Refusal("mismatch", "The log does not replay as it was recorded.");
}

function verifyFolder(folder: string, verifier: Verifier): void {
  const database = openForReading(folder);
  // One transaction, so that an erasure on the running server cannot change the log halfway.
  database.transaction(() => {
    const lastRows = database
      .select({ seq: max(log.seq) })
      .from(log)
      .where(isNotNull(log.learner))
      .groupBy(log.learner)
      .all();
    const isLast = new Set(lastRows.map(({ seq }) => seq));
    for (const row of openLog(database).after(0)) {
      verifier.take(row);
      if (isLast.has(row.seq)) verifier.dismiss(row.learner!);
    }
  });
}

async function verifyFile(path: string, verifier: Verifier): Promise<void> {
  for await (const row of readExportedLog(path)) {
    try {
      verifier.take(row);
    } catch (error) {
      throw new Refusal("bad_log", printable(`${path}: entry ${row.seq} cannot be replayed (${error}).`));
    }
  }
}

function describe({ events, decisions, mismatches, firstMismatch: first }: ReplayReport): string {
  const counts = `${events} events, ${decisions} decisions, ${mismatches} mismatches`;
  if (!first) return counts;
  const where = `The first is in the ${first.field} of log entry ${first.seq}, in session ${first.session}.`;
  return printable(`${counts}\n${where}\n  logged:     ${first.logged}\n  recomputed: ${first.recomputed}`);
}

function printSession(id: number, options: ReplayOptions): void {
  const database = openForReading(options.data);
  const rows = [...openLog(database).after(id - 1, eq(log.session, id))];
  const person = personFinder(database)(rows[0]?.learner ?? null);
  if (!person)
    throw new Refusal("not_found", `There is no session ${id}. The console and "tutorbridge export events" list them.`);
  const steps = rows.map((row) => sessionStep(row, person));
  const day = new Date(steps[0]!.time).toISOString().slice(0, 10);
  const heading = printable(`Session ${id}: ${person.name ?? person.id}, ${day} (times in UTC)`);
  report(options, { id, learner: person.id, steps }, () => [heading, ...steps.map(describeStep)].join("\n"));
}
