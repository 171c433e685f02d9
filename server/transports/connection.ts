import { setTimeout as pause } from "node:timers/promises";
import type { WebSocket } from "ws";
import type { Reply } from "../../src/protocol/commands.ts";
import { authSchema, CLOSE_CODES, type Push, type Ready } from "../../src/protocol/socket.ts";
import type { Access } from "../access/access.ts";
import type { Caller } from "../access/caller.ts";
import { parseJson } from "../support/json.ts";
import { LIMITS } from "../support/limits.ts";
import type { Gateway } from "./gateway.ts";

export type SocketServices = Pick<Access, "keys" | "guard"> & { readonly gateway: Gateway };

const UNREAD_PONG_BYTES = 16_384;
/** A refusal keeps its place in flight this long, so that a flood of them cannot take the whole thread. */
const REFUSAL_HOLD_MS = 50;

/** One WebSocket. It may carry many learners. */
export class Connection {
  readonly socket: WebSocket;
  caller: Caller | undefined;
  /** Whether anything has come since the last heartbeat. */
  isAlive = true;
  readonly #services: SocketServices;
  readonly #address: string | undefined;
  readonly #onLearner: (learner: string) => void;
  /** Messages that had been read already when the socket was paused. */
  readonly #backlog: Buffer[] = [];
  #inFlight = 0;
  #isRefused = false;

  constructor(
    socket: WebSocket,
    { caller, address }: { caller: Caller | undefined; address: string | undefined },
    services: SocketServices,
    onLearner: (learner: string) => void,
  ) {
    this.socket = socket;
    this.caller = caller;
    this.#services = services;
    this.#address = address;
    this.#onLearner = onLearner;
    socket.on("message", (message: Buffer) => this.#receive(message));
    // Left to ws, a client that pings and never reads would fill the memory with pongs.
    socket.on("ping", (data) => {
      this.isAlive = true;
      if (socket.bufferedAmount < UNREAD_PONG_BYTES) socket.pong(data);
    });
    socket.on("pong", () => {
      this.isAlive = true;
    });
    // ws closes the socket itself, with the code that says why.
    socket.on("error", () => undefined);
    if (!caller) {
      const deadline = setTimeout(() => this.caller ?? this.refuse("No key came in time."), LIMITS.greetingMs);
      socket.once("close", () => clearTimeout(deadline));
    }
  }

  send(message: Reply | Ready | Push): void {
    if (this.socket.bufferedAmount > LIMITS.unreadReplyBytes) this.socket.terminate();
    else this.socket.send(JSON.stringify(message));
  }

  refuse(message: string): void {
    this.#isRefused = true;
    this.send({ id: null, error: { code: "unauthorized", message } });
    this.socket.close(CLOSE_CODES.unauthorized);
  }

  #receive(message: Buffer): void {
    this.isAlive = true;
    if (this.#isRefused) return;
    if (!this.caller) void this.#authenticate(message);
    else if (this.#inFlight < LIMITS.eventsInFlight) void this.#answer(this.caller, message);
    else if (this.#backlog.push(message) === 1) this.socket.pause();
  }

  async #answer(caller: Caller, first: Buffer): Promise<void> {
    this.#inFlight++;
    for (let message: Buffer | undefined = first; message; message = this.#backlog.shift()) {
      const reply = await this.#services.gateway.submit(caller, message, "ws", this.#onLearner);
      this.send(reply);
      if ("error" in reply) await pause(REFUSAL_HOLD_MS, undefined, { ref: false });
    }
    this.#inFlight--;
    if (this.socket.isPaused) this.socket.resume();
  }

  async #authenticate(message: Buffer): Promise<void> {
    this.caller = this.#services.keys.callerOf(tokenIn(message));
    if (this.caller) {
      this.send({ type: "ready", learner: this.caller.learner });
      return;
    }
    this.#isRefused = true;
    await this.#services.guard.slow(this.#address);
    this.refuse('Send {"type": "auth", "token": "<key>"} first. This key is missing, wrong or revoked.');
  }
}

function tokenIn(message: Buffer): string {
  try {
    return authSchema.parse(parseJson(message.toString())).token;
  } catch {
    return "";
  }
}
