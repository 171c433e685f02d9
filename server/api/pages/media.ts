import { setImmediate } from "node:timers/promises";
import type { Context } from "hono";
import { Refusal } from "../../../src/support/refusal.ts";
import type { Database } from "../../store/database.ts";
import { piecesOfMedia, sizeOfMedia } from "../../store/media-files.ts";
import { extensionOf, MEDIA_TYPES } from "../../support/media-types.ts";

const HEADERS = {
  // A file opened by itself can run nothing, load nothing, and has an origin of its own.
  "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:",
  "X-Content-Type-Options": "nosniff",
  // Games on other origins show these too.
  "Cross-Origin-Resource-Policy": "cross-origin",
  "Access-Control-Allow-Origin": "*",
  "Cache-Control": "private, max-age=31536000, immutable",
  "Accept-Ranges": "bytes",
};

/** A picture or a sound. An <img> cannot send a token, so the address is the secret: only commands give it out. */
export function serveMedia({ req }: Context, database: Database): Response {
  const id = req.param("file") ?? "";
  const [type, size] = [MEDIA_TYPES.get(extensionOf(id)), sizeOfMedia(database, id)];
  if (!type || size === undefined) throw new Refusal("not_found", "There is no such picture or sound.");
  const headers = new Headers({ ...HEADERS, ETag: `"${id}"` });
  if (req.header("If-None-Match")?.includes(id)) return new Response(null, { status: 304, headers });
  const range = rangeIn(req.header("Range"), size);
  const [start, end] = range ?? [0, size];
  if (start >= end) {
    headers.set("Content-Range", `bytes */${size}`);
    return new Response(null, { status: 416, headers });
  }
  headers.set("Content-Type", type);
  headers.set("Content-Length", String(end - start));
  if (range) headers.set("Content-Range", `bytes ${start}-${end - 1}/${size}`);
  // As a page, an SVG could still pose as ours, with links. An <img> ignores this header.
  if (type === "image/svg+xml") headers.set("Content-Disposition", "attachment");
  const body = req.method === "HEAD" ? null : streamOf(piecesOfMedia(database, id, start, end));
  return new Response(body, { status: range ? 206 : 200, headers });
}

/** One range of bytes, its end excluded. Any other header is ignored, as RFC 9110 allows. */
function rangeIn(header: string | undefined, size: number): [start: number, end: number] | undefined {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(header ?? "") ?? [];
  if (!first) return last ? [Math.max(0, size - Number(last)), size] : undefined;
  return [Number(first), last ? Math.min(size, Number(last) + 1) : size];
}

/** A piece is read only once the last has been sent, and lessons come between them. */
function streamOf(pieces: Iterator<Buffer>): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
      await setImmediate();
      const { done, value } = pieces.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
}
