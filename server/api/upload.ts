import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import { Refusal } from "../../src/support/refusal.ts";
import { allowSlowUpload } from "../transports/slow-uploads.ts";

/** The file in a teacher's request. Each piece is copied as it comes, since joining a deck's at the end would pause lessons. */
export async function uploadedBytes({ req, env }: Context, limitBytes: number): Promise<Uint8Array> {
  const { incoming } = (env ?? {}) as Partial<HttpBindings>;
  if (incoming) allowSlowUpload(incoming);
  const tooLarge = new Refusal("too_large", `The file is larger than ${limitBytes / 2 ** 20} MB. Split it.`);
  const room = Number(req.header("Content-Length") ?? limitBytes);
  if (room > limitBytes) throw tooLarge;
  // The system gives it memory only as it is filled.
  const bytes = Buffer.allocUnsafeSlow(room);
  let length = 0;
  try {
    for await (const piece of req.raw.body ?? []) {
      if (length + piece.length > room) throw tooLarge;
      bytes.set(piece, length);
      length += piece.length;
    }
  } catch (error) {
    throw error === tooLarge ? error : new Refusal("cut_short", "The connection closed before the file was whole.");
  }
  return bytes.subarray(0, length);
}
