import { and, eq, sql } from "drizzle-orm";
import { Refusal } from "../../src/support/refusal.ts";
import type { Committer } from "../store/committer.ts";
import type { Database } from "../store/database.ts";
import { keys, learners } from "../store/schema.ts";
import type { Caller, WorldKey } from "./caller.ts";
import { callerOfLink } from "./links.ts";
import { digest, newSecret } from "./secrets.ts";

export const DEFAULT_KEY_NAME = "default";

export const LINKS_KEY_PREFIX = "links for ";

export function isForLinks({ name, classId }: WorldKey): boolean {
  return name === LINKS_KEY_PREFIX + classId;
}

export interface KeyStorage {
  readonly database: Database;
  readonly committer: Committer;
  readonly clock: () => number;
}

/** Scripts work this out too, so that they hold one setting. */
export function keyIdOf(secret: string): string {
  return fingerprintOf(secret).slice(0, 12);
}

function fingerprintOf(secret: string): string {
  return digest(`id ${secret}`).toString("hex");
}

/** The keys that objects and games hold. */
export class Keys {
  readonly #parts: KeyStorage;
  readonly #givenSecret: string | undefined;
  readonly #revocationListeners = new Set<() => void>();
  readonly #codeOf: ReturnType<typeof prepareCodeQuery>;
  #rows: (typeof keys.$inferSelect)[] = [];
  #byId = new Map<string, WorldKey>();
  #byFingerprint = new Map<string, Caller>();

  /** A secret given by the operator stands in for the stored default key, and is never written down. */
  constructor(parts: KeyStorage, givenSecret: string | undefined) {
    this.#parts = parts;
    this.#givenSecret = givenSecret;
    this.#codeOf = prepareCodeQuery(parts.database);
    if (givenSecret) {
      const row = { id: keyIdOf(givenSecret), name: DEFAULT_KEY_NAME, createdAt: parts.clock() };
      parts.database.insert(keys).values(row).onConflictDoNothing().run();
    }
    this.#reload();
  }

  usable(): WorldKey[] {
    return [...this.#byId.values()];
  }

  revoked(): Omit<typeof keys.$inferSelect, "secret">[] {
    return this.#rows.filter(({ revokedAt }) => revokedAt !== null).map(({ secret: _secret, ...row }) => row);
  }

  find(id: string): WorldKey | undefined {
    return this.#byId.get(id);
  }

  wasRevoked(id: string): boolean {
    return this.revoked().some((row) => row.id === id);
  }

  /** Who holds a world key or a learner's token. A look-up by digest leaks nothing of a secret through its timing. */
  callerOf(token: string): Caller | undefined {
    return this.#byFingerprint.get(fingerprintOf(token)) ?? callerOfLink(token, this);
  }

  codeOf({ classId }: WorldKey, learner: string): string | undefined {
    return this.#codeOf.get({ classId, learner })?.code ?? undefined;
  }

  /** False once their key or their personal code has gone. */
  admits({ key, learner, code }: Caller): boolean {
    return this.#byId.has(key.id) && (code === undefined || code === this.codeOf(key, learner!));
  }

  create(name: string, classId: string | null): Promise<WorldKey> {
    return this.#change(() => this.#insert(name, classId));
  }

  /** The key that a class's learner links derive from, made when first needed. Revoking it ends those links alone. */
  async forLinks(classId: string): Promise<WorldKey> {
    const find = (): WorldKey | undefined => this.usable().find((key) => isForLinks(key) && key.classId === classId);
    // A whole class may come to the door before the first of them has been answered.
    return find() ?? this.#change(() => find() ?? this.#insert(LINKS_KEY_PREFIX + classId, classId));
  }

  /** `alongside` runs in the same commit. */
  async revoke(idOrName: string, alongside?: (key: WorldKey) => void): Promise<void> {
    await this.#change(() => {
      const key = this.find(idOrName) ?? this.usable().find(({ name }) => name === idOrName);
      if (!key) throw new Refusal("not_found", `There is no key "${idOrName}" in use.`);
      this.#parts.database
        .update(keys)
        .set({ secret: null, revokedAt: this.#parts.clock() })
        .where(eq(keys.id, key.id))
        .run();
      alongside?.(key);
    });
    for (const listener of this.#revocationListeners) listener();
  }

  onRevocation(listener: () => void): void {
    this.#revocationListeners.add(listener);
  }

  #insert(name: string, classId: string | null): WorldKey {
    if (this.usable().some((other) => other.name === name))
      throw new Refusal("conflict", `There is a key named "${name}" already. Revoke it, or choose another name.`);
    const secret = newSecret();
    const key = { id: keyIdOf(secret), name, secret, classId };
    this.#parts.database
      .insert(keys)
      .values({ ...key, createdAt: this.#parts.clock() })
      .run();
    return key;
  }

  #change<Result>(write: () => Result): Promise<Result> {
    return this.#parts.committer.write(() => {
      this.#parts.committer.onRollback(() => this.#reload());
      const result = write();
      this.#reload();
      return result;
    });
  }

  #reload(): void {
    const given = this.#givenSecret;
    this.#rows = this.#parts.database.select().from(keys).orderBy(keys.createdAt).all();
    const usable = this.#rows.flatMap(({ id, name, secret: stored, classId, revokedAt }): WorldKey[] => {
      const isGiven = given !== undefined && id === keyIdOf(given);
      const isSetAside = given !== undefined && !isGiven && name === DEFAULT_KEY_NAME;
      const secret = isGiven ? given : stored;
      return secret === null || revokedAt !== null || isSetAside ? [] : [{ id, name, secret, classId }];
    });
    this.#byId = new Map(usable.map((key) => [key.id, key]));
    this.#byFingerprint = new Map(usable.map((key) => [fingerprintOf(key.secret), { key }]));
  }
}

function prepareCodeQuery(database: Database) {
  return database
    .select({ code: learners.code })
    .from(learners)
    .where(and(eq(learners.id, sql.placeholder("learner")), eq(learners.classId, sql.placeholder("classId"))))
    .prepare();
}
