import { STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { statusOf } from "./status.ts";

/** Refuses a request to open a WebSocket, whose stream Node has already handed over. */
export function decline(stream: Duplex, error: { code: string; message: string }): void {
  const status = statusOf(error.code);
  const body = JSON.stringify({ id: null, error });
  const headers = `Connection: close\r\nContent-Type: application/json\r\nContent-Length: ${Buffer.byteLength(body)}`;
  stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${body}`, () => stream.destroy());
}
