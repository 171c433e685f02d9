import { createBinder } from "../../../src/course/bindings.ts";
import type { Course } from "../../../src/course/model.ts";
import { foldObjectName, WHOLE_COURSE } from "../../../src/tutor/objects.ts";
import type { LogRow } from "../../log/entries.ts";

const COMMAND_ID = /^\d+-\d+$/;

/**
 * Takes out of a log every text that a client or a teacher's message put there, since any could hold a name, and
 * leaves a log that replays to the same decisions. Answers keep their grades, as an erased learner's do.
 */
export class Pseudonymiser {
  readonly #binders: ReturnType<typeof createBinder>[] = [];
  readonly #aliases = new Map<string, string>();

  /** Every version of every course has to be known before the first row. */
  learn(course: Course): void {
    this.#binders.push(createBinder(course));
  }

  row(row: LogRow): LogRow {
    const body = JSON.parse(row.body);
    if (body.object !== undefined) body.object = this.#aliasOf(body.object);
    if (body.command !== undefined && !COMMAND_ID.test(body.command)) body.command = "";
    if (row.type === "message") body.text = "";
    if (row.type === "accept") body.answer = "";
    return { ...row, body: JSON.stringify(body), eventId: null, typed: null, commands: null };
  }

  /** An object may be named after its owner, so it keeps its name only if that is a name of something in a course. */
  #aliasOf(object: string): string {
    if (object === WHOLE_COURSE || this.#binders.some((bind) => bind(object))) return object;
    const folded = foldObjectName(object);
    if (!this.#aliases.has(folded)) this.#aliases.set(folded, `@object-${this.#aliases.size + 1}`);
    return this.#aliases.get(folded)!;
  }
}
