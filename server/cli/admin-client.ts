import { Refusal } from "../../src/support/refusal.ts";
import { readLocalAccess } from "../access/local-access.ts";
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

  async request(method: string, path: string, body?: unknown): Promise<Response> {
    const headers = { Authorization: `Bearer ${this.#token}`, "Content-Type": "application/json" };
    const response = await this.#send(path, { method, headers, body: JSON.stringify(body) });
    if (response.ok) return response;
    const { error } = (await response.json()) as { error: { code: string; message: string } };
    throw new Refusal(error.code, error.message);
  }

  async call<Result>(method: string, path: string, body?: unknown): Promise<Result> {
    return (await this.request(method, path, body)).json() as Promise<Result>;
  }

  get<Result>(path: string): Promise<Result> {
    return this.call("GET", path);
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
    return await task(new Admin(createApp(services).request, services.localToken));
  } finally {
    await services.close();
  }
}

export function forClass(path: string, classId: string): string {
  return `${path}?${new URLSearchParams({ class: classId })}`;
}
