import { createHash, randomBytes, timingSafeEqual } from "node:crypto";

/** Hex, so that it survives a double-click, a URL and an LSL string. */
export function newSecret(): string {
  return randomBytes(24).toString("hex");
}

export function digest(text: string | Uint8Array): Buffer {
  return createHash("sha256").update(text).digest();
}

/** Compares digests, so that the time taken tells nothing of either secret, not even its length. */
export function sameSecret(first: string, second: string): boolean {
  return timingSafeEqual(digest(first), digest(second));
}

export function bearerToken(authorization: string | undefined): string {
  return /^Bearer +(.+)$/i.exec(authorization ?? "")?.[1] ?? "";
}
