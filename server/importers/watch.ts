import { unwatchFile, watchFile } from "node:fs";
import type { Course } from "../../src/course/model.ts";

const POLL_MILLISECONDS = 150;
/** Longer than a poll, so that a save made in several writes is read once, whole. */
const SETTLE_MILLISECONDS = 250;

/**
 * Polls the path, not the file, so it survives saving by rename, symbolic links and network folders.
 * Polling cannot see a save that came before its first look, so `differsFromReading` is asked once, after that look.
 */
export function watchCourseFile(
  path: string,
  onChange: () => void,
  differsFromReading: () => Promise<boolean>,
): () => void {
  let hasMissedNothing = false;
  let settling = setTimeout(async (): Promise<void> => {
    if ((await differsFromReading()) && !hasMissedNothing) listener();
  }, SETTLE_MILLISECONDS).unref();
  function listener(): void {
    // One save must not count as two, since a second confirms a file that looks half saved.
    hasMissedNothing = true;
    clearTimeout(settling);
    settling = setTimeout(onChange, SETTLE_MILLISECONDS).unref();
  }
  watchFile(path, { interval: POLL_MILLISECONDS, persistent: false }, listener);
  return (): void => {
    hasMissedNothing = true;
    clearTimeout(settling);
    unwatchFile(path, listener);
  };
}

/** So few can be deleted from the end by hand, and are quickly put back. */
const FEW_ITEMS = 5;

/** Whether `after` is the opening of `before`: broken off inside an entry, or with a third or more gone. */
export function looksCutShort({ items: before }: Course, { items: after }: Course): boolean {
  const lost = before.length - after.length;
  if (lost <= 0) return false;
  const [last, was] = [after.at(-1)!.prompt, before[after.length - 1]!.prompt];
  const isBrokenOff = last !== was && was.startsWith(last);
  // The same save may have edited some of what it did write.
  const opening = new Set(before.slice(0, after.length + FEW_ITEMS).map(({ id }) => id));
  const isOpening = after.filter(({ id }) => opening.has(id)).length >= 0.8 * (after.length - Number(isBrokenOff));
  return isOpening && (isBrokenOff || lost >= Math.max(FEW_ITEMS, before.length / 3));
}
