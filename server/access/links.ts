import { createHmac } from "node:crypto";
import type { Caller, WorldKey } from "./caller.ts";
import { sameSecret } from "./secrets.ts";

const LINK = /^learner\.(\w+)\.([\w-]+)\.(\w+)$/;

/** A secret that acts for one learner alone. It is derived, so revoking the key revokes it too. */
export function learnerSecret(key: WorldKey, learner: string): string {
  return createHmac("sha256", key.secret).update(`learner\n${learner}`).digest("hex").slice(0, 40);
}

/** The token in a learner's link. It stands wherever a world key does. */
export function learnerToken(key: WorldKey, learner: string): string {
  return `learner.${key.id}.${Buffer.from(learner).toString("base64url")}.${learnerSecret(key, learner)}`;
}

export function callerOfLink(token: string, findKey: (id: string) => WorldKey | undefined): Caller | undefined {
  const [, keyId = "", encodedLearner = "", secret = ""] = LINK.exec(token) ?? [];
  const key = findKey(keyId);
  const learner = Buffer.from(encodedLearner, "base64url").toString();
  return key && sameSecret(secret, learnerSecret(key, learner)) ? { key, learner } : undefined;
}
