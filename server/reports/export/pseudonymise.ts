import { createBinder } from "../../../src/course/bindings.ts";
import type { Course } from "../../../src/course/model.ts";
import type { Instruction } from "../../../src/tutor/instructions.ts";
import { foldObjectName, WHOLE_COURSE } from "../../../src/tutor/objects.ts";

/**
 * Takes out of a log's instructions every text that a client or a teacher's message put there, since any could hold a
 * name, and leaves a log that replays to the same decisions. Steps hold no such text.
 */
export class Pseudonymiser {
  readonly #binders: ReturnType<typeof createBinder>[] = [];
  readonly #aliases = new Map<string, string>();

  /** Every version of every course has to be known before the first row. */
  learn(course: Course): void {
    this.#binders.push(createBinder(course));
  }

  instruction(instruction: Instruction): Instruction {
    if ("object" in instruction) return { ...instruction, object: this.#aliasOf(instruction.object) };
    if (instruction.type === "message") return { ...instruction, text: "" };
    return "answer" in instruction ? { ...instruction, answer: "" } : instruction;
  }

  /** An object may be named after its owner, so it keeps its name only if that is a name of something in a course. */
  #aliasOf(object: string): string {
    if (object === WHOLE_COURSE || this.#binders.some((bind) => bind(object))) return object;
    const folded = foldObjectName(object);
    if (!this.#aliases.has(folded)) this.#aliases.set(folded, `@object-${this.#aliases.size + 1}`);
    return this.#aliases.get(folded)!;
  }
}
