import { and, eq, gt, inArray, lte, type SQL, sql } from "drizzle-orm";
import { Refusal } from "../../../src/support/refusal.ts";
import { type EventRow, isEventRow, type LogRow } from "../../log/entries.ts";
import { openLog } from "../../log/log.ts";
import type { Database } from "../../store/database.ts";
import { classes, log } from "../../store/schema.ts";
import { type Person, personFinder } from "../decision-views.ts";

/** Log positions read at a time: about a millisecond's work, which is as long as a lesson waits for an export. */
const PAGE_POSITIONS = 64;

export interface Selection {
  /** One class. When it is left out: the real classes or, with `everyClass`, the simulated ones too. */
  readonly class?: string;
  readonly everyClass: boolean;
  /** Whether learners go by their ids and names, and what they typed is kept. */
  readonly identified: boolean;
}

/** The part of the log that an export covers, up to where the log ended when the export began. */
export class ExportSource {
  readonly database: Database;
  readonly classIds: string[];
  readonly identified: boolean;
  readonly #lastSeq: number;
  readonly #personOf: (learner: number) => Person | undefined;

  constructor(database: Database, selection: Selection) {
    this.database = database;
    this.#lastSeq = openLog(database).lastSeq();
    this.classIds = selectClasses(database, selection);
    this.identified = selection.identified;
    this.#personOf = personFinder(database);
  }

  /** A page may be empty: however few rows are wanted, no read is long. No transaction stays open between pages. */
  *pages(where?: SQL): Generator<LogRow[]> {
    const [after, last] = [sql.placeholder("after"), sql.placeholder("last")];
    const isWanted = and(gt(log.seq, after), lte(log.seq, last), inArray(log.classId, this.classIds), where);
    const page = this.database.select().from(log).where(isWanted).orderBy(log.seq).prepare();
    for (let seq = 0; seq < this.#lastSeq; seq += PAGE_POSITIONS) {
      yield page.all({ after: seq, last: Math.min(seq + PAGE_POSITIONS, this.#lastSeq) });
    }
  }

  /** Who a row is from, as the export may name them. Undefined for an instruction and for an erased learner. */
  personOf(row: LogRow): Person | undefined {
    if (!isEventRow(row) || row.eventId === null) return undefined;
    return this.identified ? this.#personOf(row.learner) : { id: pseudonymOf(row.learner), name: null };
  }

  /** Pages of what `convert` makes of each event of a learner who has not been erased. */
  *events<Result>(where: SQL, convert: (row: EventRow, person: Person) => Result): Generator<Result[]> {
    for (const rows of this.pages(where)) {
      yield rows.flatMap((row) => {
        const person = this.personOf(row);
        return person ? [convert(row as EventRow, person)] : [];
      });
    }
  }
}

/** A learner's number is not made from their id, so no list of ids can undo it. */
export function pseudonymOf(learner: number): string {
  return `anon-${learner}`;
}

function selectClasses(database: Database, { class: wanted, everyClass }: Selection): string[] {
  const idsOf = (where?: SQL): string[] =>
    database
      .select({ id: classes.id })
      .from(classes)
      .where(where)
      .all()
      .map(({ id }) => id);
  if (wanted === undefined) return idsOf(everyClass ? undefined : eq(classes.simulated, false));
  if (idsOf().includes(wanted)) return [wanted];
  throw new Refusal("not_found", `There is no class "${wanted}". The classes are: ${idsOf().join(", ")}.`);
}
