import type { Reply } from "../../../src/protocol/commands.ts";
import { keyIdOf } from "../../access/keys.ts";
import { fieldsOf, line, sign, WIRE_VERSION } from "./wire.ts";

/** The body of a signed request from a program, which has no name and no place. Each input is `[id, content]`. */
export function encodeRequest(secret: string, inputs: readonly (readonly [string, string])[]): string {
  const time = String(Math.floor(Date.now() / 1000));
  const from = line("from", WIRE_VERSION, keyIdOf(secret), "", time, "", "", "");
  const signed = [from, ...inputs.map(([id, content]) => line("input", id, "", "", content))].join("\n");
  return `${sign(secret, signed)}\n${signed}`;
}

/** The body to POST to /lsl for one event. */
export function encodeEvent(secret: string, event: object): string {
  return encodeRequest(secret, [["event", `event ${JSON.stringify(event)}`]]);
}

export function decodeReply(body: string): Reply {
  const found = body.endsWith("\nend") && /^(json|error)\|.*/ms.exec(body)?.[0].split("\n", 1)[0];
  if (!found) return { id: null, error: { code: "cut_short", message: "The reply is not a whole one from /lsl." } };
  const [verb, code = "", text = ""] = fieldsOf(found);
  return verb === "json" ? JSON.parse(text) : { id: null, error: { code, message: text } };
}
