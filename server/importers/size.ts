import { COURSE_LIMITS } from "../../src/course/source/limits.ts";

export const SIGNATURE_BYTES = 4;

/** Only a zip archive can be an Anki deck, which may be far larger than other files. */
export function sizeLimitOf(opening: Uint8Array): number {
  const isZip = Buffer.from("PK\x03\x04").equals(opening.subarray(0, SIGNATURE_BYTES));
  return isZip ? COURSE_LIMITS.deckBytes : COURSE_LIMITS.fileBytes;
}

export function tooLarge(limit: number): string {
  return `The file is larger than ${limit / 2 ** 20} MB. Split it, or export it without its pictures and sounds.`;
}
