import { timingSafeEqual } from "node:crypto";
import type { HttpBindings } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { LOCALES } from "../../../src/locales/index.ts";
import { Refusal } from "../../../src/support/refusal.ts";
import type { Caller } from "../../access/keys.ts";
import type { Services } from "../../api/services.ts";
import { MAIN_CLASS } from "../../live/classes.ts";
import { errorOf } from "../../support/logger.ts";
import { readBody } from "../body.ts";
import { chatLine, ownerLine } from "./display.ts";
import { errorLine, exchange, fitReply } from "./exchange.ts";
import { noteAccepted, noteRefused } from "./refusals.ts";
import { hudSecret, line, parseRequest, replyBody, sign, WIRE_LIMITS, type WireRequest } from "./wire.ts";

type Environment = { Bindings: HttpBindings };

/** Always a 200 in plain text: Second Life throttles a script for a 5xx, and refuses most other types. */
export function lslRoutes(services: Services): Hono<Environment> {
  const handle = async (context: Context<Environment>): Promise<Response> => {
    const lines = await answerRequest(services, context).catch((thrown: unknown) => {
      const error = errorOf(thrown, services.logger);
      return [errorLine(error), ownerLine(error.message)];
    });
    return new Response(replyBody(lines), { headers: { "content-type": "text/plain; charset=utf-8" } });
  };
  return new Hono<Environment>().all("/lsl", handle).all("/lsl/", handle);
}

async function answerRequest(services: Services, context: Context<Environment>): Promise<string[]> {
  if (context.req.method !== "POST") throw new Refusal("post_only", "This is Tutorbridge. Scripts POST here.");
  const request = parseRequest(await readBody(context, WIRE_LIMITS.requestBytes));
  const caller = signerOf(services, request);
  if (!caller) {
    await services.guard.slow(context.env.incoming.socket.remoteAddress);
    return turnAway(services, request);
  }
  noteAccepted(services, request.sender);
  const now = Math.floor(services.clock() / 1000);
  if (Math.abs(request.sender.time - now) <= WIRE_LIMITS.clockSeconds) return exchange(services, caller, request);
  const message = "The request's time is not the server's. Send it again with the time given.";
  return [line("clock", String(now)), errorLine({ code: "wrong_time", message })];
}

function signerOf(
  { keys }: Services,
  { sender: { keyId, wearer }, signature, signed }: WireRequest,
): Caller | undefined {
  const key = keys.find(keyId);
  if (!key) return undefined;
  const expected = sign(wearer ? hudSecret(key.secret, wearer) : key.secret, signed);
  if (!timingSafeEqual(Buffer.from(expected, "latin1"), Buffer.from(signature, "latin1"))) return undefined;
  return wearer ? { key, learner: wearer } : { key };
}

/** The inputs are acknowledged, since sending them again would not help. The questions stay open. */
function turnAway(services: Services, { sender, inputs }: WireRequest): string[] {
  const isRevoked = services.keys.wasRevoked(sender.keyId);
  noteRefused(services, sender, isRevoked ? "revoked" : "wrong");
  const fault = isRevoked ? "has been revoked" : "is not one of this server's";
  const message = `this script's key ${fault}. Run \`tutorbridge kit\` and replace the script with the new one.`;
  const { notSetUp, unpaired } = LOCALES[services.journal.classroom(MAIN_CLASS).course.course.phrases].world;
  const opening = [errorLine({ code: "unauthorized", message }), sender.wearer ? "unpair" : ownerLine(message)];
  const notices = inputs.map(({ id, avatar }) => [
    line("ack", id),
    chatLine(avatar, sender.wearer ? unpaired : notSetUp),
  ]);
  return fitReply([opening, ...notices]);
}
