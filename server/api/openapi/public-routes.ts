import { z } from "zod";
import { replySchema } from "../../../src/protocol/commands.ts";
import { eventSchema } from "../../../src/protocol/events.ts";
import { knockSchema } from "../pages/door.ts";
import { floorSchema } from "../pages/game.ts";
import type { Route } from "../route.ts";

export const SECRETS = {
  worldKey: "A world key, or the token of a learner's link",
  learnerLink: "The token of a learner's link",
  adminToken: "The admin token",
} as const;

/** A route as the document describes it. */
export interface Operation extends Omit<Route, "handle"> {
  /** Sent as a bearer token. */
  readonly needs?: keyof typeof SECRETS;
  /** The media type of the body, where it is not JSON. */
  readonly consumes?: string;
  readonly result?: z.ZodType;
  /** Where success is not a 200. */
  readonly status?: number;
}

export const PUBLIC_ROUTES: readonly Operation[] = [
  {
    method: "post",
    path: "/v1/events",
    summary: "Send one event. The reply comes once it is on disk",
    needs: "worldKey",
    body: eventSchema,
    result: replySchema,
  },
  {
    method: "get",
    path: "/v1/ws",
    summary: "The WebSocket: one event a message. A browser sends `auth` first, in place of the header",
    needs: "worldKey",
    status: 101,
  },
  {
    method: "post",
    path: "/lsl",
    summary: "The scripts' signed line format. Always a 200: a refusal is an `error` line",
    body: z.string(),
    consumes: "text/plain",
    produces: "text/plain",
  },
  { method: "get", path: "/healthz", summary: "Liveness", result: z.looseObject({ ok: z.boolean() }) },
  { method: "get", path: "/openapi.json", summary: "The OpenAPI document" },
  { method: "get", path: "/console", summary: "The teacher's console", produces: "text/html" },
  { method: "get", path: "/play", summary: "The browser game", produces: "text/html" },
  {
    method: "post",
    path: "/play/guests",
    summary: "Exchange an invitation, a join code or a personal code for the token of a learner's link",
    body: knockSchema,
    result: z.looseObject({ token: z.string(), needs: z.enum(["code", "name", "namesake", "consent"]).optional() }),
  },
  {
    method: "get",
    path: "/play/house",
    summary: "One floor of the game's house, with the learner's score, personal code and test results",
    needs: "learnerLink",
    query: floorSchema,
  },
  {
    method: "get",
    path: "/media/:file",
    summary: "A picture or a sound, at the address that a command gave. It takes a `Range`",
    params: z.object({ file: z.string() }),
    produces: "application/octet-stream",
  },
];
