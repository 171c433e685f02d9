import { useEffect, useState } from "preact/hooks";
import type { ResultOf, Route } from "../../server/api/route.ts";
import type { Refusal } from "../../src/support/refusal.ts";
import { addressOf, type Query, type RequestOptions, request } from "../shared/request.ts";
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

/** What a route answers with, when it answers in JSON. */
export type RouteAnswer<Of extends Route> = Exclude<ResultOf<Of>, Response>;

async function send(path: string, options: RequestOptions): Promise<Response> {
  try {
    return await request(path, { ...options, token: signIn.value.token ?? "" });
  } catch (error) {
    if ((error as Refusal).code === "unauthorized") setToken(null, "That is not this server’s admin token.");
    throw error;
  }
}

export async function call<Of extends Route>(
  method: string,
  path: string,
  options: RequestOptions = {},
): Promise<RouteAnswer<Of>> {
  return (await send(path, { ...options, method })).json();
}

export async function download(path: string, query: Query): Promise<void> {
  const response = await send(path, { query });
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

/** Reads a route, and again after every change. `everyMs` counts from each reply, and only while the tab is in view. */
export function useRoute<Of extends Route>(
  path: string | undefined,
  query: Query = {},
  everyMs?: number,
): Loaded<RouteAnswer<Of>> {
  const [loaded, setLoaded] = useState<Loaded<RouteAnswer<Of>>>({});
  const changes = useStore(revision);
  useEffect(() => {
    if (path === undefined) return setLoaded({});
    const abort = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    let wasOutage = false;
    const readLater = (delayMs: number | undefined): void => {
      if (delayMs !== undefined) timer = setTimeout(() => (document.hidden ? readLater(delayMs) : read()), delayMs);
    };
    async function read(): Promise<void> {
      const { data, error }: Loaded<RouteAnswer<Of>> = await call<Of>("GET", path!, {
        query,
        signal: abort.signal,
      }).then(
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
  }, [path && addressOf(path, query), changes, everyMs]);
  return loaded;
}
