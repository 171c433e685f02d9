import { and, asc, desc, eq, getTableColumns, gt, lt, max, type SQL, sql } from "drizzle-orm";
import type { Database } from "../store/database.ts";
import { placeholdersFor } from "../store/placeholders.ts";
import { log } from "../store/schema.ts";
import type { EventRow, LogRow } from "./entries.ts";

/** Read a page at a time, so that memory stays flat and no reader holds the write-ahead log open. */
const PAGE_ROWS = 250;
const COLUMNS = Object.keys(getTableColumns(log)) as (keyof LogRow)[];

export interface Log {
  append(row: LogRow): void;
  lastSeq(): number;
  row(seq: number): LogRow | undefined;
  /** Rows after `seq`, in order. */
  after(seq: number, where?: SQL): Generator<LogRow>;
  /** Rows before `seq`, latest first. */
  before(seq: number, where?: SQL): Generator<LogRow>;
  /** One learner's rows, latest first, from the row at `seq`. */
  chain(seq: number | null): Generator<EventRow>;
  /** Just the positions of those rows, back as far as `first`. */
  positions(seq: number | null, first: number): number[];
}

export function openLog(database: Database): Log {
  const cursor = sql.placeholder("seq");
  // Drizzle writes this statement but does not run it: filling its placeholders costs half as much as the insert.
  const insert = database.$client.prepare(database.insert(log).values(placeholdersFor(log)).toSQL().sql);
  const bySeq = database.select().from(log).where(eq(log.seq, cursor)).prepare();
  const row = (seq: number): LogRow | undefined => bySeq.get({ seq });

  function* pages(seq: number, where: SQL | undefined, order: SQL): Generator<LogRow> {
    const page = database.select().from(log).where(where).orderBy(order).limit(PAGE_ROWS).prepare();
    for (let rows = page.all({ seq }); ; rows = page.all({ seq: rows.at(-1)!.seq })) {
      yield* rows;
      if (rows.length < PAGE_ROWS) return;
    }
  }

  return {
    append: (values) => void insert.run(...COLUMNS.map((name) => values[name])),
    lastSeq: () =>
      database
        .select({ seq: max(log.seq) })
        .from(log)
        .get()?.seq ?? 0,
    row,
    after: (seq, where) => pages(seq, and(gt(log.seq, cursor), where), asc(log.seq)),
    before: (seq, where) => pages(seq, and(lt(log.seq, cursor), where), desc(log.seq)),
    positions: (seq, first) =>
      database
        .values<[number]>(sql`
          WITH RECURSIVE chain(seq) AS (
            SELECT ${seq} UNION ALL SELECT ${log.previous} FROM ${log} JOIN chain USING (seq) WHERE seq > ${first}
          ) SELECT seq FROM chain WHERE seq >= ${first}`)
        .flat(),
    *chain(seq) {
      for (let next = seq; next !== null; ) {
        const found = row(next) as EventRow;
        yield found;
        next = found.previous;
      }
    },
  };
}
