import type { Access } from "../access/access.ts";
import { reaches } from "../access/caller.ts";
import type { Core } from "../live/core.ts";
import type { Logger } from "../support/logger.ts";
import { Gateway } from "./gateway.ts";
import { RefusedObjects } from "./lsl/refusals.ts";
import { Sockets } from "./websocket.ts";
/** What learners' events come in through. */
export interface Transports {
  readonly gateway: Gateway;
  readonly sockets: Sockets;
  readonly refusedObjects: RefusedObjects;
}

export interface TransportOptions {
  readonly rateLimit?: boolean;
  /** Other origins whose pages may open a WebSocket. */
  readonly allowedOrigins?: readonly string[];
}

export function openTransports(
  core: Core,
  access: Access,
  logger: Logger,
  { rateLimit = true, allowedOrigins = [] }: TransportOptions,
): Transports {
  const gateway = new Gateway(core, access, logger, rateLimit);
  const sockets = new Sockets({ ...access, gateway }, [...access.ownOrigins, ...allowedOrigins]);
  // A page that stayed open would enrol its learner again.
  core.erasure.onErased((classId, ids) =>
    sockets.turnAway(({ key, learner }) => learner !== undefined && ids.includes(learner) && reaches(key, classId)),
  );
  return { gateway, sockets, refusedObjects: new RefusedObjects() };
}
