import Sqlite from "better-sqlite3";
import { z } from "zod";
import { refuseTooMany } from "../../../src/course/source/draft.ts";
import { COURSE_LIMITS } from "../../../src/course/source/limits.ts";
import { addTo } from "../../../src/support/text.ts";
import { Protobuf } from "./protobuf.ts";

// Anki's database, in schema 11 (note types and decks as JSON) or 15 and later (as tables, with protobuf).

export interface NoteType {
  readonly name: string;
  readonly fields: readonly string[];
  /** One for each kind of card. */
  readonly templates: readonly { readonly front: string; readonly back: string }[];
}

export interface Note {
  /** Its place in the order of study, from 1. It stands for a line in what is reported. */
  readonly line: number;
  readonly type: NoteType;
  readonly fields: readonly string[];
  /** The names of its deck, outermost first. */
  readonly deck: readonly string[];
}

interface TypesAndDecks {
  readonly types: ReadonlyMap<string, NoteType>;
  readonly decks: ReadonlyMap<string, readonly string[]>;
}

const SEPARATOR = "\x1f";
/** The bytes of an SQLite header that ask for a write-ahead log, which a database in memory cannot have. */
const JOURNAL_MODE = { start: 18, end: 20, rollback: 1 };

const numbered = { ord: z.number().nullish() };
const modelsSchema = z.record(
  z.string(),
  z.object({
    name: z.string().default(""),
    flds: z.array(z.object({ name: z.string(), ...numbered })),
    tmpls: z.array(z.object({ qfmt: z.string().default(""), afmt: z.string().default(""), ...numbered })),
  }),
);
const decksSchema = z.record(z.string(), z.object({ name: z.string() }));

/** One for each note, however many cards it makes. The file is a stranger's, so it is opened only in memory. */
export function readNotes(file: Uint8Array): Note[] {
  file.fill(JOURNAL_MODE.rollback, JOURNAL_MODE.start, JOURNAL_MODE.end);
  const database = new Sqlite(Buffer.from(file.buffer, file.byteOffset, file.length));
  try {
    for (const setting of ["trusted_schema = OFF", "cell_size_check = ON", "temp_store = MEMORY"])
      database.pragma(setting);
    replaceCollation(database);
    const tables = plainTables(database);
    const isTabled = tables.has("notetypes");
    const missing = ["notes", "cards", ...(isTabled ? ["fields", "templates", "decks"] : ["col"])].find(
      (name) => !tables.has(name),
    );
    if (missing) throw new Error(`it has no table of ${missing}`);
    return notesIn(database, isTabled ? fromTables(database) : fromJson(database));
  } finally {
    database.close();
  }
}

/** Anki sorts names by a collation of its own, without which SQLite refuses their tables. No query here sorts by name. */
function replaceCollation(database: Sqlite.Database): void {
  database.unsafeMode(true);
  database.exec(`
    PRAGMA writable_schema = ON;
    UPDATE sqlite_schema SET sql = replace(sql, 'unicase', 'nocase');
    PRAGMA writable_schema = RESET;
    PRAGMA query_only = ON`);
  database.unsafeMode(false);
}

/** A view or a computed column would run its author's SQL. */
function plainTables(database: Sqlite.Database): Set<string> {
  const tables = database
    .prepare<[], { name: string; sql: string }>(
      "SELECT name, sql FROM sqlite_schema WHERE type = 'table' AND rootpage > 0",
    )
    .all();
  const isPlain = (sql: string): boolean => /^CREATE TABLE\b/i.test(sql) && !/\bAS\s*\(/i.test(sql);
  return new Set(tables.filter(({ sql }) => isPlain(sql)).map(({ name }) => name));
}

function rowsOf<Row>(database: Sqlite.Database, query: string): Row[] {
  return database.prepare<[], Row>(query).all();
}

function notesIn(database: Sqlite.Database, { types, decks }: TypesAndDecks): Note[] {
  refuseTooMany(Number(database.prepare("SELECT count(*) FROM notes").pluck().get()));
  // A card that is out in a filtered deck has its home in odid. New cards are studied in the order of `due`.
  const rows = rowsOf<{ type: string; fields: string | null; deck: string | null }>(
    database,
    `SELECT CAST(mid AS TEXT) AS type, CAST(flds AS TEXT) AS fields, CAST(deck AS TEXT) AS deck
     FROM notes LEFT JOIN (
       SELECT nid, min(ord), iif(odid, odid, did) AS deck, iif(type = 0, iif(odid, odue, due), 0) AS place FROM cards GROUP BY nid
     ) ON nid = notes.id
     ORDER BY place, notes.id`,
  );
  const unknown: NoteType = { name: "unknown", fields: ["Front", "Back"], templates: [] };
  return rows.map(({ type, fields, deck }, index) => ({
    line: index + 1,
    type: types.get(type) ?? unknown,
    fields: (fields ?? "").split(SEPARATOR, COURSE_LIMITS.columns),
    deck: decks.get(deck ?? "") ?? [],
  }));
}

function fromJson(database: Sqlite.Database): TypesAndDecks {
  const [row] = rowsOf<{ models: string; decks: string }>(database, "SELECT models, decks FROM col LIMIT 1");
  const types = Object.entries(modelsSchema.parse(JSON.parse(row?.models ?? "{}"))).map(
    ([id, { name, flds, tmpls }]): [string, NoteType] => [
      id,
      {
        name,
        fields: inOrder(flds).map((field) => field.name),
        templates: inOrder(tmpls).map(({ qfmt, afmt }) => ({ front: qfmt, back: afmt })),
      },
    ],
  );
  const decks = Object.entries(decksSchema.parse(JSON.parse(row?.decks ?? "{}")));
  return { types: new Map(types), decks: new Map(decks.map(([id, { name }]) => [id, name.split("::")])) };
}

function fromTables(database: Sqlite.Database): TypesAndDecks {
  const partsIn = <Part>(table: string, column: string): Map<string, Part[]> => {
    const parts = new Map<string, Part[]>();
    const query = `SELECT CAST(ntid AS TEXT) AS id, ${column} AS part FROM ${table} ORDER BY ntid, ord`;
    for (const { id, part } of rowsOf<{ id: string; part: Part }>(database, query)) addTo(parts, id, part);
    return parts;
  };
  const namesIn = (table: string): { id: string; name: string }[] =>
    rowsOf(database, `SELECT CAST(id AS TEXT) AS id, name FROM ${table} NOT INDEXED`);
  const [fields, templates] = [partsIn<string>("fields", "name"), partsIn<Uint8Array>("templates", "config")];
  const types = namesIn("notetypes").map(({ id, name }): [string, NoteType] => [
    id,
    {
      name,
      fields: fields.get(id) ?? [],
      templates: (templates.get(id) ?? []).map((bytes) => {
        const config = new Protobuf(bytes);
        return { front: config.text(1), back: config.text(2) };
      }),
    },
  ]);
  return { types: new Map(types), decks: new Map(namesIn("decks").map(({ id, name }) => [id, name.split(SEPARATOR)])) };
}

function inOrder<Part extends { ord?: number | null }>(parts: readonly Part[]): Part[] {
  return parts.toSorted((one, other) => (one.ord ?? 0) - (other.ord ?? 0));
}
