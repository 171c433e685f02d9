import { createHash } from "node:crypto";
import { Refusal } from "../../../src/support/refusal.ts";

export const WIRE_VERSION = "1";

export const WIRE_LIMITS = {
  /** A script sends about 1,000 characters, or one long answer. A program's line may hold a whole encoded event. */
  requestBytes: 65_536,
  /** Scripts send at most five. */
  inputs: 20,
  /** Further inputs wait for the next request. Scripts accept twice this, so that the first always fits. */
  replyBytes: 2048,
  /** A captured request is of no use after this; before it, it counts as a repeat. */
  clockSeconds: 300,
  chatBytes: 1000,
} as const;

/** The object that sent a request. */
export interface Sender {
  readonly keyId: string;
  /** The avatar wearing a HUD; empty for an object that holds the world key. */
  readonly wearer: string;
  /** Unix seconds. */
  readonly time: number;
  readonly name: string;
  readonly description: string;
  /** Whole metres in its region, as "x,y,z". */
  readonly position: string;
}

export interface ScriptInput {
  readonly id: string;
  /** Empty when the object speaks for itself. */
  readonly avatar: string;
  readonly avatarName: string;
  /** A verb, then after a space whatever it carries. */
  readonly content: string;
}

export interface WireRequest {
  readonly signature: string;
  /** What the signature covers, exactly as it arrived. */
  readonly signed: Buffer;
  readonly sender: Sender;
  readonly inputs: readonly ScriptInput[];
}

const SIGNATURE_BYTES = 64;
const INPUT_ID = /^[\w-]{1,40}$/;
const POSITION = /^(-?\d{1,6},-?\d{1,6},-?\d{1,6})?$/;

/** SHA-256 of the secret and the text, then of the secret and that: OpenSimulator has no HMAC. */
export function sign(secret: string, text: string | Buffer): string {
  const inner = createHash("sha256").update(secret).update(text).digest("hex");
  return createHash("sha256")
    .update(secret + inner)
    .digest("hex");
}

/** A station derives the same secret and hands it to the HUD in-world, so it never travels over HTTP. */
export function hudSecret(worldSecret: string, wearer: string): string {
  return sign(worldSecret, `hud ${wearer}`);
}

export function parseRequest(body: Buffer): WireRequest {
  const signed = body.subarray(SIGNATURE_BYTES + 1);
  const [from, ...inputs] = signed.toString().split("\n", WIRE_LIMITS.inputs + 2);
  if (!from!.startsWith("from|")) throw malformed("A request is a signature, a `from` line, then `input` lines.");
  if (inputs.length > WIRE_LIMITS.inputs) throw malformed(`A request has at most ${WIRE_LIMITS.inputs} inputs.`);
  const signature = body.toString("latin1", 0, SIGNATURE_BYTES);
  return { signature, signed, sender: parseSender(from!), inputs: inputs.filter(Boolean).map(parseInput) };
}

function parseSender(text: string): Sender {
  const fields = fieldsOf(text);
  const [, version, keyId = "", wearer = "", time = "", name = "", description = "", position = ""] = fields;
  if (version !== WIRE_VERSION) {
    throw new Refusal("wrong_version", "This script is from another release. Replace it: run `tutorbridge kit`.");
  }
  if (fields.length !== 8 || !/^-?\d{1,12}$/.test(time) || !POSITION.test(position)) {
    throw malformed("The second line must be from|1|key id|wearer|time|name|description|x,y,z.");
  }
  return { keyId, wearer, time: Number(time), name, description, position };
}

function parseInput(text: string): ScriptInput {
  const fields = fieldsOf(text);
  const [verb, id = "", avatar = "", avatarName = "", content = ""] = fields;
  if (verb !== "input" || fields.length !== 5 || !INPUT_ID.test(id)) {
    throw malformed("An input must be input|id|avatar|name|content, with an id of letters, digits and dashes.");
  }
  return { id, avatar, avatarName, content };
}

/** Tolerant of broken sequences, such as half an emoji: refusing one would block the script's whole queue. */
export function fieldsOf(text: string): string[] {
  return text.split("|", 20).map((field) => (field.includes("%") ? field.replace(/(%[0-9a-f]{2})+/gi, decode) : field));
}

function decode(escapes: string): string {
  return Buffer.from(escapes.replaceAll("%", ""), "hex").toString();
}

/** Only what would break a line is escaped: a script's memory is short, and an escaped accent takes six characters. */
export function line(...fields: readonly string[]): string {
  return fields.map((field) => field.replace(/[%|\n\r\0]/g, encode)).join("|");
}

function encode(character: string): string {
  // LSL strings end at a null.
  return character === "\0" ? " " : encodeURIComponent(character);
}

export function replyBody(lines: readonly string[]): string {
  return `${lines.join("\n")}\nend`;
}

function malformed(message: string): Refusal {
  return new Refusal("malformed", message);
}
