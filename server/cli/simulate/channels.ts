import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { createEventIds } from "../../../src/client/event-ids.ts";
import { type OutgoingEvent, TutorClient } from "../../../src/client/index.ts";
import { backoffMs, isPassing } from "../../../src/client/retry.ts";
import type { Command, Reply } from "../../../src/protocol/commands.ts";
import { Refusal } from "../../../src/support/refusal.ts";
import { decodeReply, encodeEvent } from "../../transports/lsl/client.ts";

/** A way to the server that sends each event until it is answered, or until the channel is closed. */
export type Channel = Pick<TutorClient, "send" | "close">;

type Post = (event: object) => Promise<Reply>;

export const CHANNELS = {
  ws: (url: string, token: string): Channel => new TutorClient({ url, token, WebSocket }),
  http: (url: string, token: string): Channel =>
    overRequests(async (event) => {
      const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
      const response = await fetch(`${url}/v1/events`, { method: "POST", headers, body: JSON.stringify(event) });
      return (await response.json()) as Reply;
    }),
  lsl: (url: string, token: string): Channel =>
    overRequests(async (event) => {
      const response = await fetch(`${url}/lsl`, { method: "POST", body: encodeEvent(token, event) });
      return decodeReply(await response.text());
    }),
} as const;

export type ChannelName = keyof typeof CHANNELS;

function overRequests(post: Post): Channel {
  const nextId = createEventIds();
  let isOpen = true;
  async function send(outgoing: OutgoingEvent): Promise<Command[]> {
    const event = { ...outgoing, id: nextId() };
    for (let failures = 0; isOpen; failures++) {
      // A lost connection may or may not have delivered the event; its id makes sending it again safe.
      const reply = await post(event).catch(() => undefined);
      if (reply && "commands" in reply) return reply.commands;
      if (reply && !isPassing(reply.error.code)) throw new Refusal(reply.error.code, reply.error.message);
      await sleep(backoffMs(failures));
    }
    throw new Refusal("closed", "The channel has been closed.");
  }
  function close(): void {
    isOpen = false;
  }
  return { send, close };
}
