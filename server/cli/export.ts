import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync, statSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { basename, dirname, extname, resolve } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import { Argument, Command, Option } from "commander";
import { eq } from "drizzle-orm";
import { Refusal } from "../../src/support/refusal.ts";
import { Journal } from "../live/journal.ts";
import type { Log } from "../log/log.ts";
import { readLogOf, ScratchLog } from "../log/open.ts";
import {
  EXPORT_NAMES,
  EXPORTS,
  type ExportName,
  type ExportRequest,
  FORMATS,
  formatsOf,
  openExport,
} from "../reports/export/catalogue.ts";
import { streamOf } from "../reports/export/stream.ts";
import { Committer } from "../store/committer.ts";
import type { Database } from "../store/database.ts";
import { isLocked } from "../store/lock.ts";
import { placeOutside } from "../store/outside.ts";
import { classes } from "../store/schema.ts";
import { builtInCode } from "../support/code.ts";
import { touchPrivately } from "../support/private-files.ts";
import { withAdmin } from "./admin-client.ts";
import { dataOption, examples } from "./options.ts";
import { formatTable } from "./output.ts";

interface ExportOptions extends ExportRequest {
  readonly data: string;
  readonly out?: string;
}

const CATALOGUE = formatTable(
  EXPORT_NAMES.map((name) => [`  ${name}`, formatsOf(name).join(", "), EXPORTS[name].holds]),
);

export const command = new Command("export")
  .description("write out a gradebook, events, research data or the log")
  .addArgument(new Argument("<what>").choices(EXPORT_NAMES))
  .argument("[learner]", 'for "learner": their id')
  .option("--out <file>", "instead of standard output; its extension picks the format")
  .addOption(new Option("--format <name>").choices(FORMATS))
  .option("--class <id>", "one class (default: every real class; for events, learner and log, every class)")
  .option("--identified", "keep real ids and typed text in decisions, datashop, xapi and log")
  .addOption(dataOption())
  .addHelpText("after", `\nExports:\n${CATALOGUE}`)
  .addHelpText("after", examples("export gradebook --out marks.xlsx", "export datashop --out transactions.tsv"))
  .action(runExport);

async function runExport(name: ExportName, learner: string | undefined, options: ExportOptions): Promise<void> {
  const { data, out } = options;
  const stored = readLogOf(data);
  // Scores trail the log. A running server brings them up to date, so then they come through its route.
  const asksServer = name === "gradebook" && isLocked(data);
  const log = name === "gradebook" && !asksServer ? await withScoresUpToDate(stored) : stored;
  const request = { ...options, learner, format: options.format ?? formatOfFile(out) };
  const { format, chunks } = openExport(log, name, request);
  if (format === "xlsx" && !out && process.stdout.isTTY) throw new Refusal("bad_option", "Name the file with --out.");
  const file = out === undefined ? undefined : fileToWrite(out, data);
  if (asksServer) {
    await withAdmin(data, async (admin) => {
      const { body } = await admin.request("GET /v1/exports/:name", {
        params: { name },
        query: { format, class: options.class },
      });
      await deliver(Readable.fromWeb(body as ReadableStream), file);
    });
  } else await deliver(streamOf(chunks), file);
  if (options.class === undefined && !EXPORTS[name].everyClass) mentionSimulatedClasses(log.database);
}

/** Does what a server would do with the folder, but leaves it as it is. */
async function withScoresUpToDate(stored: Log): Promise<Log> {
  const log = new ScratchLog(stored);
  const ignore = (): void => undefined;
  const storage = { database: log.database, log, committer: new Committer(log.database, ignore), clock: Date.now };
  await new Journal(storage, builtInCode(), { onRebuild: ignore, onFault: ignore }).settle();
  return log;
}

function formatOfFile(path: string | undefined): ExportRequest["format"] {
  return FORMATS.find((format) => extname(path ?? "").toLowerCase() === `.${format}`);
}

function fileToWrite(out: string, data: string): string {
  const file = placeOutside(data, out);
  if (!existsSync(dirname(file))) throw new Refusal("bad_option", `--out: there is no folder "${dirname(file)}".`);
  if (existsSync(file) && !statSync(file).isFile()) throw new Refusal("bad_option", `--out: "${out}" is not a file.`);
  return file;
}

/** A file takes its name only once it is whole, and only its owner can read it. */
async function deliver(content: Readable, out: string | undefined): Promise<void> {
  if (out === undefined) return pipeline(content, process.stdout, { end: false });
  const partial = resolve(dirname(out), `.${basename(out)}.${randomUUID()}`);
  try {
    touchPrivately(partial);
    await pipeline(content, createWriteStream(partial, { flags: "a" }));
    await rename(partial, out);
  } finally {
    await rm(partial, { force: true });
  }
}

function mentionSimulatedClasses(database: Database): void {
  const ids = database
    .select()
    .from(classes)
    .where(eq(classes.simulated, true))
    .all()
    .map(({ id }) => id);
  if (ids.length > 0) console.error(`Simulated classes are left out. Name one with --class: ${ids.join(", ")}.`);
}
