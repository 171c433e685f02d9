import type { Credential, LearnersHouse } from "../../server/api/pages/game.ts";
import { request } from "../shared/request.ts";

/** What lets someone play. */
export interface Pass {
  readonly token: string;
  readonly house: LearnersHouse;
  /** What a newcomer typed at the door. */
  readonly code?: string;
  readonly name?: string;
}

/** The house, with the object that was looked for when it was fetched. */
export type SeenHouse = LearnersHouse & { readonly find?: string };

/** The guest who played last in this browser. A link from the teacher is never kept here. */
const LAST_GUEST = "tutorbridge.guest";

export function lastGuest(): { token: string; invitation?: string } | null {
  return JSON.parse(localStorage.getItem(LAST_GUEST) ?? "null");
}

export function forgetGuest(): void {
  localStorage.removeItem(LAST_GUEST);
}

export async function fetchHouse(token: string, query?: { floor?: number; find?: string }): Promise<LearnersHouse> {
  return (await request("/play/house", { token, query })).json();
}

export async function passOf(token: string): Promise<Pass> {
  return { token, house: await fetchHouse(token) };
}

export async function newGuest(credential: Credential): Promise<Pass> {
  const { token } = await (await request("/play/guests", { method: "POST", body: credential })).json();
  const invitation = "invitation" in credential ? credential.invitation : undefined;
  localStorage.setItem(LAST_GUEST, JSON.stringify({ token, invitation }));
  return { ...(await passOf(token)), ...("code" in credential && credential) };
}

/** The pass that a link's fragment gives, if it holds a token or an invitation. */
export async function passFromLink(link: string): Promise<Pass | undefined> {
  const { token, invitation } = fieldsOfLink(link);
  if (token) return passOf(token);
  if (!invitation) return undefined;
  const guest = lastGuest();
  const returning = guest?.invitation === invitation ? await passOf(guest.token).catch(() => undefined) : undefined;
  return returning ?? newGuest({ invitation });
}

export function fieldsOfLink(link: string): Record<string, string | undefined> {
  return Object.fromEntries(new URLSearchParams(link.split("#")[1]));
}
