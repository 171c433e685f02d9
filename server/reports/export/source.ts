import { and, eq, inArray, type SQL } from "drizzle-orm";
import { Refusal } from "../../../src/support/refusal.ts";
import type { Entry, StepEntry } from "../../../src/tutor/school.ts";
import type { Log } from "../../log/log.ts";
import type { Person } from "../../log/people.ts";
import { personFinder } from "../../log/people.ts";
import type { Database } from "../../store/database.ts";
import { classes, log } from "../../store/schema.ts";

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
  readonly log: Log;
  readonly database: Database;
  readonly classIds: string[];
  readonly identified: boolean;
  readonly lastSeq: number;
  readonly #personOf: (learner: number) => Person | undefined;

  constructor(rows: Log, selection: Selection) {
    const { database } = rows;
    this.log = rows;
    this.database = database;
    this.lastSeq = rows.lastSeq();
    this.classIds = selectClasses(database, selection);
    this.identified = selection.identified;
    this.#personOf = personFinder(database);
  }

  /** A page may be empty: however few rows are wanted, no read is long. No transaction stays open between pages. */
  *pages(where?: SQL): Generator<Entry[]> {
    const read = this.log.reader(and(inArray(log.classId, this.classIds), where));
    for (let first = 1; first <= this.lastSeq; first += PAGE_POSITIONS) {
      yield [...read(first, Math.min(first + PAGE_POSITIONS - 1, this.lastSeq))];
    }
  }

  /** Who a learner is, as the export may name them. Undefined once they are erased, even if that was since it began. */
  personOf(learner: number): Person | undefined {
    const person = this.#personOf(learner);
    return person && !this.identified ? { ...person, id: pseudonymOf(person.number), name: null } : person;
  }

  /** Pages of what `convert` makes of each event of a learner who has not been erased. */
  *events<Result>(
    where: SQL | undefined,
    convert: (entry: StepEntry, person: Person) => Result[],
  ): Generator<Result[]> {
    for (const entries of this.pages(where)) {
      yield entries.flatMap((entry) => {
        const person = "step" in entry && this.personOf(entry.step.learner);
        return person ? convert(entry as StepEntry, person) : [];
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
      .where(and(eq(classes.deleted, false), where))
      .all()
      .map(({ id }) => id);
  if (wanted === undefined) return idsOf(everyClass ? undefined : eq(classes.simulated, false));
  if (idsOf().includes(wanted)) return [wanted];
  throw new Refusal("not_found", `There is no class "${wanted}". The classes are: ${idsOf().join(", ")}.`);
}
