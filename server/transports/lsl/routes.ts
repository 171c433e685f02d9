import { timingSafeEqual } from "node:crypto";
import type { HttpBindings } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { LOCALES } from "../../../src/locales/index.ts";
import { Refusal } from "../../../src/support/refusal.ts";
import type { Access } from "../../access/access.ts";
import type { Caller } from "../../access/caller.ts";
import { MAIN_CLASS } from "../../live/classes.ts";
import { errorOf } from "../../support/logger.ts";
import { readBody } from "../body.ts";
import { chatLine, ownerLine } from "./display.ts";
import type { LslParts } from "./exchange.ts";
import { errorLine, exchange, fitReply } from "./exchange.ts";
import { hudSecret, line, parseRequest, replyBody, sign, WIRE_LIMITS, type WireRequest } from "./wire.ts";

type Environment = { Bindings: HttpBindings };

/** Always a 200 in plain text: Second Life throttles a script for a 5xx, and refuses most other types. */
export function lslRoutes(parts: LslParts): Hono<Environment> {
  const handle = async (context: Context<Environment>): Promise<Response> => {
    const lines = await answerRequest(parts, context).catch((thrown: unknown) => {
      const error = errorOf(thrown, parts.logger);
      return [errorLine(error), ownerLine(error.message)];
    });
    return new Response(replyBody(lines), { headers: { "content-type": "text/plain; charset=utf-8" } });
  };
  return new Hono<Environment>().all("/lsl", handle).all("/lsl/", handle);
}

async function answerRequest(parts: LslParts, context: Context<Environment>): Promise<string[]> {
  if (context.req.method !== "POST") throw new Refusal("post_only", "This is Tutorbridge. Scripts POST here.");
  const request = parseRequest(await readBody(context, WIRE_LIMITS.requestBytes));
  const caller = signerOf(parts.access, request);
  if (!caller) {
    await parts.access.guard.slow(context.env.incoming.socket.remoteAddress);
    return turnAway(parts, request);
  }
  parts.refusedObjects.noteAccepted(request.sender);
  const now = Math.floor(parts.core.clock() / 1000);
  if (Math.abs(request.sender.time - now) <= WIRE_LIMITS.clockSeconds) return exchange(parts, caller, request);
  const message = "The request's time is not the server's. Send it again with the time given.";
  return [line("clock", String(now)), errorLine({ code: "wrong_time", message })];
}

function signerOf({ keys }: Access, { sender: { keyId, wearer }, signature, signed }: WireRequest): Caller | undefined {
  const key = keys.find(keyId);
  if (!key) return undefined;
  const expected = sign(wearer ? hudSecret(key.secret, wearer) : key.secret, signed);
  if (!timingSafeEqual(Buffer.from(expected, "latin1"), Buffer.from(signature, "latin1"))) return undefined;
  return wearer ? { key, learner: wearer } : { key };
}

/** The inputs are acknowledged, since sending them again would not help. The questions stay open. */
function turnAway(parts: LslParts, { sender, inputs }: WireRequest): string[] {
  const isRevoked = parts.access.keys.wasRevoked(sender.keyId);
  parts.refusedObjects.noteRefused(sender, isRevoked ? "revoked" : "wrong");
  const fault = isRevoked ? "has been revoked" : "is not one of this server's";
  const message = `this script's key ${fault}. Run \`tutorbridge kit\` and replace the script with the new one.`;
  const { notSetUp, unpaired } = LOCALES[parts.core.journal.classroom(MAIN_CLASS).course.course.phrases].world;
  const opening = [errorLine({ code: "unauthorized", message }), sender.wearer ? "unpair" : ownerLine(message)];
  const notices = inputs.map(({ id, avatar }) => [
    line("ack", id),
    chatLine(avatar, sender.wearer ? unpaired : notSetUp),
  ]);
  return fitReply([opening, ...notices]);
}
