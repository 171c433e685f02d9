import { createHash } from "node:crypto";

/** What a lesson would have said aloud. */
export interface Audible {
  readonly sound?: string;
  readonly speak?: string;
}

/** The name of its sound in an object's inventory. Hashed, since learners can list an object's contents. */
export function soundName({ sound, speak }: Audible): string | undefined {
  const source = sound ?? speak;
  return source && `sound-${createHash("sha256").update(source).digest("hex").slice(0, 12)}`;
}
