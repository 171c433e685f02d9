import { createHash } from "node:crypto";
import Sqlite from "better-sqlite3";
import { strToU8, zipSync } from "fflate";
import { PbfWriter } from "pbf";

export const BASIC = { name: "Basic", fields: ["Front", "Back"], cards: [["{{Front}}", "{{FrontSide}}<hr>{{Back}}"]] };
export const REVERSED = { ...BASIC, name: "Reversed", cards: [...BASIC.cards, ["{{Back}}", "{{Front}}"]] };
export const CLOZE = {
  name: "Cloze",
  fields: ["Text", "Back Extra"],
  cards: [["{{cloze:Text}}", "{{cloze:Text}}<br>{{Back Extra}}"]],
};

/** A note type whose one card shows the `front` fields, then the rest. */
export function noteType(fields, front = fields.slice(0, 1)) {
  const shown = (names) => names.map((name) => `{{${name}}}`).join("<br>");
  return { name: fields.join("+"), fields, cards: [[shown(front), shown(fields)]] };
}

/** A zstd frame of blocks that are stored, or that repeat one byte: `[byte, count]`. */
export function zstd(...parts) {
  const most = 2 ** 17;
  const blocks = parts.flatMap((part) => {
    const [isRun, size] = Array.isArray(part) ? [true, part[1]] : [false, part.length];
    return Array.from({ length: Math.max(1, Math.ceil(size / most)) }, (_, block) => ({
      head: (Math.min(most, size - block * most) << 3) | (isRun ? 2 : 0),
      body: isRun ? Buffer.of(part[0]) : part.subarray(block * most, (block + 1) * most),
    }));
  });
  const framed = blocks.flatMap(({ head, body }, index) => {
    const header = Buffer.alloc(3);
    header.writeUIntLE(head | Number(index === blocks.length - 1), 0, 3);
    return [header, body];
  });
  return Buffer.concat([Buffer.from("28b52ffd0038", "hex"), ...framed]);
}

export function protobuf(...fields) {
  const writer = new PbfWriter();
  for (const [field, value] of fields) {
    if (typeof value === "number") writer.writeVarintField(field, value);
    else writer.writeBytesField(field, Buffer.from(value));
  }
  return Buffer.from(writer.finish());
}

/** Anki's database. A note is `[type, fields, deck?]`, and `tamper` is SQL to run last. */
export function collection(notes, { isTabled = false, tamper = "" } = {}) {
  const database = new Sqlite(":memory:");
  const add = (table, ...row) => database.prepare(`INSERT INTO ${table} VALUES (${row.map(() => "?")})`).run(row);
  const types = [...new Set(notes.map(([type]) => type))];
  const deckOf = ([, , deck = "Default"]) => deck;
  const decks = [...new Set(notes.map(deckOf))];
  database.exec(`
    CREATE TABLE col (models text, decks text);
    CREATE TABLE notes (id integer PRIMARY KEY, mid integer, flds text);
    CREATE TABLE cards (nid integer, did integer, ord integer, type integer, due integer, odue integer, odid integer)`);
  for (const [id, note] of notes.entries()) {
    add("notes", id, types.indexOf(note[0]), note[1].join("\x1f"));
    for (const ord of note[0].cards.keys()) add("cards", id, decks.indexOf(deckOf(note)), ord, 0, id, 0, 0);
  }
  if (isTabled) {
    database.exec(`
      CREATE TABLE notetypes (id integer PRIMARY KEY, name text COLLATE nocase);
      CREATE TABLE decks (id integer PRIMARY KEY, name text COLLATE nocase);
      CREATE TABLE fields (ntid integer, ord integer, name text COLLATE nocase, PRIMARY KEY (ntid, ord)) without rowid;
      CREATE UNIQUE INDEX idx_fields_name_ntid ON fields (name, ntid);
      CREATE TABLE templates (ntid integer, ord integer, config blob, PRIMARY KEY (ntid, ord)) without rowid`);
    for (const [id, name] of decks.entries()) add("decks", id, name.replaceAll("::", "\x1f"));
    for (const [id, { name, fields, cards }] of types.entries()) {
      add("notetypes", id, name);
      for (const [ord, field] of fields.entries()) add("fields", id, ord, field);
      for (const [ord, [front, back]] of cards.entries()) add("templates", id, ord, protobuf([1, front], [2, back]));
    }
  } else {
    const models = types.map(({ name, fields, cards }) => ({
      name,
      flds: fields.map((field, ord) => ({ name: field, ord })),
      tmpls: cards.map(([qfmt, afmt], ord) => ({ qfmt, afmt, ord })),
    }));
    add("col", JSON.stringify({ ...models }), JSON.stringify({ ...decks.map((name) => ({ name })) }));
  }
  database.exec(tamper);
  database
    .unsafeMode()
    .exec("PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = replace(sql, 'nocase', 'unicase')");
  // Anki leaves the file marked for a write-ahead log.
  return database.serialize().fill(2, 18, 20);
}

/** An .apkg in one of the three formats. `entries` replace what the archive would hold. */
export function deck(notes, { format = "anki21b", media = {}, entries = {}, tamper = "" } = {}) {
  const isLatest = format === "anki21b";
  const pack = (bytes) => (isLatest ? zstd(bytes) : bytes);
  const sha1 = (bytes) => createHash("sha1").update(bytes).digest();
  const list = isLatest
    ? protobuf(
        ...Object.entries(media).map(([name, bytes]) => [1, protobuf([1, name], [2, bytes.length], [3, sha1(bytes)])]),
      )
    : strToU8(JSON.stringify({ ...Object.keys(media) }));
  const all = {
    ...(isLatest && { meta: protobuf([1, 3]) }),
    "collection.anki2": collection([[BASIC, ["Please update to the latest Anki version.", "x"]]]),
    [`collection.${format}`]: pack(collection(notes, { isTabled: isLatest, tamper })),
    media: pack(list),
  };
  const numbered = Object.values(media).map((bytes, index) => [index, pack(bytes)]);
  const files = Object.entries({ ...all, ...Object.fromEntries(numbered), ...entries }).filter(([, bytes]) => bytes);
  return Buffer.from(zipSync(Object.fromEntries(files), { level: isLatest ? 0 : 1 }));
}
