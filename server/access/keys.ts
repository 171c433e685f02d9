import { eq } from "drizzle-orm";
import { Refusal } from "../../src/support/refusal.ts";
import type { Committer } from "../store/committer.ts";
import type { Database } from "../store/database.ts";
import { keys } from "../store/schema.ts";
import type { Caller, WorldKey } from "./caller.ts";
import { callerOfLink } from "./links.ts";
import { digest, newSecret } from "./secrets.ts";

export const DEFAULT_KEY_NAME = "default";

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
  #rows: (typeof keys.$inferSelect)[] = [];
  #byId = new Map<string, WorldKey>();
  #byFingerprint = new Map<string, Caller>();

  /** A secret given by the operator stands in for the stored default key, and is never written down. */
  constructor(parts: KeyStorage, givenSecret: string | undefined) {
    this.#parts = parts;
    this.#givenSecret = givenSecret;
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
    return this.#byFingerprint.get(fingerprintOf(token)) ?? callerOfLink(token, (id) => this.find(id));
  }

  create(name: string, classId: string | null): Promise<WorldKey> {
    const secret = newSecret();
    const key = { id: keyIdOf(secret), name, secret, classId };
    return this.#change(() => {
      if (this.usable().some((other) => other.name === name)) {
        throw new Refusal("conflict", `There is a key named "${name}" already. Revoke it, or choose another name.`);
      }
      this.#parts.database
        .insert(keys)
        .values({ ...key, createdAt: this.#parts.clock() })
        .run();
      return key;
    });
  }

  /** The key that a class's learner links derive from, made when first needed. Revoking it ends those links alone. */
  async forLinks(classId: string): Promise<WorldKey> {
    const name = `links for ${classId}`;
    const find = (): WorldKey | undefined => this.usable().find((key) => key.name === name && key.classId === classId);
    return find() ?? this.create(name, classId).catch((error) => find() ?? Promise.reject(error));
  }

  async revoke(idOrName: string): Promise<void> {
    await this.#change(() => {
      const key = this.find(idOrName) ?? this.usable().find(({ name }) => name === idOrName);
      if (!key) throw new Refusal("not_found", `There is no key "${idOrName}" in use.`);
      this.#parts.database
        .update(keys)
        .set({ secret: null, revokedAt: this.#parts.clock() })
        .where(eq(keys.id, key.id))
        .run();
    });
    for (const listener of this.#revocationListeners) listener();
  }

  onRevocation(listener: () => void): void {
    this.#revocationListeners.add(listener);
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
