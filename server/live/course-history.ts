import { and, inArray, isNull } from "drizzle-orm";
import { instruct } from "../../src/tutor/instruct.ts";
import { targetOf } from "../../src/tutor/objects.ts";
import type { Classroom } from "../../src/tutor/state.ts";
import { instructionOf, type LogRow } from "../log/entries.ts";
import type { Log } from "../log/log.ts";
import { log } from "../store/schema.ts";

const CHANGES_MATCHING = and(isNull(log.learner), inArray(log.type, ["open-class", "course", "bind"]));

/** What objects' names meant at each point of the log. It keeps every course version, so make one for each task. */
export class CourseHistory {
  readonly #log: Log;
  readonly #versions = new Map<string, { readonly seq: number; readonly classroom: Classroom }[]>();
  #readUpTo = 0;

  constructor(rows: Log) {
    this.#log = rows;
  }

  /** Whether `object` stood for anything in the course when this row was logged. */
  matched(object: string, { classId, seq }: LogRow): boolean {
    if (seq > this.#readUpTo) this.#catchUp();
    const { classroom } = this.#versions.get(classId)!.findLast((version) => version.seq < seq)!;
    return targetOf(classroom, object) !== undefined;
  }

  #catchUp(): void {
    for (const row of this.#log.after(this.#readUpTo, CHANGES_MATCHING)) {
      const versions = this.#versions.get(row.classId) ?? [];
      versions.push({ seq: row.seq, classroom: instruct(versions.at(-1)?.classroom, instructionOf(row), row) });
      this.#versions.set(row.classId, versions);
    }
    this.#readUpTo = this.#log.lastSeq();
  }
}
