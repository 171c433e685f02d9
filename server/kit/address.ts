import { BlockList, isIPv4 } from "node:net";
import { networkInterfaces } from "node:os";
import { Refusal } from "../../src/support/refusal.ts";
import { type Address, urlOf } from "../store/address.ts";

const HINT = "Give the server's address as the simulator reaches it, such as http://192.168.1.20:8080.";

/** Takes an address as people type it, and gives it with a scheme and with no slash at the end. */
export function parseAddress(text: string): string {
  const typed = text.includes("://") ? text.trim() : `http://${text.trim()}`;
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.search || url.hash || isWildcard(url.hostname)) {
    throw new Refusal("bad_address", `"${text}" cannot be called from a script. ${HINT}`);
  }
  return url.origin + url.pathname.replace(/(\/lsl)?\/*$/, "");
}

/** The address to put in scripts. A server that lets other machines in is given by its address on their network. */
export function scriptAddress(server: Address | null | undefined): string {
  if (!server) throw new Refusal("no_address", `The server has never run on this data. ${HINT}`);
  if (server.url !== server.localUrl || !isWildcard(server.host)) return server.url;
  const outward = Object.values(networkInterfaces())
    .flat()
    .find((each) => each?.family === "IPv4" && !each.internal);
  return outward ? urlOf(outward.address, server.port) : server.url;
}

function isWildcard(host: string): boolean {
  return ["0.0.0.0", "::", "[::]"].includes(host);
}

export function isLoopback(host: string): boolean {
  return ["localhost", "::1", "[::1]"].includes(host) || (isIPv4(host) && host.startsWith("127."));
}

/** The part of OpenSimulator's default `OutboundDisallowForUserScripts` in which a server can live. */
const PRIVATE = new BlockList();
for (const range of ["10.0.0.0/8", "100.64.0.0/10", "169.254.0.0/16", "172.16.0.0/12", "192.168.0.0/16"]) {
  const [network, bits] = range.split("/");
  PRIVATE.addSubnet(network!, Number(bits));
}

export function isPrivate(host: string): boolean {
  return isLoopback(host) || (isIPv4(host) && PRIVATE.check(host));
}

/** The line of OpenSim.ini that lets scripts call this address. */
export function exceptionLine(address: string): string {
  const { hostname, port, protocol } = new URL(address);
  return `OutboundDisallowForUserScriptsExcept = ${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
}
