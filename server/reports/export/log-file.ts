import { open, stat } from "node:fs/promises";
import { inArray } from "drizzle-orm";
import { z } from "zod";
import { Refusal } from "../../../src/support/refusal.ts";
import { validated } from "../../../src/support/validated.ts";
import type { LogRow } from "../../log/entries.ts";
import { log } from "../../store/schema.ts";
import { parseJson } from "../../support/json.ts";
import type { Person } from "../decision-views.ts";
import { asLine } from "./encoding.ts";
import { Pseudonymiser } from "./pseudonymise.ts";
import type { ExportSource } from "./source.ts";

// JSON Lines: a heading, one line a row of the log, and a last line with their count, so that a cut is noticed.

const FORMAT = { tutorbridge: "log", format: 1 } as const;
/** The heading is looked for in so many bytes, so that a wrong file is refused without being read. */
const HEADING_BYTES = 200;

const wholeOrNull = z.number().int().nullable().default(null);
const textOrNull = z.string().nullable().default(null);
const asStored = (value: unknown): string | null => (value == null ? null : JSON.stringify(value));

const lineSchema = z.object({
  seq: z.number().int(),
  time: z.number(),
  classId: z.string(),
  type: z.string(),
  learner: wholeOrNull,
  previous: wholeOrNull,
  session: wholeOrNull,
  transport: textOrNull,
  eventId: textOrNull,
  typed: textOrNull,
  courseVersion: wholeOrNull,
  policyVersion: wholeOrNull,
  body: z.record(z.string(), z.unknown()).transform((body) => JSON.stringify(body)),
  mark: z.unknown().optional().transform(asStored),
  decisions: z.unknown().optional().transform(asStored),
  commands: z.unknown().optional().transform(asStored),
});

export function* logFile(source: ExportSource): Generator<string> {
  yield asLine(JSON.stringify({ ...FORMAT, identified: source.identified }));
  const pseudonymiser = source.identified ? undefined : new Pseudonymiser();
  for (const rows of pseudonymiser ? source.pages(inArray(log.type, ["open-class", "course"])) : []) {
    for (const { body } of rows) pseudonymiser!.learn(JSON.parse(body).course);
    yield "";
  }
  let count = 0;
  for (const rows of source.pages()) {
    count += rows.length;
    yield rows
      .map((row) => (pseudonymiser ? lineOf(pseudonymiser.row(row)) : lineOf(row, source.personOf(row))))
      .join("");
  }
  yield asLine(JSON.stringify({ rows: count }));
}

/** The columns that hold JSON go in as they are stored. */
function lineOf({ body, mark, decisions, commands, ...columns }: LogRow, person?: Person): string {
  const start = JSON.stringify({ ...columns, person }).slice(0, -1);
  return asLine(`${start},"body":${body},"mark":${mark},"decisions":${decisions},"commands":${commands}}`);
}

/** The rows of a file that `export log` wrote, one at a time. */
export async function* readExportedLog(path: string): AsyncIterable<LogRow> {
  let [lineNumber, rows, lastSeq] = [0, 0, 0];
  let stated: unknown;
  const refuse = (fault: string): Refusal => new Refusal("bad_log", `${path}: ${fault}`);
  for await (const line of linesOf(path, refuse)) {
    if (++lineNumber === 1 || line.trim() === "") continue;
    try {
      const value = parseJson(line) as { rows?: unknown } | null;
      if (stated !== undefined) throw new Refusal("bad_log", "The log has ended. Give one export at a time.");
      stated = value?.rows;
      if (stated !== undefined) continue;
      const row = validated(lineSchema, value, "bad_log");
      if (row.seq <= lastSeq) throw new Refusal("bad_log", `Entry ${row.seq} is out of order.`);
      [rows, lastSeq] = [rows + 1, row.seq];
      yield row;
    } catch (error) {
      throw error instanceof Refusal ? refuse(`line ${lineNumber}: ${error.message}`) : error;
    }
  }
  if (stated === undefined) throw refuse("it is cut short. Export it again.");
  if (stated !== rows) throw refuse(`it holds ${rows} entries, but was exported with ${stated}.`);
}

async function* linesOf(path: string, refuse: (fault: string) => Refusal): AsyncGenerator<string> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) throw refuse("there is no such file.");
  const file = await open(path);
  try {
    const { buffer } = await file.read(Buffer.alloc(HEADING_BYTES), { position: 0 });
    const heading = buffer.toString().split(/[\r\n]/)[0]!;
    if (!/"tutorbridge": ?"log"/.test(heading)) {
      throw refuse('it is not a UTF-8 file from "tutorbridge export log". Write one with --out FILE.');
    }
    const format = Number(/"format": ?(\d+)/.exec(heading)?.[1]);
    if (format !== FORMAT.format) throw refuse("it comes from another release of Tutorbridge.");
    yield* file.readLines({ start: 0, autoClose: false });
  } finally {
    await file.close();
  }
}
