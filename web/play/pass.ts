import type { Admittance, Knock } from "../../server/api/pages/door.ts";
import type { LearnersHouse } from "../../server/api/pages/game.ts";
import { request } from "../shared/request.ts";

/** What lets someone play. */
export interface Pass {
  readonly token: string;
  readonly house: LearnersHouse;
  /** Whether they have only just been given their personal code. */
  readonly isNew?: boolean;
}

/** The house, with the object that was looked for when it was fetched. */
export type SeenHouse = LearnersHouse & { readonly find?: string };

export async function fetchHouse(token: string, query?: { floor?: number; find?: string }): Promise<LearnersHouse> {
  return (await request("/play/house", { token, query })).json();
}

export async function passOf(token: string): Promise<Pass> {
  const house = await fetchHouse(token);
  return { token: house.token ?? token, house };
}

export async function knock(body: Knock): Promise<Admittance> {
  return (await request("/play/guests", { method: "POST", body })).json();
}

export function fieldsOfLink(link: string): Record<string, string | undefined> {
  return Object.fromEntries(new URLSearchParams(link.split("#")[1]));
}
