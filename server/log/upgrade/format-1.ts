import type Sqlite from "better-sqlite3";
import type { Course } from "../../../src/course/model.ts";
import { valueAt } from "../../../src/support/maps.ts";
import type { SparseArray } from "../../../src/support/sparse-array.ts";
import type { TestPaper } from "../../../src/tutor/state.ts";
import type { Transport } from "../log.ts";

// How 0.1.0 stored things, as far as the conversion reads them.

/** The columns from `mark` on, and `body`, are JSON. An erased learner's rows have no id, text or commands. */
export interface Row1 {
  readonly seq: number;
  readonly time: number;
  readonly classId: string;
  readonly type: string;
  readonly body: string;
  readonly learner: number | null;
  readonly previous: number | null;
  readonly session: number;
  readonly transport: Transport;
  readonly eventId: string | null;
  readonly typed: string | null;
  readonly courseVersion: number;
  readonly policyVersion: number;
  readonly mark: string | null;
  readonly decisions: string | null;
  readonly commands: string | null;
}

export interface Classroom1 {
  readonly course: {
    readonly version: number;
    readonly course: Course;
    readonly slots: { readonly ofItem: readonly number[] };
  };
  readonly test?: TestPaper;
  readonly study?: { readonly id: number; readonly testSlots: readonly number[] };
}

export interface Learner1 {
  readonly points: number;
  readonly level: number;
  readonly records: SparseArray<{ readonly mastered: boolean }>;
  readonly test: TestPaper | null;
}

/** A database of 0.1.0. Its snapshots are read only for what its rows leave unsaid. */
export class Format1 {
  /** As of the last checkpoint. */
  readonly classrooms: ReadonlyMap<string, Classroom1>;
  readonly #client: Sqlite.Database;
  /** For the position of a learner's last row in their snapshot: that snapshot's row. */
  readonly #snapshotRows: ReadonlyMap<number, number>;
  readonly #slots = new Map<string, Map<string, number>>();

  constructor(client: Sqlite.Database) {
    this.#client = client;
    const [classrooms = "[]"] = this.#values<[string]>(
      "SELECT classrooms FROM checkpoints WHERE json_valid(classrooms)",
    ).flat();
    this.classrooms = new Map(JSON.parse(classrooms));
    this.#snapshotRows = new Map(
      this.#values<[number, number]>("SELECT state ->> 'lastSeq', rowid FROM snapshots WHERE json_valid(state)"),
    );

    const seen = this.#values<[string, number, string, number]>(`
      SELECT class, course_version, value ->> 'item', value ->> 'slot' FROM log, json_each(decisions) WHERE course_version > 1
      UNION SELECT class, course_version, mark ->> 'item', mark ->> 'slot' FROM log WHERE course_version > 1 AND mark IS NOT NULL`);
    for (const [classId, { course }] of this.classrooms) {
      for (const [item, { id }] of course.course.items.entries())
        seen.push([classId, course.version, id, course.slots.ofItem[item]!]);
    }
    for (const [classId, version, id, slot] of seen)
      valueAt(this.#slots, `${version} ${classId}`, () => new Map()).set(id, slot);
  }

  rows(): Iterable<Row1> {
    const columns = `seq, time, class AS classId, type, body, learner, previous, session, transport, event_id AS eventId, typed,
      course_version AS courseVersion, policy_version AS policyVersion, mark, decisions, commands`;
    return this.#client.prepare<[], Row1>(`SELECT ${columns} FROM log ORDER BY seq`).iterate();
  }

  table(name: string): Iterable<Record<string, unknown>> {
    return this.#client.prepare<[], Record<string, unknown>>(`SELECT * FROM ${name}`).iterate();
  }

  /** By learner: the positions of their first and last rows. */
  spans(): Map<number, readonly [first: number, last: number]> {
    const rows = this.#values<[number, number, number]>(
      "SELECT learner, min(seq), max(seq) FROM log WHERE learner IS NOT NULL GROUP BY learner",
    );
    return new Map(rows.map(([learner, ...span]) => [learner, span]));
  }

  /** The slots that a version of a course is known to have given, by item id. */
  slotsIn(classId: string, version: number): ReadonlyMap<string, number> {
    return this.#slots.get(`${version} ${classId}`) ?? new Map();
  }

  /** The learner's state just after this row, if a snapshot holds it. */
  learnerAt(seq: number): Learner1 | undefined {
    const row = this.#snapshotRows.get(seq);
    return row === undefined
      ? undefined
      : JSON.parse(this.#values<[string]>(`SELECT state FROM snapshots WHERE rowid = ${row}`)[0]![0]).state;
  }

  /** The versions that were made for a study's arms from a policy's name. */
  namedArms(): Set<number> {
    return new Set(this.#values<[number]>("SELECT version FROM policies WHERE reason = 'An arm of a study.'").flat());
  }

  #values<Values extends unknown[]>(query: string): Values[] {
    return this.#client.prepare(query).raw().all() as Values[];
  }
}
