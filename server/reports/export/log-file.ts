import { open, stat } from "node:fs/promises";
import { inArray } from "drizzle-orm";
import { z } from "zod";
import { Refusal } from "../../../src/support/refusal.ts";
import { validated } from "../../../src/support/validated.ts";
import type { Entry, InstructionEntry } from "../../../src/tutor/school.ts";
import type { StepRecord } from "../../log/log.ts";
import { log } from "../../store/schema.ts";
import { parseJson } from "../../support/json.ts";
import { asLine } from "./encoding.ts";
import { Pseudonymiser } from "./pseudonymise.ts";
import type { ExportSource } from "./source.ts";

// JSON Lines: a heading, one line a row of the log, and a last line with their count, so that a cut is noticed.

const FORMAT = { tutorbridge: "log", format: 2 } as const;
/** The heading is looked for in so many bytes, so that a wrong file is refused without being read. */
const HEADING_BYTES = 200;

const whole = z.number().int();
const instructionLine = z.object({
  classId: z.string(),
  seq: whole,
  time: z.number(),
  instruction: z.looseObject({ type: z.string() }),
});
const stepLine = z.object({
  classId: z.string(),
  step: z.looseObject({
    seq: whole,
    time: z.number(),
    learner: whole,
    act: z.looseObject({ type: z.string() }),
    facts: z.array(z.looseObject({ type: z.string() })),
  }),
  explanations: z.array(z.looseObject({})),
  exchange: z.looseObject({}).optional(),
});
const format1Line = z.object({ seq: whole, learner: whole.nullable(), decisions: z.array(z.unknown()).nullable() });

/** A row of a file from 0.1.0, none of which can be decided again. */
export interface OlderRow {
  readonly seq: number;
  /** Undefined for an instruction. */
  readonly olderDecisions: number | undefined;
}

export function* logFile(source: ExportSource): Generator<string> {
  yield asLine(JSON.stringify({ ...FORMAT, identified: source.identified }));
  const pseudonymiser = source.identified ? undefined : new Pseudonymiser();
  for (const entries of pseudonymiser ? source.pages(inArray(log.instruction, ["open-class", "course"])) : []) {
    for (const { instruction } of entries as InstructionEntry[])
      if ("course" in instruction) pseudonymiser!.learn(instruction.course);
    yield "";
  }
  let count = 0;
  for (const entries of source.pages()) {
    count += entries.length;
    yield entries.map((entry) => asLine(JSON.stringify(lineOf(source, entry, pseudonymiser)))).join("");
  }
  yield asLine(JSON.stringify({ rows: count }));
}

function lineOf(source: ExportSource, entry: Entry, pseudonymiser: Pseudonymiser | undefined): object {
  if ("step" in entry) {
    const person = pseudonymiser ? undefined : source.personOf(entry.step.learner);
    return {
      ...entry,
      explanations: source.log.explanationsOf(entry.step),
      exchange: person && source.log.exchangeOf(entry.step),
      person: person && { id: person.id, name: person.name },
    };
  }
  const { instruction } = entry;
  if (pseudonymiser) return { ...entry, instruction: pseudonymiser.instruction(instruction) };
  const isErased =
    instruction.type === "message" && instruction.learner !== undefined && !source.personOf(instruction.learner);
  return isErased ? { ...entry, instruction: { ...instruction, text: "" } } : entry;
}

function rowOf(value: unknown, format: number): InstructionEntry | StepRecord | OlderRow {
  if (format === 1) {
    const { seq, learner, decisions } = validated(format1Line, value, "bad_log");
    return { seq, olderDecisions: learner === null ? undefined : (decisions?.length ?? 0) };
  }
  validated(Object.hasOwn(Object(value), "step") ? stepLine : instructionLine, value, "bad_log");
  return value as InstructionEntry | StepRecord;
}

/** The rows of a file that `export log` wrote, one at a time. */
export async function* readExportedLog(path: string): AsyncIterable<ReturnType<typeof rowOf>> {
  let [lineNumber, rows, lastSeq] = [0, 0, 0];
  let stated: unknown;
  const refuse = (fault: string): Refusal => new Refusal("bad_log", `${path}: ${fault}`);
  for await (const [line, format] of linesOf(path, refuse)) {
    if (++lineNumber === 1 || line.trim() === "") continue;
    try {
      const value = parseJson(line) as { rows?: unknown } | null;
      if (stated !== undefined) throw new Refusal("bad_log", "The log has ended. Give one export at a time.");
      stated = value?.rows;
      if (stated !== undefined) continue;
      const row = rowOf(value, format);
      const { seq } = "step" in row ? row.step : row;
      if (seq <= lastSeq) throw new Refusal("bad_log", `Entry ${seq} is out of order.`);
      [rows, lastSeq] = [rows + 1, seq];
      yield row;
    } catch (error) {
      throw error instanceof Refusal ? refuse(`line ${lineNumber}: ${error.message}`) : error;
    }
  }
  if (stated === undefined) throw refuse("it is cut short. Export it again.");
  if (stated !== rows) throw refuse(`it holds ${rows} entries, but was exported with ${stated}.`);
}

async function* linesOf(
  path: string,
  refuse: (fault: string) => Refusal,
): AsyncGenerator<[line: string, format: number]> {
  if (!(await stat(path).catch(() => undefined))?.isFile()) throw refuse("there is no such file.");
  const file = await open(path);
  try {
    const { buffer } = await file.read(Buffer.alloc(HEADING_BYTES), { position: 0 });
    const heading = buffer.toString().split(/[\r\n]/)[0]!;
    if (!/"tutorbridge": ?"log"/.test(heading)) {
      throw refuse('it is not a UTF-8 file from "tutorbridge export log". Write one with --out FILE.');
    }
    const format = Number(/"format": ?(\d+)/.exec(heading)?.[1]);
    if (!(format <= FORMAT.format)) throw refuse("it comes from a newer release of Tutorbridge.");
    for await (const line of file.readLines({ start: 0, autoClose: false })) yield [line, format];
  } finally {
    await file.close();
  }
}
