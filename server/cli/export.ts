import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync, statSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { basename, dirname, extname, resolve } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { Argument, Command, Option } from "commander";
import { eq } from "drizzle-orm";
import { Refusal } from "../../src/support/refusal.ts";
import { readLogOf, readScoredLogOf } from "../log/open.ts";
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
import { placeOutside } from "../store/outside.ts";
import { classes } from "../store/schema.ts";
import { touchPrivately } from "../support/private-files.ts";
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
  const log = name === "gradebook" ? readScoredLogOf(data) : readLogOf(data);
  const request = { ...options, learner, format: options.format ?? formatOfFile(out) };
  const { format, chunks } = openExport(log, name, request);
  if (format === "xlsx" && !out && process.stdout.isTTY) throw new Refusal("bad_option", "Name the file with --out.");
  await deliver(streamOf(chunks), out === undefined ? undefined : fileToWrite(out, data));
  if (options.class === undefined && !EXPORTS[name].everyClass) mentionSimulatedClasses(log.database);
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
