import { and, desc, eq, getTableColumns, lt } from "drizzle-orm";
import type { Policy } from "../../src/policy/policy.ts";
import { Refusal } from "../../src/support/refusal.ts";
import type { PolicyVersion } from "../../src/tutor/state.ts";
import { policies } from "../store/schema.ts";
import type { Journal, JournalParts } from "./journal.ts";

export type StoredPolicy = typeof policies.$inferSelect;
type NewPolicy = Pick<typeof policies.$inferInsert, "policy" | "source" | "reason" | "evidence" | "promotedAt">;

/** Every version of every class's policy. Methods that change it run inside `Committer.write`. */
export class PolicyStore {
  readonly #parts: JournalParts;
  readonly #journal: Journal;

  constructor(parts: JournalParts, journal: Journal) {
    this.#parts = parts;
    this.#journal = journal;
  }

  /** Latest first, without their parameters. */
  list(classId: string, before: number | undefined, limit: number): Omit<StoredPolicy, "policy">[] {
    const { policy: _parameters, ...columns } = getTableColumns(policies);
    return this.#parts.database
      .select(columns)
      .from(policies)
      .where(and(eq(policies.classId, classId), before === undefined ? undefined : lt(policies.version, before)))
      .orderBy(desc(policies.version))
      .limit(limit)
      .all();
  }

  get(version: number): StoredPolicy {
    const stored = this.#parts.database.select().from(policies).where(eq(policies.version, version)).get();
    if (!stored) throw new Refusal("not_found", `There is no policy version ${version}.`);
    return stored;
  }

  add(classId: string, values: NewPolicy): PolicyVersion {
    const { policy } = values;
    const row = { ...values, classId, name: policy.name, createdAt: this.#parts.clock() };
    const { version } = this.#parts.database
      .insert(policies)
      .values(row)
      .returning({ version: policies.version })
      .get();
    return { version, policy };
  }

  addStarting(classId: string, policy: Policy, promotedAt?: number): PolicyVersion {
    return this.add(classId, { policy, source: "start", reason: "The starting rule, before any fit.", promotedAt });
  }

  promote(version: number): void {
    const { classId, policy } = this.get(version);
    const replaced = this.#journal.classroom(classId).live.version;
    if (replaced === version) return;
    const changes = { promotedAt: this.#parts.clock(), replaced };
    this.#parts.database.update(policies).set(changes).where(eq(policies.version, version)).run();
    this.#journal.instruct(classId, { type: "promote", version, policy });
  }

  /** Returns to the version that the serving one replaced. Done again, it goes further back. */
  rollBack(classId: string): void {
    const { version, replaced } = this.get(this.#journal.classroom(classId).live.version);
    if (replaced === null)
      throw new Refusal("conflict", `Version ${version} is the first that served; there is none to return to.`);
    this.#journal.instruct(classId, { type: "promote", version: replaced, policy: this.get(replaced).policy });
  }
}
