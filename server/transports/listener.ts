import { once } from "node:events";
import { createServer, IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";
import { Refusal } from "../../src/support/refusal.ts";
import { LIMITS } from "../support/limits.ts";
import { decline } from "./decline.ts";
import { errorLine } from "./lsl/exchange.ts";
import { replyBody } from "./lsl/wire.ts";
import { spareSlowUploads } from "./slow-uploads.ts";
import { statusOf } from "./status.ts";
import type { Sockets } from "./websocket.ts";

/** Connections over the limit that are still accepted, only to be told why they are refused. */
const SPARE_CONNECTIONS = 1000;
const FULL = { code: "rate_limited", message: "The server has too many connections. Send it again in a moment." };

/** Java's HTTP client offers HTTP/2 with every request, and Node would take each for a WebSocket. */
class Incoming extends IncomingMessage {
  declare isUpgradeAsked: boolean;

  get upgrade(): boolean {
    return this.isUpgradeAsked && this.headers.upgrade?.toLowerCase() === "websocket";
  }

  set upgrade(isAsked: boolean) {
    this.isUpgradeAsked = isAsked;
  }
}

/** Opens the port, with the limits that apply before any route. */
export async function listen(
  app: Hono,
  sockets: Sockets,
  { host, port }: { readonly host: string; readonly port: number },
): Promise<Server> {
  const server = createServer({
    IncomingMessage: Incoming,
    headersTimeout: LIMITS.greetingMs,
    requestTimeout: LIMITS.requestMs,
    connectionsCheckingInterval: 2000,
  });
  spareSlowUploads(server);
  const surplus = limitConnections(server);
  const route = getRequestListener(app.fetch);
  server.on("request", (request, response) => {
    if (surplus.has(request.socket)) turnAway(request, response);
    // A response has no socket yet while it waits in a pipeline behind another.
    else if (response.socket || joinsPipeline(request, response)) void route(request, response);
  });
  server.on("upgrade", (request, stream, head) => {
    stream.on("error", () => stream.destroy());
    if (surplus.has(stream)) decline(stream, FULL);
    else void sockets.upgrade(request, stream, head);
  });
  try {
    await once(server.listen({ host, port, backlog: 4096 }), "listening");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    throw new Refusal("port_in_use", `Port ${port} is in use. Stop what holds it, or choose another with --port.`);
  }
  return server;
}

/** Returns the set that connections over the limit are put in. */
function limitConnections(server: Server): WeakSet<Duplex> {
  const surplus = new WeakSet<Duplex>();
  let open = 0;
  const release = (): void => void open--;
  server.maxConnections = LIMITS.connections + SPARE_CONNECTIONS;
  server.on("connection", (socket) => {
    if (++open > LIMITS.connections) surplus.add(socket);
    socket.on("close", release);
  });
  return surplus;
}

function turnAway({ url }: IncomingMessage, response: ServerResponse): void {
  const [status, type, body] = url?.startsWith("/lsl")
    ? [200, "text/plain; charset=utf-8", replyBody([errorLine(FULL)])]
    : [statusOf(FULL.code), "application/json", JSON.stringify({ id: null, error: FULL })];
  response.writeHead(status, { "Content-Type": type, Connection: "close" }).end(body);
}

const pipelined = new WeakMap<Duplex, number>();

/** Node reads a pipeline for as long as nothing has been answered, so one that grows too long is closed. */
function joinsPipeline({ socket }: IncomingMessage, response: ServerResponse): boolean {
  const length = (pipelined.get(socket) ?? 0) + 1;
  pipelined.set(socket, length);
  response.once("finish", () => pipelined.set(socket, pipelined.get(socket)! - 1));
  if (length > LIMITS.eventsInFlight) socket.destroy();
  return !socket.destroyed;
}
