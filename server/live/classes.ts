import { randomInt } from "node:crypto";
import { eq } from "drizzle-orm";
import type { Course } from "../../src/course/model.ts";
import { policyNamed } from "../../src/policy/built-in.ts";
import { DEFAULT_POLICY } from "../../src/policy/default/policy.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { newSecret } from "../access/secrets.ts";
import { addCourseRecord, type CourseOrigin } from "../log/course-versions.ts";
import { classes } from "../store/schema.ts";
import type { Journal } from "./journal.ts";
import type { PolicyStore } from "./policy-store.ts";
import type { Storage } from "./storage.ts";

/** Where learners go when neither their key nor a join code says otherwise. */
export const MAIN_CLASS = "main";

export type ClassRecord = typeof classes.$inferSelect;
export type NewClass = Omit<typeof classes.$inferInsert, "pinned" | "invitation" | "deleted">;

export interface ClassOpening {
  readonly course: Course;
  readonly origin: CourseOrigin;
  readonly seed?: number;
  readonly policy?: string;
}

/** What the server knows of each class besides its tutor. Methods that change it run inside `Committer.write`. */
export class Classes {
  readonly #storage: Storage;
  readonly #journal: Journal;
  readonly #policies: PolicyStore;
  #records = new Map<string, ClassRecord>();

  constructor(storage: Storage, journal: Journal, policies: PolicyStore) {
    this.#storage = storage;
    this.#journal = journal;
    this.#policies = policies;
    this.#reload();
  }

  all(): ClassRecord[] {
    return [...this.#records.values()];
  }

  has(id: string): boolean {
    return this.#records.has(id);
  }

  /** The log goes on naming a deleted class. */
  isTaken(id: string): boolean {
    return this.#journal.school.classrooms.has(id);
  }

  get(id: string): ClassRecord {
    const record = this.#records.get(id);
    if (!record)
      throw new Refusal(
        "not_found",
        `There is no class "${id}". The classes are: ${[...this.#records.keys()].join(", ")}.`,
      );
    return record;
  }

  withCode(code: string): ClassRecord | undefined {
    return this.all().find(({ joinCode }) => joinCode?.toLowerCase() === code.trim().toLowerCase());
  }

  open(
    record: NewClass,
    { course, origin, seed = randomInt(2 ** 31), policy = DEFAULT_POLICY.name }: ClassOpening,
  ): void {
    if (this.has(record.id)) throw new Refusal("conflict", `There is a class "${record.id}" already.`);
    if (this.isTaken(record.id))
      throw new Refusal("conflict", `A deleted class had the id "${record.id}". Choose another.`);
    this.#requireFreeCode(record.id, record.joinCode);
    const { release, policies } = this.#journal.code;
    policyNamed(policies, policy);
    this.#change(() =>
      this.#storage.database
        .insert(classes)
        .values({ ...record, invitation: newSecret() })
        .run(),
    );
    const first = this.#policies.addStarting(record.id, policy, this.#storage.clock());
    const opened = this.#journal.instruct(record.id, { type: "open-class", seed, course, release, ...first });
    const stamp = { classId: record.id, seq: this.#journal.lastSeq, time: this.#storage.clock() };
    addCourseRecord(this.#storage.database, stamp, opened.course, origin);
  }

  update(id: string, changes: Partial<Omit<ClassRecord, "id">>): void {
    this.#requireFreeCode(this.get(id).id, changes.joinCode);
    if (Object.values(changes).every((value) => value === undefined)) return;
    this.#change(() => this.#storage.database.update(classes).set(changes).where(eq(classes.id, id)).run());
  }

  #requireFreeCode(id: string, code: string | null | undefined): void {
    const holder = code ? this.withCode(code) : undefined;
    if (holder && holder.id !== id)
      throw new Refusal("conflict", `The class "${holder.name}" has that join code already.`);
  }

  #change(write: () => void): void {
    this.#storage.committer.onRollback(() => this.#reload());
    write();
    this.#reload();
  }

  #reload(): void {
    const records = this.#storage.database.select().from(classes).where(eq(classes.deleted, false)).all();
    this.#records = new Map(records.map((record) => [record.id, record]));
  }
}
