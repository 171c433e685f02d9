import { readFileSync } from "node:fs";
import type { WorldPhrases } from "../../src/locales/index.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { packagePath } from "../support/package-root.ts";

export interface ScriptSettings {
  /** The server as the simulator reaches it, with no slash at the end. */
  readonly address: string;
  /** Empty for a HUD. */
  readonly secret: string;
  readonly phrases: WorldPhrases;
  readonly quietStart?: boolean;
}

/** lsl/tutor.lsl with its settings filled in. */
export function fillScript({ address, secret, phrases, quietStart }: ScriptSettings): string {
  const values: Readonly<Record<string, string>> = {
    SERVER: stringLiteral(`${address}/lsl`),
    WORLD_KEY: stringLiteral(secret),
    QUIET_START: quietStart ? "TRUE" : "FALSE",
    TEXT_WAITING: stringLiteral(phrases.waiting),
    TEXT_FULL: stringLiteral(phrases.full),
    TEXT_UNPAIRED: stringLiteral(phrases.unpaired),
  };
  return readFileSync(packagePath("lsl", "tutor.lsl"), "utf8").replace(
    /^(\w+) (\w+) = .*;$/gm,
    (declaration, type: string, name: string) => (name in values ? `${type} ${name} = ${values[name]};` : declaration),
  );
}

/** The address and the key of a script that was filled in. */
export function readScript(source: string): Pick<ScriptSettings, "address" | "secret"> {
  const setting = (name: string): string => {
    const literal = new RegExp(`^string ${name} = "(.*)";`, "m").exec(source)?.[1];
    if (literal === undefined) throw new Refusal("bad_script", `That is not a Tutorbridge script: it sets no ${name}.`);
    return literal.replace(/\\(.)/g, "$1");
  };
  return { address: setting("SERVER"), secret: setting("WORLD_KEY") };
}

function stringLiteral(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}
