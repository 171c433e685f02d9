import { type IncomingMessage, type Server, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { LIMITS } from "../support/limits.ts";

const TIMED_OUT = "ERR_HTTP_REQUEST_TIMEOUT";
const STATUSES: Readonly<Record<string, number>> = {
  [TIMED_OUT]: 408,
  HPE_CHUNK_EXTENSIONS_OVERFLOW: 413,
  HPE_HEADER_OVERFLOW: 431,
};

const uploading = new WeakMap<Duplex, IncomingMessage>();

/** Lets a request that has shown the admin token take as long as it needs, provided that its bytes keep coming. */
export function allowSlowUpload(request: IncomingMessage): void {
  const { socket } = request;
  uploading.set(socket, request);
  socket.setTimeout(LIMITS.requestMs);
  request.once("end", () => socket.setTimeout(0));
}

/** Node has one deadline for all requests. Whoever would make an exception has to end every faulty request itself. */
export function spareSlowUploads(server: Server): void {
  server.on("clientError", ({ code = "" }: NodeJS.ErrnoException, socket: Duplex) => {
    if (code === TIMED_OUT && uploading.get(socket)?.complete === false) return;
    const status = STATUSES[code] ?? 400;
    if (socket.writable) socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    socket.destroy();
  });
}
