/** 32 signs, none easily taken for another. */
const CODE_SIGNS = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

/** 40 bits, short enough to copy from a slip of paper. The console calls this too, so it uses nothing of Node's. */
export function randomCode(): string {
  return [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => CODE_SIGNS[byte % CODE_SIGNS.length]).join("");
}

export function newPersonalCode(): string {
  return asPersonalCode(randomCode());
}

/** As it is stored, however it was typed. */
export function asPersonalCode(typed: string): string {
  const signs = typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
  return `${signs.slice(0, 4)}-${signs.slice(4)}`;
}
