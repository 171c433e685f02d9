import { crc32 } from "node:zlib";
import { and, eq, sql } from "drizzle-orm";
import type { Database } from "../store/database.ts";
import { texts } from "../store/schema.ts";

/** Texts kept in memory in each direction: every wording of a few thousand items. */
const REMEMBERED = 100_000;

/** The dictionary of the log. A wording is stored once, however many learners were shown it. */
export class Texts {
  readonly #queries: ReturnType<typeof prepareQueries>;
  readonly #onAdded: () => void;
  readonly #ids = new Map<string, number>();
  readonly #byId = new Map<number, string>();

  constructor(database: Database, onAdded: () => void) {
    this.#queries = prepareQueries(database);
    this.#onAdded = onAdded;
  }

  /** Adds the text if it is new, so it runs inside a transaction. */
  idOf(text: string): number {
    let id = this.#ids.get(text);
    if (id !== undefined) return id;
    const json = JSON.stringify(text);
    const row = { json, hash: crc32(json) | 0 };
    id = this.#queries.find.get(row)?.id;
    if (id === undefined) {
      this.#onAdded();
      id = Number(this.#queries.add.run(row).lastInsertRowid);
    }
    if (this.#ids.size >= REMEMBERED) this.#ids.clear();
    this.#ids.set(text, id);
    return id;
  }

  /** Whether `idOf` knows it without asking the database. */
  knownId(text: string): number | undefined {
    return this.#ids.get(text);
  }

  textOf(id: number): string {
    let text = this.#byId.get(id);
    if (text !== undefined) return text;
    const row = this.#queries.byId.get({ id });
    if (!row) throw new SyntaxError(`the log names text ${id}, which is missing`);
    text = JSON.parse(row.json) as string;
    if (this.#byId.size >= REMEMBERED) this.#byId.clear();
    this.#byId.set(id, text);
    return text;
  }

  clear(): void {
    this.#ids.clear();
    this.#byId.clear();
  }
}

function prepareQueries(database: Database) {
  const [hash, json] = [sql.placeholder("hash"), sql.placeholder("json")];
  return {
    find: database
      .select({ id: texts.id })
      .from(texts)
      .where(and(eq(texts.hash, hash), eq(texts.json, json)))
      .prepare(),
    byId: database
      .select({ json: texts.json })
      .from(texts)
      .where(eq(texts.id, sql.placeholder("id")))
      .prepare(),
    add: database.insert(texts).values({ hash, json }).prepare(),
  };
}
