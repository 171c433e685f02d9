import { createHmac } from "node:crypto";
import type { Caller, WorldKey } from "./caller.ts";
import { sameSecret } from "./secrets.ts";

const LINK = /^learner\.(\w+)\.([\w-]+)\.(\w+)$/;

/**
 * A secret that acts for one learner alone. It is derived, so revoking the key revokes it too. With their personal
 * code, it also ends when that does: at their erasure, or when the teacher renews it.
 */
export function learnerSecret(key: WorldKey, learner: string, code?: string): string {
  const subject = code === undefined ? `learner\n${learner}` : `record\n${code}\n${learner}`;
  return createHmac("sha256", key.secret).update(subject).digest("hex").slice(0, 40);
}

/** The token in a learner's link. It stands wherever a world key does. */
export function learnerToken(key: WorldKey, learner: string, code?: string): string {
  return `learner.${key.id}.${Buffer.from(learner).toString("base64url")}.${learnerSecret(key, learner, code)}`;
}

export interface LinkLookUps {
  find(keyId: string): WorldKey | undefined;
  codeOf(key: WorldKey, learner: string): string | undefined;
}

export function callerOfLink(token: string, lookUps: LinkLookUps): Caller | undefined {
  const [, keyId = "", encodedLearner = "", secret = ""] = LINK.exec(token) ?? [];
  const key = lookUps.find(keyId);
  if (!key) return undefined;
  const learner = Buffer.from(encodedLearner, "base64url").toString();
  if (sameSecret(secret, learnerSecret(key, learner))) return { key, learner };
  const code = lookUps.codeOf(key, learner);
  return sameSecret(secret, learnerSecret(key, learner, code)) ? { key, learner, code } : undefined;
}
