import { createHash, randomBytes, timingSafeEqual } from "node:crypto";

/** Hex, so that it survives a double-click, a URL and an LSL string. */
export function newSecret(): string {
  return randomBytes(24).toString("hex");
}

/** 32 signs, none easily taken for another. */
const CODE_SIGNS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

/** 40 bits, short enough to copy from a slip of paper. */
export function newPersonalCode(): string {
  return asPersonalCode([...randomBytes(8)].map((byte) => CODE_SIGNS[byte % CODE_SIGNS.length]).join(""));
}

/** As it is stored, however it was typed. */
export function asPersonalCode(typed: string): string {
  const signs = typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
  return `${signs.slice(0, 4)}-${signs.slice(4)}`;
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
