import { PbfReader } from "pbf";

/** Protobuf's wire types. */
const [VARINT, DELIMITED] = [0, 2];

/** One level of a protobuf message. Anki's are in proto/anki of ankitects/anki, and only a few fields are needed. */
export class Protobuf {
  readonly #fields: (readonly [field: number, value: number | Uint8Array])[] = [];

  constructor(bytes: Uint8Array) {
    new PbfReader(bytes).readFields((field, fields, reader) => {
      if (reader.type === VARINT) fields.push([field, reader.readVarint()]);
      else if (reader.type === DELIMITED) fields.push([field, reader.readBytes()]);
    }, this.#fields);
  }

  number(field: number): number | undefined {
    return this.#valuesOf(field).find((value) => typeof value === "number");
  }

  bytes(field: number): Uint8Array[] {
    return this.#valuesOf(field).filter((value) => typeof value !== "number");
  }

  text(field: number): string {
    return new TextDecoder().decode(this.bytes(field)[0]);
  }

  #valuesOf(wanted: number): (number | Uint8Array)[] {
    return this.#fields.filter(([field]) => field === wanted).map(([, value]) => value);
  }
}
