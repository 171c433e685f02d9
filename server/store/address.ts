import { isIPv6 } from "node:net";
import type { Database } from "./database.ts";
import { readSetting, writeSetting } from "./settings.ts";

export interface Address {
  readonly host: string;
  readonly port: number;
  /** How a program on this machine reaches the server. */
  readonly localUrl: string;
  /** How scripts and learners reach it. */
  readonly url: string;
}

export function urlOf(host: string, port: number): string {
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

export function addressOf(host: string, port: number, publicUrl: string | undefined): Address {
  const localUrl = urlOf(host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host, port);
  return { host, port, localUrl, url: publicUrl?.replace(/\/+$/, "") ?? localUrl };
}

/** Whether only this machine can reach the server. */
export function isPrivate({ host, url, localUrl }: Address): boolean {
  return url === localUrl && ["127.0.0.1", "::1", "localhost"].includes(host);
}

export function readAddress(database: Database): Address | undefined {
  const stored = readSetting(database, "address");
  return stored === undefined ? undefined : JSON.parse(stored);
}

export function writeAddress(database: Database, address: Address): void {
  writeSetting(database, "address", JSON.stringify(address));
}
