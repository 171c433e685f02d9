import { deflateRawSync, inflateRawSync } from "node:zlib";
import { and, asc, between, desc, eq, max, type SQL, sql } from "drizzle-orm";
import type { Command } from "../../src/protocol/commands.ts";
import type { Explanation, Step } from "../../src/tutor/facts.ts";
import type { AnonymousEvent } from "../../src/tutor/input.ts";
import type { Entry, InstructionEntry, StepEntry } from "../../src/tutor/school.ts";
import type { Database } from "../store/database.ts";
import { placeholdersFor } from "../store/placeholders.ts";
import { log, personal } from "../store/schema.ts";
import { Decoder, Encoder } from "./codec.ts";
import { Texts } from "./texts.ts";

export type Transport = "http" | "ws" | "lsl" | "server";

/** The parts of an event that are its sender's own words. */
export interface Sent {
  readonly id: string;
  readonly object?: string;
  readonly command?: string;
  readonly text?: string;
  /** The id that it came under, where that is of a record since merged into theirs. */
  readonly alias?: string;
}

/** What passed between a learner and the server at one step: all that an erasure removes of it. */
export interface Exchange {
  readonly transport: Transport;
  readonly sent: Sent;
  readonly commands: readonly Command[];
}

/** All that the log holds of a step. */
export interface StepRecord extends StepEntry {
  readonly explanations: readonly Explanation[];
  readonly exchange: Exchange | undefined;
}

/** Log positions, both ends included, and which of their rows are wanted. */
export interface Stretch {
  readonly first?: number;
  readonly last?: number;
  readonly where?: SQL | undefined;
  readonly order?: "oldest" | "latest";
}

type RawEntry = [seq: number, classId: string, instruction: string | null, entry: Buffer];

/** Read a page at a time, so that memory stays flat and no reader holds the write-ahead log open. */
const PAGE_ROWS = 250;
const ENTRY_COLUMNS = { seq: log.seq, classId: log.classId, instruction: log.instruction, entry: log.entry };

/** The log's rows, as entries. Whatever appends or erases runs inside a transaction. */
export class Log {
  readonly database: Database;
  readonly #queries: ReturnType<typeof prepareQueries>;
  readonly #encoder: Encoder;
  readonly #decoder: Decoder;

  /** `onRollback` is given what to do if the transaction under way fails. */
  constructor(database: Database, onRollback: (undo: () => void) => void = () => undefined) {
    const texts = new Texts(database, () =>
      onRollback(() => {
        for (const cache of [texts, this.#encoder, this.#decoder]) cache.clear();
      }),
    );
    this.database = database;
    this.#queries = prepareQueries(database);
    this.#encoder = new Encoder(texts);
    this.#decoder = new Decoder(texts);
  }

  /** `previous` is the position of the learner's last row, or 0. */
  appendStep({ classId, step, explanations, exchange }: StepRecord, previous: number): void {
    const { seq, learner } = step;
    const entry = this.#encoder.add({ ...step, seq: undefined }, true).take();
    const reasons = explanations.length > 0 ? this.#encoder.add(explanations, true).take() : null;
    this.#queries.append.run(seq, classId, learner, previous || null, null, entry, reasons);
    if (!exchange) return;
    const { transport, sent, commands } = exchange;
    this.#encoder.add(transport, true).add(sent, false);
    const opened = openedIn(step);
    // A notice may be a message to this learner alone. The lesson or question is among the facts already.
    for (const command of commands) if (command !== opened) this.#encoder.add(command, command.type !== "say");
    this.#queries.appendPersonal.run(seq, this.#encoder.take());
  }

  /** Returns the entry as it will be read back, and its size. */
  appendInstruction({ classId, seq, time, instruction }: InstructionEntry): [InstructionEntry, bytes: number] {
    const isPrivate = instruction.type === "message" && instruction.learner !== undefined;
    const json = JSON.stringify({ time, instruction: isPrivate ? { ...instruction, text: "" } : instruction });
    this.#queries.append.run(seq, classId, null, null, instruction.type, deflateRawSync(json, { level: 1 }), null);
    if (isPrivate) this.#queries.appendPersonal.run(seq, this.#encoder.add(instruction.text, false).take());
    return [this.#instructionOf(seq, classId, json), json.length];
  }

  /** Overwrites what is personal at this position. */
  erase(seq: number): void {
    this.#queries.erase.run({ seq });
  }

  lastSeq(): number {
    return (
      this.database
        .select({ seq: max(log.seq) })
        .from(log)
        .get()?.seq ?? 0
    );
  }

  entry(seq: number): Entry | undefined {
    const [row] = this.#queries.entry.values({ seq }) as RawEntry[];
    return row && this.#entryOf(row);
  }

  /** Undefined unless an event is logged there. */
  record(seq: number): StepRecord | undefined {
    const entry = this.entry(seq);
    return entry && "step" in entry ? this.recordOf(entry) : undefined;
  }

  recordOf({ classId, step }: StepEntry): StepRecord {
    return { classId, step, explanations: this.explanationsOf(step), exchange: this.exchangeOf(step) };
  }

  /** Prepares the reading of the wanted rows between two positions, a page at most. */
  reader(where: SQL | undefined, order: Stretch["order"] = "oldest"): (first: number, last: number) => Iterable<Entry> {
    const page = this.database
      .select(ENTRY_COLUMNS)
      .from(log)
      .where(and(between(log.seq, sql.placeholder("first"), sql.placeholder("last")), where))
      .orderBy((order === "oldest" ? asc : desc)(log.seq))
      .limit(PAGE_ROWS)
      .prepare();
    return function* (this: Log, first: number, last: number): Generator<Entry> {
      for (const row of page.values({ first, last }) as RawEntry[]) yield this.#entryOf(row);
    }.bind(this);
  }

  *entries({ first = 1, last = Number.MAX_SAFE_INTEGER, where, order = "oldest" }: Stretch = {}): Generator<Entry> {
    const read = this.reader(where, order);
    for (let [from, to, count] = [first, last, PAGE_ROWS]; count === PAGE_ROWS; ) {
      count = 0;
      for (const entry of read(from, to)) {
        count++;
        if (order === "oldest") from = seqOf(entry) + 1;
        else to = seqOf(entry) - 1;
        yield entry;
      }
    }
  }

  *steps(stretch: Stretch): Generator<StepEntry> {
    for (const entry of this.entries(stretch)) if ("step" in entry) yield entry;
  }

  /** The positions of one learner's rows, latest first, from `seq` back as far as `first`. */
  *chain(seq: number, first = 1): Generator<number> {
    for (let from: number | null = seq; from !== null && from >= first; ) {
      const page = this.#queries.chain.all({ from, first }) as (number | null)[];
      // The last is where the next page starts, or what lies beyond the end.
      from = page.pop()!;
      yield* page as number[];
    }
  }

  /** The position of each learner's last row, after which a fold can let go of them. */
  lastRows(): Set<number> {
    const rows = this.database
      .select({ seq: max(log.seq) })
      .from(log)
      .groupBy(log.learner)
      .all();
    return new Set(rows.map(({ seq }) => seq!));
  }

  explanationsOf({ seq }: Step): Explanation[] {
    const bytes = this.#queries.reasons.get({ seq })?.reasons;
    return bytes ? this.#decoder.open(bytes).next() : [];
  }

  /** Undefined once erased. */
  exchangeOf(step: Step): Exchange | undefined {
    const arrival = this.arrivalAt(step.seq);
    if (!arrival) return undefined;
    const commands: Command[] = [];
    while (this.#decoder.hasMore) commands.push(this.#decoder.next());
    const opened = openedIn(step);
    if (opened) commands.push(opened);
    return { ...arrival, commands };
  }

  /** The exchange without its reply. */
  arrivalAt(seq: number): Omit<Exchange, "commands"> | undefined {
    const decoder = this.#personalAt(seq);
    return decoder && { transport: decoder.next(), sent: decoder.next() };
  }

  /** The text of a message to one learner; empty once erased. */
  privateTextAt(seq: number): string {
    return this.#personalAt(seq)?.next<string>() ?? "";
  }

  #personalAt(seq: number): Decoder | undefined {
    const bytes = this.#queries.personal.get({ seq })?.data;
    // Each starts with a text, whose first byte is never 0.
    return bytes?.[0] ? this.#decoder.open(bytes) : undefined;
  }

  #entryOf([seq, classId, instruction, bytes]: RawEntry): Entry {
    if (instruction !== null) return this.#instructionOf(seq, classId, inflated(bytes));
    const step = this.#decoder.open(bytes).next<Omit<Step, "seq"> & { seq: number }>();
    step.seq = seq;
    return { classId, step };
  }

  #instructionOf(seq: number, classId: string, json: string): InstructionEntry {
    const { time, instruction } = JSON.parse(json);
    if (instruction.type === "message" && instruction.learner !== undefined) instruction.text = this.privateTextAt(seq);
    return { classId, seq, time, instruction };
  }
}

export function seqOf(entry: Entry): number {
  return "step" in entry ? entry.step.seq : entry.seq;
}

/** The event as its client sent it, less who they are. */
export function eventOf(
  { act: { type, hears } }: Step,
  { id, object, command, text }: Sent,
): AnonymousEvent & { id: string } {
  return { id, type, object, command, hears, text } as AnonymousEvent & { id: string };
}

function openedIn({ facts }: Step): Command | undefined {
  return facts.findLast((fact) => fact.type === "opened")?.visit.command;
}

function inflated(bytes: Buffer): string {
  try {
    return inflateRawSync(bytes).toString();
  } catch (cause) {
    throw new SyntaxError("an instruction in the log cannot be read", { cause });
  }
}

function prepareQueries(database: Database) {
  const seq = sql.placeholder("seq");
  // Drizzle writes these statements but does not run them: filling its placeholders costs half as much as the insert.
  const insertInto = (table: typeof log | typeof personal) =>
    database.$client.prepare<unknown[]>(database.insert(table).values(placeholdersFor(table)).toSQL().sql);
  return {
    append: insertInto(log),
    appendPersonal: insertInto(personal),
    erase: database
      .update(personal)
      .set({ data: sql`zeroblob(length(${personal.data}))` })
      .where(eq(personal.seq, seq))
      .prepare(),
    entry: database.select(ENTRY_COLUMNS).from(log).where(eq(log.seq, seq)).prepare(),
    reasons: database.select({ reasons: log.reasons }).from(log).where(eq(log.seq, seq)).prepare(),
    personal: database.select({ data: personal.data }).from(personal).where(eq(personal.seq, seq)).prepare(),
    chain: database.$client
      .prepare(`
        WITH RECURSIVE chain(seq) AS (
          SELECT :from UNION ALL SELECT previous FROM log JOIN chain USING (seq) WHERE seq >= :first LIMIT ${PAGE_ROWS}
        ) SELECT seq FROM chain`)
      .pluck(),
  };
}
