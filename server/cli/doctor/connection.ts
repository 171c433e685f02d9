import { isLoopback } from "../../kit/address.ts";
import type { Address } from "../../store/address.ts";
import { encodeRequest } from "../../transports/lsl/client.ts";
import { fieldsOf } from "../../transports/lsl/wire.ts";
import type { Diagnosis } from "./finding.ts";

const PATIENCE_MS = 5000;

/** Sends what a script would, with nothing in it to record. */
export async function checkReach(address: string, secret: string): Promise<Diagnosis> {
  const body = encodeRequest(secret, []);
  const problem = (code: string, message: string, fix: string): Diagnosis => ({ level: "problem", code, message, fix });
  let response: Response;
  try {
    response = await fetch(`${address}/lsl`, {
      method: "POST",
      body,
      redirect: "manual",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
  } catch (error) {
    const { cause, message } = error as Error & { cause?: { code?: string; message: string } };
    const fix =
      "Check the host, the port, any firewall or proxy, and --host. If the address has changed, make a new kit.";
    return problem("unreachable", `Nothing answers at ${address} (${cause?.code ?? cause?.message ?? message}).`, fix);
  }
  const text = await response.text();
  if (response.status !== 200 || !text.endsWith("\nend")) {
    const fix = "Use the server's own address. A proxy has to pass POST /lsl on unchanged, with no redirect or login.";
    return problem("not_tutorbridge", `${address} answers, but not as Tutorbridge (status ${response.status}).`, fix);
  }
  const [verb, code] = fieldsOf(text.split("\n", 1)[0]!);
  if (verb === "error" && code === "unauthorized") {
    return problem("other_server", `The server at ${address} refuses the key.`, "Check --data: it may be another's.");
  }
  return { level: "ok", code: "reachable", message: `A signed request to ${address} is answered.` };
}

export function checkBinding({ host, port }: Address, address: string): Diagnosis[] {
  if (!isLoopback(host) || address.startsWith("https:")) return [];
  return [
    {
      level: "warning",
      code: "loopback",
      message: `The server listens on ${host}, so only a simulator on this machine can reach it.`,
      fix: `For one elsewhere, run "tutorbridge serve" with --host 0.0.0.0 --port ${port}, then make a new kit.`,
    },
  ];
}
