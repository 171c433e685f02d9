import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import type { Command } from "../../src/protocol/commands.ts";
import { PROTOCOL_LIMITS } from "../../src/protocol/limits.ts";
import { CLOSE_CODES } from "../../src/protocol/socket.ts";
import type { Caller } from "../access/caller.ts";
import { FOREIGN_ORIGIN, isForeignOrigin } from "../access/origin.ts";
import { bearerToken } from "../access/secrets.ts";
import { LIMITS } from "../support/limits.ts";
import { Connection, type SocketServices } from "./connection.ts";
import { decline } from "./decline.ts";
import { REVOKED } from "./gateway.ts";
import { WRONG_KEY } from "./http.ts";

/** Often enough to keep a proxy from closing a quiet socket. */
const HEARTBEAT_MS = 25_000;

/** `/v1/ws`: who may connect, and who is connected. */
export class Sockets {
  readonly #server = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    autoPong: false,
    maxPayload: PROTOCOL_LIMITS.eventBytes,
  });
  readonly #services: SocketServices;
  readonly #allowedOrigins: readonly string[];
  readonly #connections = new Set<Connection>();
  /** The socket that each learner used last. Closed ones are cleared out at the next heartbeat. */
  readonly #connectionOf = new Map<string, Connection>();
  readonly #heartbeat = setInterval(() => this.#dropTheDead(), HEARTBEAT_MS).unref();

  constructor(services: SocketServices, allowedOrigins: readonly string[]) {
    this.#services = services;
    this.#allowedOrigins = allowedOrigins;
    services.keys.onRevocation(() => this.turnAway());
  }

  /** Closes the sockets whose key or link has gone, and those of any other caller who is `unwelcome`. */
  turnAway(isUnwelcome: (caller: Caller) => boolean = () => false): void {
    for (const connection of this.#connections) {
      const { caller } = connection;
      if (caller && (isUnwelcome(caller) || !this.#services.keys.admits(caller))) connection.refuse(REVOKED);
    }
  }

  get count(): number {
    return this.#connections.size;
  }

  async upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): Promise<void> {
    const { authorization, origin, host } = request.headers;
    const address = request.socket.remoteAddress;
    if (request.url?.split("?")[0] !== "/v1/ws") {
      return decline(stream, { code: "not_found", message: "The WebSocket is at /v1/ws." });
    }
    if (isForeignOrigin(origin, host, this.#allowedOrigins)) return decline(stream, FOREIGN_ORIGIN);
    const caller = authorization ? this.#services.keys.callerOf(bearerToken(authorization)) : undefined;
    if (authorization && !caller) {
      await this.#services.guard.slow(address);
      return decline(stream, WRONG_KEY);
    }
    this.#server.handleUpgrade(request, stream, head, (socket) => this.#accept(socket, caller, address));
  }

  /**
   * Sends connected learners the messages and results that wait for them. Others get theirs with their next reply.
   * `announcement` is for those in its class who have the game open but no record to note it in.
   */
  async pushNews(announcement?: { readonly classId: string; readonly command: Command }): Promise<void> {
    const { gateway } = this.#services;
    const open = [...this.#connectionOf].filter(([, { socket }]) => socket.readyState === socket.OPEN);
    const deliveries = open.map(async ([learner, connection]) => {
      const caller = connection.caller!;
      const reply = await gateway.submit(caller, { id: randomUUID(), type: "poll", learner }, "server");
      const isOutside =
        caller.learner && caller.key.classId === announcement?.classId && !gateway.isRecorded(caller, learner);
      const commands = isOutside ? [announcement.command] : "commands" in reply ? reply.commands : [];
      if (commands.length > 0) connection.send({ type: "push", learner, commands });
    });
    await Promise.all(deliveries);
  }

  close(): void {
    clearInterval(this.#heartbeat);
    for (const { socket } of this.#connections) socket.close(CLOSE_CODES.stopping);
  }

  terminate(): void {
    for (const { socket } of this.#connections) socket.terminate();
  }

  #accept(socket: WebSocket, caller: Caller | undefined, address: string | undefined): void {
    const connection = new Connection(socket, { caller, address }, this.#services, (learner) => {
      if (this.#connectionOf.get(learner) === connection) return;
      // Nothing is lost by this: a message that is not pushed comes with the learner's next reply.
      if (this.#connectionOf.size >= LIMITS.learnersInMemory) this.#connectionOf.clear();
      this.#connectionOf.set(learner, connection);
    });
    this.#connections.add(connection);
    socket.once("close", () => this.#connections.delete(connection));
  }

  #dropTheDead(): void {
    for (const connection of this.#connections) {
      if (connection.isAlive) connection.socket.ping();
      else connection.socket.terminate();
      connection.isAlive = false;
    }
    for (const [learner, connection] of this.#connectionOf)
      if (!this.#connections.has(connection)) this.#connectionOf.delete(learner);
  }
}
