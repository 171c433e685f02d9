import { Refusal } from "../../src/support/refusal.ts";
import { readLocalAccess } from "../access/local-access.ts";
import type { AnyRequest, RequestArguments, ResultOf, RouteName } from "../api/calls.ts";
import { methodAndPath, searchOf } from "../api/calls.ts";
import { requireDatabase } from "../store/database.ts";
import { isLocked } from "../store/lock.ts";

type Send = (path: string, init: RequestInit) => Response | Promise<Response>;

/** The teacher's routes, as a command calls them. */
export class Admin {
  /** The running server's address; undefined when none is running. */
  readonly url: string | undefined;
  readonly #send: Send;
  readonly #token: string;

  constructor(send: Send, token: string, url?: string) {
    this.#send = send;
    this.#token = token;
    this.url = url;
  }

  static at(url: string, token: string): Admin {
    return new Admin((path, init) => fetch(url + path, init), token, url);
  }

  async request<Name extends RouteName>(name: Name, ...[request]: RequestArguments<Name>): Promise<Response> {
    const { params, query = {}, body }: AnyRequest = request ?? {};
    const [method, path] = methodAndPath(name, params);
    const headers = { Authorization: `Bearer ${this.#token}`, "Content-Type": "application/json" };
    const response = await this.#send(`${path}?${searchOf(query)}`, { method, headers, body: JSON.stringify(body) });
    if (response.ok) return response;
    const { error } = (await response.json()) as { error: { code: string; message: string } };
    throw new Refusal(error.code, error.message);
  }

  async call<Name extends RouteName>(name: Name, ...request: RequestArguments<Name>): Promise<ResultOf<Name>> {
    return (await this.request(name, ...request)).json() as Promise<ResultOf<Name>>;
  }
}

/** Runs `task` against the server that holds the folder or, when none does, against the same routes in this process. */
export async function withAdmin<Result>(folder: string, task: (admin: Admin) => Promise<Result>): Promise<Result> {
  requireDatabase(folder);
  if (isLocked(folder)) {
    const { url, token } = readLocalAccess(folder);
    return task(Admin.at(url, token));
  }
  const [{ openServices, optionsFromEnvironment }, { createApp }] = await Promise.all([
    import("../api/services.ts"),
    import("../api/app.ts"),
  ]);
  const services = openServices({ ...optionsFromEnvironment(), folder, logLevel: "error" });
  try {
    return await task(new Admin(createApp(services).request, services.access.localToken));
  } finally {
    await services.close();
  }
}
