import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import { Refusal } from "../../src/support/refusal.ts";
import { LIMITS } from "../support/limits.ts";

/**
 * Reads a request's body, and refuses it as soon as it passes the limit, chunked or not.
 * It reads Node's own stream: Hono's `bodyLimit` triples the cost of a request.
 */
export function readBody(context: Context, limitBytes: number): Promise<Buffer> {
  const { incoming, outgoing } = context.env as HttpBindings;
  return new Promise((resolve, reject) => {
    const refuse = (limit: string): void => {
      incoming.removeAllListeners("data").pause();
      outgoing.shouldKeepAlive = false;
      reject(new Refusal("too_large", `The body is over the limit of ${limit}.`));
    };
    if (Number(incoming.headers["content-length"]) > limitBytes) return refuse(`${limitBytes} bytes`);
    const chunks: Buffer[] = [];
    let bytes = 0;
    incoming
      .on("data", (chunk: Buffer) => {
        bytes += chunk.length;
        if (bytes > limitBytes) refuse(`${limitBytes} bytes`);
        else if (chunks.push(chunk) > LIMITS.bodyPieces) refuse(`${LIMITS.bodyPieces} pieces`);
      })
      .on("end", () => resolve(chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks)))
      .on("error", () => reject(new Refusal("cut_short", "The connection closed before the body was whole.")));
  });
}
