import ReconnectingWebSocket from "partysocket/ws";
import type { Command, Reply } from "../protocol/commands.ts";
import type { TutorEvent } from "../protocol/events.ts";
import { PROTOCOL_LIMITS } from "../protocol/limits.ts";
import type { Push, Ready } from "../protocol/socket.ts";
import { Refusal } from "../support/refusal.ts";
import { createEventIds } from "./event-ids.ts";
import { BACKOFF, backoffMs, isPassing } from "./retry.ts";

type WithoutId<Event> = Event extends unknown ? Omit<Event, "id"> : never;

/** An event without its `id`, which the client makes. */
export type OutgoingEvent = WithoutId<TutorEvent>;

export type ConnectionStatus = "connecting" | "open" | "closed";

export interface ClientOptions {
  /** The server's address, such as `http://127.0.0.1:8080`. */
  readonly url: string;
  /** A world key, or the token of a learner's link. */
  readonly token: string;
  /** Needed where there is no global one, as in Node 20: pass that of the `ws` package. */
  readonly WebSocket?: new (
    url: string,
  ) => unknown;
  /** A teacher's message, or a test's result, for a learner who last used this client. */
  readonly onPush?: (learner: string, commands: Command[]) => void;
  /** `closed` is final, and comes with its reason. Until `open`, the status is `connecting`. */
  readonly onStatus?: (status: ConnectionStatus, reason?: Refusal) => void;
  /** A connection that stays silent for so long while a reply is due is replaced. Default 15 000. */
  readonly silenceMs?: number;
}

interface Pending {
  readonly json: string;
  readonly resolve: (commands: Command[]) => void;
  readonly reject: (refusal: Refusal) => void;
  refusals: number;
  /** Set while it waits to be sent again. */
  retry?: ReturnType<typeof setTimeout> | undefined;
}

/** One WebSocket to a Tutorbridge server, for any number of learners. It reconnects, and every event counts once. */
export class TutorClient {
  /** Settles when the server first accepts or refuses the token. `learner` is that of a learner's link. */
  readonly ready: Promise<Ready>;
  readonly #options: ClientOptions;
  readonly #socket: ReconnectingWebSocket;
  readonly #nextId = createEventIds();
  readonly #pending = new Map<string, Pending>();
  readonly #latestOf = new Map<string, Promise<unknown>>();
  #settleReady!: { resolve: (ready: Ready) => void; reject: (refusal: Refusal) => void };
  #status: ConnectionStatus = "connecting";
  #closedBy: Refusal | undefined;
  #silence: ReturnType<typeof setTimeout> | undefined;

  constructor(options: ClientOptions) {
    const WebSocket = options.WebSocket ?? (globalThis as Pick<ClientOptions, "WebSocket">).WebSocket;
    if (!WebSocket)
      throw new Refusal("bad_option", 'WebSocket: there is no global one. Pass that of the "ws" package.');
    this.#options = options;
    this.ready = new Promise((resolve, reject) => {
      this.#settleReady = { resolve, reject };
    });
    // Nobody has to await it: `send` rejects for the same reason.
    this.ready.catch(() => undefined);
    this.#socket = new ReconnectingWebSocket(socketUrl(options.url), null, {
      WebSocket,
      minReconnectionDelay: BACKOFF.firstMs,
      reconnectionDelayGrowFactor: BACKOFF.growth,
      maxReconnectionDelay: BACKOFF.longestMs,
      maxEnqueuedMessages: 0,
    });
    this.#socket.onopen = () => this.#transmit(JSON.stringify({ type: "auth", token: options.token }));
    this.#socket.onmessage = ({ data }: { data: string }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#setStatus("connecting");
  }

  get status(): ConnectionStatus {
    return this.#status;
  }

  /**
   * Resolves to the reply's commands once the event is on the server's disk, however long the server is away.
   * Rejects with a `Refusal` if the server will never take it. A learner's events go one at a time, in order.
   */
  send(event: OutgoingEvent): Promise<Command[]> {
    const { learner } = event;
    const id = this.#nextId();
    const json = JSON.stringify({ ...event, id });
    const deliver = (): Promise<Command[]> => this.#deliver(id, json);
    const reply = this.#latestOf.get(learner)?.then(deliver, deliver) ?? deliver();
    const release = (): unknown => this.#latestOf.get(learner) === reply && this.#latestOf.delete(learner);
    this.#latestOf.set(learner, reply);
    reply.then(release, release);
    return reply;
  }

  /** Events that have no reply yet are rejected with the code `closed`. */
  close(): void {
    this.#end(new Refusal("closed", "The client has been closed."));
  }

  async #deliver(id: string, json: string): Promise<Command[]> {
    if (this.#closedBy) throw this.#closedBy;
    // The server would close the socket, and the event would be sent again for ever.
    if (new TextEncoder().encode(json).length > PROTOCOL_LIMITS.eventBytes) {
      throw new Refusal("too_large", `An event has at most ${PROTOCOL_LIMITS.eventBytes} bytes.`);
    }
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { json, resolve, reject, refusals: 0 });
      if (this.#status === "open") this.#transmit(json);
    });
  }

  #transmit(json: string): void {
    this.#socket.send(json);
    if (this.#silence === undefined) this.#watchForSilence(true);
  }

  #watchForSilence(isReplyDue: boolean): void {
    clearTimeout(this.#silence);
    const { silenceMs = 15_000 } = this.#options;
    this.#silence = isReplyDue ? setTimeout(() => this.#socket.reconnect(), silenceMs) : undefined;
  }

  #receive(message: Reply | Ready | Push): void {
    if (!("type" in message)) this.#takeReply(message);
    else if (message.type === "ready") this.#resume(message);
    else if (message.type === "push") this.#options.onPush?.(message.learner, message.commands);
    this.#watchForSilence(this.#pending.size > 0);
  }

  #resume(ready: Ready): void {
    this.#settleReady.resolve(ready);
    for (const { json, retry } of this.#pending.values()) if (retry === undefined) this.#transmit(json);
    this.#setStatus("open");
  }

  #takeReply(reply: Reply): void {
    const pending = reply.id === null ? undefined : this.#pending.get(reply.id);
    if ("commands" in reply) {
      this.#pending.delete(reply.id);
      pending?.resolve(reply.commands);
    } else if (reply.id === null) {
      this.#end(new Refusal(reply.error.code, reply.error.message));
    } else if (pending && isPassing(reply.error.code)) {
      this.#retryLater(pending);
    } else {
      this.#pending.delete(reply.id);
      pending?.reject(new Refusal(reply.error.code, reply.error.message));
    }
  }

  #retryLater(pending: Pending): void {
    pending.retry = setTimeout(
      () => {
        pending.retry = undefined;
        if (this.#status === "open") this.#transmit(pending.json);
      },
      backoffMs(pending.refusals++),
    );
  }

  #setStatus(status: ConnectionStatus, reason?: Refusal): void {
    if (status !== "open") this.#watchForSilence(false);
    if (this.#status === status || this.#status === "closed") return;
    this.#status = status;
    this.#options.onStatus?.(status, reason);
  }

  #end(reason: Refusal): void {
    this.#closedBy ??= reason;
    this.#settleReady.reject(reason);
    for (const { reject, retry } of this.#pending.values()) {
      clearTimeout(retry);
      reject(reason);
    }
    this.#pending.clear();
    this.#setStatus("closed", reason);
    this.#socket.close();
  }
}

function socketUrl(serverUrl: string): string {
  if (!/^(http|ws)s?:\/\//.test(serverUrl)) {
    throw new Refusal("bad_option", `url: "${serverUrl}" is not an address such as http://127.0.0.1:8080.`);
  }
  return `${serverUrl.replace(/^http/, "ws").replace(/\/(v1\/ws)?$/, "")}/v1/ws`;
}
