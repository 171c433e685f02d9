import { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";

/** An event takes a few turns of the event loop from its socket to its reply. On an idle server they cost nothing. */
const TURNS_BETWEEN_CHUNKS = 6;

export type Chunks = Iterable<string | Uint8Array>;

/** Makes each chunk only when the reader wants more, and lets lessons run between one and the next. */
export function streamOf(chunks: Chunks): Readable {
  return Readable.from(paced(chunks), { objectMode: false });
}

async function* paced(chunks: Chunks): AsyncGenerator<string | Uint8Array> {
  for (const chunk of chunks) {
    if (chunk.length > 0) yield chunk;
    for (let turn = 0; turn < TURNS_BETWEEN_CHUNKS; turn++) await nextTurn();
  }
}
