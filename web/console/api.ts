import { useEffect, useState } from "preact/hooks";
import type { AnyRequest, RequestArguments, RequestOf, ResultOf, RouteName } from "../../server/api/calls.ts";
import { methodAndPath } from "../../server/api/calls.ts";
import type { Refusal } from "../../src/support/refusal.ts";
import { request } from "../shared/request.ts";
import { createStore, useStore } from "./store.ts";

const TOKEN = "tutorbridge.admin";
const RETRY_MS = 3000;

/** The admin token lasts as long as the tab. */
export const signIn = createStore<{ token: string | null; problem?: string }>({ token: sessionStorage.getItem(TOKEN) });
/** Goes up after every change, so that whatever is on screen is read again. */
export const revision = createStore(0);

export function setToken(token: string | null, problem?: string): void {
  if (token) sessionStorage.setItem(TOKEN, token);
  else sessionStorage.removeItem(TOKEN);
  signIn.set({ token, problem });
}

interface Extras {
  /** For a route whose body is a file. */
  readonly file?: Blob;
  readonly signal?: AbortSignal;
}

async function send(
  name: RouteName,
  { params, query, body, file, signal }: AnyRequest & Extras = {},
): Promise<Response> {
  const [method, path] = methodAndPath(name, params);
  try {
    return await request(path, { method, query, body: file ?? body, signal, token: signIn.value.token ?? "" });
  } catch (error) {
    if ((error as Refusal).code === "unauthorized") setToken(null, "That is not this server’s admin token.");
    throw error;
  }
}

export async function call<Name extends RouteName>(
  name: Name,
  ...[asked]: RequestArguments<Name, Extras>
): Promise<ResultOf<Name>> {
  return (await send(name, asked)).json();
}

export async function download<Name extends RouteName>(route: Name, asked: RequestOf<Name>): Promise<void> {
  const response = await send(route, asked);
  const href = URL.createObjectURL(await response.blob());
  const name = /filename="(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "";
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export interface Loaded<Value> {
  /** While the next page loads, this is still the last one. */
  readonly data?: Value;
  readonly error?: Refusal;
}

/**
 * Reads a route, and again after every change; nothing while `asked` is undefined. `everyMs` counts from each reply, and
 * only while the tab is in view.
 */
export function useRoute<Name extends RouteName & `GET ${string}`>(
  name: Name,
  asked: RequestOf<Name> | undefined,
  everyMs?: number,
): Loaded<ResultOf<Name>> {
  const [loaded, setLoaded] = useState<Loaded<ResultOf<Name>>>({});
  const changes = useStore(revision);
  useEffect(() => {
    if (asked === undefined) return setLoaded({});
    const abort = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    let wasOutage = false;
    const readLater = (delayMs: number | undefined): void => {
      if (delayMs !== undefined) timer = setTimeout(() => (document.hidden ? readLater(delayMs) : read()), delayMs);
    };
    async function read(): Promise<void> {
      const { data, error }: Loaded<ResultOf<Name>> = await send(name, {
        ...(asked as AnyRequest),
        signal: abort.signal,
      })
        .then((response) => response.json())
        .then(
          (data) => ({ data }),
          (error) => ({ error }),
        );
      if (abort.signal.aborted) return;
      const isOutage = error?.code === "unreachable";
      // The end of an outage opens the live feed again, should a proxy's error have closed it.
      if (wasOutage && !isOutage && everyMs) revision.set(revision.value + 1);
      wasOutage = isOutage;
      setLoaded((before) => ({ data: isOutage ? before.data : data, error }));
      const isCounting = ((data as { counted?: number } | undefined)?.counted ?? 1) < 1;
      readLater(isOutage ? RETRY_MS : isCounting ? RETRY_MS / 3 : everyMs);
    }
    void read();
    return () => {
      abort.abort();
      clearTimeout(timer);
    };
  }, [name, JSON.stringify(asked), changes, everyMs]);
  return loaded;
}
