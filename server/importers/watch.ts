import { unwatchFile, watchFile } from "node:fs";

const POLL_MILLISECONDS = 150;
/** Longer than a poll, so that a save made in several writes is read once, whole. */
const SETTLE_MILLISECONDS = 250;

/** Polls the path, not the file, so it survives saving by rename, symbolic links and network folders. */
export function watchCourseFile(path: string, onChange: () => void): () => void {
  let settling: NodeJS.Timeout | undefined;
  const listener = (): void => {
    clearTimeout(settling);
    settling = setTimeout(onChange, SETTLE_MILLISECONDS).unref();
  };
  watchFile(path, { interval: POLL_MILLISECONDS, persistent: false }, listener);
  return (): void => {
    clearTimeout(settling);
    unwatchFile(path, listener);
  };
}
