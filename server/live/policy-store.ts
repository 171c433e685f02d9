import { and, desc, eq, getTableColumns, lt } from "drizzle-orm";
import { policyNamed } from "../../src/policy/built-in.ts";
import type { PolicyVersion } from "../../src/policy/stored.ts";
import { problemWith, startingPolicy } from "../../src/policy/stored.ts";
import { valueAt } from "../../src/support/maps.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { policies } from "../store/schema.ts";
import type { Journal } from "./journal.ts";
import type { Storage } from "./storage.ts";

export type PolicyRecord = typeof policies.$inferSelect;
type NewPolicy = Pick<typeof policies.$inferInsert, "policy" | "source" | "reason" | "evidence" | "promotedAt">;

/** Every version of every class's policy. Methods that change it run inside `Committer.write`. */
export class PolicyStore {
  readonly #storage: Storage;
  readonly #journal: Journal;
  readonly #problems = new Map<number, string | null>();

  constructor(storage: Storage, journal: Journal) {
    this.#storage = storage;
    this.#journal = journal;
  }

  /** Latest first, without their parameters. */
  list(classId: string, before: number | undefined, limit: number): Omit<PolicyRecord, "policy">[] {
    const { policy: _parameters, ...columns } = getTableColumns(policies);
    return this.#storage.database
      .select(columns)
      .from(policies)
      .where(and(eq(policies.classId, classId), before === undefined ? undefined : lt(policies.version, before)))
      .orderBy(desc(policies.version))
      .limit(limit)
      .all();
  }

  get(version: number): PolicyRecord {
    const stored = this.#storage.database.select().from(policies).where(eq(policies.version, version)).get();
    if (!stored) throw new Refusal("not_found", `There is no policy version ${version}.`);
    return stored;
  }

  /** Why this release cannot serve a version, or null. Reading a large one takes a moment, so the answer is kept. */
  problemWith(version: number): string | null {
    return valueAt(
      this.#problems,
      version,
      () => problemWith(this.get(version).policy, this.#journal.code.policies) ?? null,
    );
  }

  /** A version of this class that can serve. */
  usable(version: number, classId: string = this.get(version).classId): PolicyVersion {
    const { policy, classId: owner } = this.get(version);
    if (owner !== classId) throw new Refusal("conflict", `Version ${version} belongs to class "${owner}".`);
    const problem = problemWith(policy, this.#journal.code.policies);
    if (problem) throw new Refusal("conflict", `Version ${version} cannot serve: ${problem}.`);
    return { version, policy };
  }

  add(classId: string, values: NewPolicy): PolicyVersion {
    const { policy } = values;
    const row = { ...values, classId, name: policy.name, createdAt: this.#storage.clock() };
    const { version } = this.#storage.database
      .insert(policies)
      .values(row)
      .returning({ version: policies.version })
      .get();
    return { version, policy };
  }

  addStarting(classId: string, name: string, promotedAt?: number): PolicyVersion {
    const policy = startingPolicy(policyNamed(this.#journal.code.policies, name).name);
    return this.add(classId, { policy, source: "start", reason: "As it starts, before any fit.", promotedAt });
  }

  promote(version: number): void {
    const { classId } = this.get(version);
    const replaced = this.#journal.classroom(classId).live.version;
    if (replaced === version) return;
    const { policy } = this.usable(version);
    const changes = { promotedAt: this.#storage.clock(), replaced };
    this.#storage.database.update(policies).set(changes).where(eq(policies.version, version)).run();
    this.#journal.instruct(classId, { type: "promote", version, policy });
  }

  /** Returns to the version that the serving one replaced. Done again, it goes further back. */
  rollBack(classId: string, from: number | undefined): void {
    const { live, replaced } = this.#journal.classroom(classId);
    if ((from ?? live.version) !== live.version)
      throw new Refusal("conflict", `Version ${live.version} is serving by now, so nothing was rolled back.`);
    if (replaced.length === 0)
      throw new Refusal("conflict", `Version ${live.version} is the first that served; there is none to return to.`);
    this.#journal.instruct(classId, { type: "roll-back", ...this.usable(replaced.at(-1)!) });
  }
}
