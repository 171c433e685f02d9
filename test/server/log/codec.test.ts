import Sqlite from "better-sqlite3";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Decoder, Encoder } from "../../../server/log/codec.ts";
import { Texts } from "../../../server/log/texts.ts";
import { migrated } from "../../../server/store/database.ts";

function newCodec() {
  const database = migrated(new Sqlite(":memory:"));
  const open = () => new Texts(database, () => undefined);
  return { database, encoder: new Encoder(open()), decoder: new Decoder(open()) };
}

const awkward = fc.constantFrom(
  "1-2",
  "0ea5f374-6cdd-411b-b603-771cd71c076c",
  "0EA5F374-6CDD-411B-B603-771CD71C076C",
  1 / 3,
  "01-2",
  "0-0",
  "999999999999-1",
  "1-99999999999999",
  0.001,
  -0.5,
  -1,
  2 ** 48,
  2 ** 53,
  1e-9,
  1e300,
  { type: 1 },
  { id: "a", type: "b" },
  "\0\n😀",
);

test("any JSON value reads back the same to the byte, shared or not, through another process's dictionary", () => {
  const { encoder, decoder } = newCodec();
  const value = fc
    .oneof(fc.jsonValue(), fc.array(awkward), fc.dictionary(fc.constantFrom("type", "a"), awkward))
    .filter((each) => !JSON.stringify(each).includes("__proto__"));
  const property = fc.property(fc.array(fc.tuple(value, fc.boolean()), { maxLength: 4 }), (values) => {
    for (const [each, isShared] of values) encoder.add(each, isShared);
    decoder.open(encoder.take());
    for (const [each] of values) expect(JSON.stringify(decoder.next())).toBe(JSON.stringify(each));
    expect(decoder.hasMore).toBe(false);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("text that is not shared never reaches the dictionary, and a shared one is stored once", () => {
  const { database, encoder } = newCodec();
  encoder.add(["zq typed", "Right!"], false).add(["Right!", "Right!"], true).take();
  new Encoder(new Texts(database, () => undefined)).add("Right!", true);
  expect(database.$client.prepare("SELECT json FROM texts").pluck().all()).toEqual(['"Right!"']);
});

test("a row that is cut short is an error, never a shorter value", () => {
  const { encoder, decoder } = newCodec();
  const bytes = encoder.add({ text: "une lampe", chance: 1 / 3, slots: [1, 2000] }, false).take();
  for (let length = 0; length < bytes.length; length++)
    expect(() => decoder.open(bytes.subarray(0, length)).next()).toThrow(SyntaxError);
});
