import { and, eq } from "drizzle-orm";
import type { MediaFiles } from "../support/media-types.ts";
import type { Committer } from "./committer.ts";
import { type Database, openForReading } from "./database.ts";
import { mediaFiles, mediaPieces } from "./schema.ts";

// Pictures and sounds, each kept once under its hash. None is removed, since any version of a course can come back.

/** About what one commit writes, or one turn of the event loop reads. It is part of the stored format. */
const PIECE_BYTES = 256 * 1024;
/** A row costs time however small it is. */
const PIECES_PER_COMMIT = 32;

interface MediaPiece {
  readonly id: string;
  readonly number: number;
  readonly bytes: Uint8Array;
  /** Of the whole file. */
  readonly size: number;
}

/** In many small commits, so that lessons go on between them. It comes before the course that names the files is set. */
export async function storeMedia(
  { database, committer }: { readonly database: Database; readonly committer: Committer },
  files: MediaFiles | undefined,
  signal?: AbortSignal,
): Promise<void> {
  for (const batch of batchesOf(files ?? new Map())) {
    if (signal?.aborted) return;
    await committer.write(() => {
      for (const piece of batch) if (sizeOfMedia(database, piece.id) === undefined) addPiece(database, piece);
    });
  }
}

/** Undefined unless the whole file is there. */
export function sizeOfMedia(database: Database, id: string): number | undefined {
  return database.select().from(mediaFiles).where(eq(mediaFiles.id, id)).get()?.size;
}

/** The bytes from `start` up to `end`, a piece at a time. */
export function* piecesOfMedia(database: Database, id: string, start: number, end: number): Generator<Buffer> {
  for (let number = Math.floor(start / PIECE_BYTES); number * PIECE_BYTES < end; number++) {
    const where = and(eq(mediaPieces.file, id), eq(mediaPieces.number, number));
    const piece = database.select().from(mediaPieces).where(where).get();
    if (!piece) throw new Error(`piece ${number} of ${id} is missing`);
    const offset = number * PIECE_BYTES;
    yield piece.bytes.subarray(Math.max(0, start - offset), end - offset);
  }
}

export function wholeMedia(database: Database, id: string): Buffer {
  return Buffer.concat([...piecesOfMedia(database, id, 0, sizeOfMedia(database, id) ?? 0)]);
}

/** For a command, beside a running server or with none. */
export function mediaInFolder(folder: string, id: string): Buffer {
  const database = openForReading(folder);
  try {
    return wholeMedia(database, id);
  } finally {
    database.$client.close();
  }
}

function* batchesOf(files: MediaFiles): Generator<MediaPiece[]> {
  let [batch, batchBytes]: [MediaPiece[], number] = [[], 0];
  for (const [id, file] of files) {
    for (let number = 0; number * PIECE_BYTES < file.length; number++) {
      const bytes = file.subarray(number * PIECE_BYTES, (number + 1) * PIECE_BYTES);
      batch.push({ id, number, bytes, size: file.length });
      batchBytes += bytes.length;
      if (batchBytes < PIECE_BYTES && batch.length < PIECES_PER_COMMIT) continue;
      yield batch;
      [batch, batchBytes] = [[], 0];
    }
  }
  if (batch.length > 0) yield batch;
}

function addPiece(database: Database, { id, number, bytes, size }: MediaPiece): void {
  // A stop may have left the file's first pieces.
  database
    .insert(mediaPieces)
    .values({ file: id, number, bytes: Buffer.from(bytes) })
    .onConflictDoNothing()
    .run();
  if ((number + 1) * PIECE_BYTES >= size) database.insert(mediaFiles).values({ id, size }).run();
}
