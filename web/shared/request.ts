import { searchOf } from "../../server/api/calls.ts";
import { Refusal } from "../../src/support/refusal.ts";

export interface RequestOptions {
  readonly method?: string;
  readonly token?: string;
  readonly query?: object;
  /** A file's bytes are sent as they are, and anything else as JSON. */
  readonly body?: unknown;
  readonly signal?: AbortSignal;
}

/** The address of one of the server's paths, which a proxy may have put under a prefix. */
export function addressOf(path: string, query: object = {}): string {
  const url = new URL(`.${path}`, location.href);
  url.search = searchOf(query);
  return url.href;
}

/** Rejects with a `Refusal` for anything but success. */
export async function request(path: string, options: RequestOptions): Promise<Response> {
  const { method, token, query, body, signal } = options;
  const response = await fetch(addressOf(path, query), {
    method,
    signal,
    headers: token === undefined ? {} : { Authorization: `Bearer ${token}` },
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => undefined);
  if (response?.ok) return response;
  // A proxy's error page is no JSON.
  const error = (await response?.json().catch(() => undefined))?.error;
  throw new Refusal(error?.code ?? "unreachable", error?.message ?? "The server cannot be reached.");
}
