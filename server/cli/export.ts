import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync, realpathSync, statSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { basename, dirname, extname, resolve } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import { Argument, Command, Option } from "commander";
import { eq } from "drizzle-orm";
import { Refusal } from "../../src/support/refusal.ts";
import { readLogOf } from "../log/open.ts";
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
import type { Database } from "../store/database.ts";
import { classes } from "../store/schema.ts";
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
  const log = readLogOf(data);
  const request = { ...options, learner, format: options.format ?? formatOfFile(out) };
  const { format, chunks } = openExport(log, name, request);
  if (format === "xlsx" && !out && process.stdout.isTTY) throw new Refusal("bad_option", "Name the file with --out.");
  if (out) requireSafePlace(out, data);
  if (name === "gradebook") {
    // Scores are the server's to bring up to date, so they come through its route.
    await withAdmin(data, async (admin) => {
      const { body } = await admin.request("GET /v1/exports/:name", {
        params: { name },
        query: { format, class: options.class },
      });
      await deliver(Readable.fromWeb(body as ReadableStream), out);
    });
  } else await deliver(streamOf(chunks), out);
  if (options.class === undefined && !EXPORTS[name].everyClass) mentionSimulatedClasses(log.database);
}

function formatOfFile(path: string | undefined): ExportRequest["format"] {
  return FORMATS.find((format) => extname(path ?? "").toLowerCase() === `.${format}`);
}

function requireSafePlace(out: string, data: string): void {
  const folder = dirname(resolve(out));
  if (!existsSync(folder)) throw new Refusal("bad_option", `--out: there is no folder "${folder}".`);
  if (existsSync(out) && !statSync(out).isFile()) throw new Refusal("bad_option", `--out: "${out}" is not a file.`);
  // A copy there could replace the database, and would outlive an erasure.
  if (realpathSync(folder) === realpathSync(data)) {
    throw new Refusal("bad_option", "--out: choose a file outside the data folder.");
  }
}

/** A file takes its name only once it is whole, and only its owner can read it. */
async function deliver(content: Readable, out: string | undefined): Promise<void> {
  if (out === undefined) return pipeline(content, process.stdout, { end: false });
  const partial = resolve(dirname(out), `.${basename(out)}.${randomUUID()}`);
  try {
    await pipeline(content, createWriteStream(partial, { mode: 0o600 }));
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
