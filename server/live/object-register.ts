import { and, eq } from "drizzle-orm";
import { foldObjectName, type Match, matchOf, targetOf } from "../../src/tutor/objects.ts";
import type { Place } from "../../src/tutor/state.ts";
import type { Caller } from "../access/caller.ts";
import { objects } from "../store/schema.ts";
import { LIMITS } from "../support/limits.ts";
import { type Classes, MAIN_CLASS } from "./classes.ts";
import type { Journal } from "./journal.ts";
import type { Storage } from "./storage.ts";

/** The objects known to exist in each class's world, because they were touched or have said where they are. */
export class ObjectRegister {
  readonly #storage: Storage;
  readonly #journal: Journal;
  readonly #classes: Classes;
  readonly #touched = new Map<string, Set<string>>();

  constructor(storage: Storage, journal: Journal, classes: Classes) {
    this.#storage = storage;
    this.#journal = journal;
    this.#classes = classes;
  }

  touched(classId: string): Set<string> {
    let names = this.#touched.get(classId);
    if (!names) {
      const rows = this.#storage.database.select().from(objects).where(eq(objects.classId, classId)).all();
      names = new Set(rows.map(({ name }) => name));
      this.#touched.set(classId, names);
    }
    return names;
  }

  /** Runs inside `Committer.write`. */
  noteTouch(classId: string, name: string): void {
    const names = this.touched(classId);
    if (names.has(name) || names.size >= LIMITS.objects) return;
    this.#storage.committer.onRollback(() => this.#touched.delete(classId));
    this.#storage.database.insert(objects).values({ classId, name }).run();
    names.add(name);
  }

  /** Runs inside `Committer.write`. */
  remove(classId: string, name: string): void {
    this.forgetTouch(classId, name);
    if (this.#placeOf(classId, name)) this.#journal.instruct(classId, { type: "unplace", object: name });
  }

  /** Runs inside `Committer.write`. */
  forgetTouch(classId: string, name: string): void {
    this.#storage.database
      .delete(objects)
      .where(and(eq(objects.classId, classId), eq(objects.name, name)))
      .run();
    this.#touched.delete(classId);
    this.#storage.committer.onRollback(() => this.#touched.delete(classId));
  }

  /** An object says where it is, so that learners can be sent to it. What a learner carries has no place. */
  announce({ key, learner }: Caller, { object, place }: Place): Promise<{ match: Match }> {
    return this.#storage.committer.write(() => {
      const reached = key.classId
        ? [this.#classes.get(key.classId)]
        : this.#classes.all().filter((record) => !record.simulated);
      for (const { id } of learner === undefined ? reached : []) {
        const known = this.#placeOf(id, object);
        const hasRoom = known !== undefined || this.#journal.classroom(id).places.length < LIMITS.objects;
        if (known?.place !== place && hasRoom) this.#journal.instruct(id, { type: "place", object, place });
      }
      return { match: matchOf(targetOf(this.#journal.classroom(key.classId ?? MAIN_CLASS), object)) };
    });
  }

  #placeOf(classId: string, object: string): Place | undefined {
    const folded = foldObjectName(object);
    return this.#journal.classroom(classId).places.find((known) => foldObjectName(known.object) === folded);
  }
}
