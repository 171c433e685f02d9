import { createHash } from "node:crypto";
import { type UnzipFileInfo, unzipSync } from "fflate";
import { Decompress, decompress } from "fzstd";
import { z } from "zod";
import { refuse, type Unpacked } from "../../../src/course/source/draft.ts";
import { COURSE_LIMITS } from "../../../src/course/source/limits.ts";
import { percentDecoded } from "../media.ts";
import { Protobuf } from "./protobuf.ts";

// The zip archive of a deck (.apkg) or a collection (.colpkg): see rslib/src/import_export/package in ankitects/anki.

/** Newest first. Beside a newer one, collection.anki2 holds only a note that asks for Anki to be updated. */
const COLLECTIONS = ["collection.anki21b", "collection.anki21", "collection.anki2"] as const;
/** In this version the collection, the list of media and each of its files are compressed with zstd. */
const LATEST_VERSION = 3;
const LIST_BYTES = 50 * 2 ** 20;
/** Unzipped at a time, so that a large deck is not in memory three times over. */
const BATCH_BYTES = 32 * 2 ** 20;

interface Listed {
  /** Its name in the archive, which is a number. */
  readonly entry: string;
  readonly size?: number;
  readonly sha1?: Uint8Array;
}

class TooLarge extends Error {}

export class AnkiPackage {
  readonly #zip: Uint8Array;
  readonly #sizes = new Map<string, number>();
  readonly #collection: string;
  readonly #isLatest: boolean;

  constructor(zip: Uint8Array) {
    this.#zip = zip;
    unzipSync(zip, {
      filter: ({ name, size, originalSize }: UnzipFileInfo): boolean => {
        // An archive can hold one name many times, and all would be unzipped.
        this.#sizes.set(name, (this.#sizes.get(name) ?? 0) + Math.max(size, originalSize));
        return false;
      },
    });
    const meta = this.#entry("meta", LIST_BYTES);
    const version = (meta && new Protobuf(meta).number(1)) ?? 0;
    if (version > LATEST_VERSION)
      refuse(1, 'This deck is from a newer Anki. Export it again with "Support older Anki versions" ticked.');
    this.#collection = COLLECTIONS.find((name) => this.#sizes.has(name)) ?? "";
    this.#isLatest = this.#collection === COLLECTIONS[0];
    if (version === LATEST_VERSION && !this.#isLatest) throw new Error("its notes are missing");
  }

  /** The SQLite file that holds the notes. */
  collection(): Uint8Array {
    const { collectionBytes } = COURSE_LIMITS;
    try {
      const packed = this.#entry(this.#collection, collectionBytes) ?? new Uint8Array();
      return this.#isLatest ? unzstd(packed, collectionBytes) : packed;
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
      return refuse(
        1,
        `The deck's notes unpack to more than ${collectionBytes / 2 ** 20} MB. Export a smaller deck, without its scheduling information.`,
      );
    }
  }

  /** Only the files that are named, since decks also carry fonts and scripts. */
  media(names: Iterable<string>): Map<string, Unpacked> {
    const list = this.#mediaList();
    const unpacked = new Map<string, Unpacked>();
    let [batch, batchBytes, room] = [new Map<string, Listed>(), 0, COURSE_LIMITS.mediaBytes as number];
    const unpackBatch = (): void => {
      const entries = new Set([...batch.values()].map(({ entry }) => entry));
      const files = unzipSync(this.#zip, { filter: ({ name }: UnzipFileInfo) => entries.has(name) });
      for (const [name, listed] of batch) {
        const file = room > 0 ? this.#unpackFile(files[listed.entry], listed) : "too much";
        if (typeof file !== "string") room -= file.length;
        unpacked.set(name, file);
      }
      [batch, batchBytes] = [new Map(), 0];
    };
    for (const name of names) {
      const listed = list.get(name.normalize("NFC"));
      const size = listed && this.#sizes.get(listed.entry);
      if (!listed || size === undefined) unpacked.set(name, "not packed");
      else if (size > COURSE_LIMITS.mediaFileBytes) unpacked.set(name, "too large");
      else if (room <= 0) unpacked.set(name, "too much");
      else {
        batch.set(name, listed);
        batchBytes += size;
        if (batchBytes >= BATCH_BYTES) unpackBatch();
      }
    }
    unpackBatch();
    return unpacked;
  }

  #unpackFile(packed: Uint8Array | undefined, { size, sha1 }: Listed): Unpacked {
    if (!packed || !this.#isLatest) return packed ?? "not packed";
    const isListed = (bytes: Uint8Array): boolean => !sha1 || createHash("sha1").update(bytes).digest().equals(sha1);
    try {
      // With room of the right size the decoder needs no window, which would cost 2 MB for each small file.
      const isSized = size && sha1 && size <= COURSE_LIMITS.mediaFileBytes;
      const bytes = isSized ? decompress(packed, new Uint8Array(size)) : unzstd(packed, COURSE_LIMITS.mediaFileBytes);
      return isListed(bytes) ? bytes : "damaged";
    } catch (error) {
      return error instanceof TooLarge ? "too large" : "damaged";
    }
  }

  /** By the names that notes use. A field's %20 is read as a space, though a file may really be called so. */
  #mediaList(): Map<string, Listed> {
    const packed = this.#entry("media", LIST_BYTES);
    const list = !packed?.length ? [] : this.#isLatest ? latestList(unzstd(packed, LIST_BYTES)) : legacyList(packed);
    const decoded = list.map(([name, listed]) => [percentDecoded(name), listed] as const);
    return new Map([...decoded, ...list].map(([name, listed]) => [name.normalize("NFC"), listed]));
  }

  #entry(wanted: string, limit: number): Uint8Array | undefined {
    if ((this.#sizes.get(wanted) ?? 0) > limit) throw new TooLarge(`its "${wanted}" is too large`);
    return unzipSync(this.#zip, { filter: ({ name }: UnzipFileInfo) => name === wanted })[wanted];
  }
}

/** `MediaEntries`: each has a name, a size and a checksum, and is in the archive under its position. */
function latestList(bytes: Uint8Array): [string, Listed][] {
  return new Protobuf(bytes).bytes(1).map((each, position) => {
    const entry = new Protobuf(each);
    return [
      entry.text(1),
      { entry: String(entry.number(255) ?? position), size: entry.number(2), sha1: entry.bytes(3)[0] },
    ];
  });
}

function legacyList(bytes: Uint8Array): [string, Listed][] {
  const names: unknown = JSON.parse(new TextDecoder().decode(bytes));
  return Object.entries(names ?? {}).map(([entry, name]) => [z.string().parse(name), { entry }]);
}

/** Stops at the limit, whatever size the data claims. */
function unzstd(packed: Uint8Array, limit: number): Uint8Array {
  const blocks: Uint8Array[] = [];
  let size = 0;
  new Decompress((block: Uint8Array) => {
    size += block.length;
    if (size > limit) throw new TooLarge("a part of it is too large");
    blocks.push(block);
  }).push(packed, true);
  return Buffer.concat(blocks);
}
