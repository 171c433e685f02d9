import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { WebSocket } from "ws";
import { decodeReply, encodeEvent } from "../server/transports/lsl/client.ts";
import type { Reply } from "../src/protocol/commands.ts";
import type { TutorEvent } from "../src/protocol/events.ts";
import { WORLD_KEY } from "./processes.ts";

/** One client's way to a server, with one event under way at a time. */
export interface Channel {
  exchange(event: TutorEvent): Promise<Reply>;
  close(): void;
}

export type OpenChannel = (url: string) => Promise<Channel>;

export const overWebSocket: OpenChannel = async (url) => {
  const socket = new WebSocket(`${url.replace("http", "ws")}/v1/ws`, {
    headers: { Authorization: `Bearer ${WORLD_KEY}` },
  });
  await once(socket, "open");
  let deliver: (reply: Reply) => void;
  socket.on("message", (message) => deliver(JSON.parse(message.toString())));
  return {
    exchange: (event) =>
      new Promise((resolve) => {
        deliver = resolve;
        socket.send(JSON.stringify(event));
      }),
    close: () => socket.terminate(),
  };
};

export const overHttp: OpenChannel = async (url) => {
  const socket = await dial(url);
  const headers = `Authorization: Bearer ${WORLD_KEY}\r\nContent-Type: application/json`;
  return {
    exchange: async (event) => JSON.parse(await post(socket, "/v1/events", headers, JSON.stringify(event))),
    close: () => socket.destroy(),
  };
};

/** A connection for each request, as a simulator makes them. An echo's reply is not decoded. */
export function overLsl(isEcho: boolean): OpenChannel {
  const headers = "Connection: close\r\nContent-Type: text/plain;charset=utf-8";
  return async (url) => ({
    async exchange(event) {
      const socket = await dial(url);
      const body = await post(socket, "/lsl", headers, encodeEvent(WORLD_KEY, event));
      socket.end();
      return isEcho ? { id: event.id, commands: [] } : decodeReply(body);
    },
    close: () => undefined,
  });
}

async function dial(url: string): Promise<Socket> {
  const { hostname, port } = new URL(url);
  const socket = connect({ host: hostname, port: Number(port), noDelay: true });
  await once(socket, "connect");
  return socket;
}

/** Node's own HTTP client costs more than the servers measured, and would be what bounds the rate. */
function post(socket: Socket, path: string, headers: string, body: string): Promise<string> {
  socket.write(
    `POST ${path} HTTP/1.1\r\nHost: bench\r\n${headers}\r\nContent-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`,
  );
  return new Promise((resolve) => {
    let received: Buffer = Buffer.alloc(0);
    socket.on("data", function read(chunk: Buffer) {
      received = Buffer.concat([received, chunk]);
      const start = received.indexOf("\r\n\r\n") + 4;
      const length = /content-length: (\d+)/i.exec(received.toString("latin1", 0, start))?.[1];
      if (!length || received.length < start + Number(length)) return;
      socket.off("data", read);
      resolve(received.toString("utf8", start));
    });
  });
}
