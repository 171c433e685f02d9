import type { HttpBindings } from "@hono/node-server";
import { Hono } from "hono";
import { PROTOCOL_LIMITS } from "../../src/protocol/limits.ts";
import type { Access } from "../access/access.ts";
import { bearerToken } from "../access/secrets.ts";
import { readBody } from "./body.ts";
import type { Gateway } from "./gateway.ts";
import { statusOf } from "./status.ts";

export const WRONG_KEY = {
  code: "unauthorized",
  message: 'Send the world key as "Authorization: Bearer <key>". This one is missing, wrong or revoked.',
};

export function eventRoutes({ keys, guard }: Access, gateway: Gateway): Hono<{ Bindings: HttpBindings }> {
  return new Hono<{ Bindings: HttpBindings }>().post("/v1/events", async (context) => {
    const { headers, socket } = context.env.incoming;
    const caller = keys.callerOf(bearerToken(headers.authorization));
    if (!caller) {
      await guard.slow(socket.remoteAddress);
      return context.json({ id: null, error: WRONG_KEY }, 401);
    }
    const reply = await gateway.submit(caller, await readBody(context, PROTOCOL_LIMITS.eventBytes), "http");
    return context.json(reply, "error" in reply ? statusOf(reply.error.code) : 200);
  });
}
