// The entry point of a process that reads one course file.
import { serveJob, yieldProcessor } from "../support/child.ts";
import type { ImportOptions } from "./options.ts";
import { type Imported, readCourseBytes, refusal } from "./read.ts";
import { type Caps, startWatchdog } from "./watchdog.ts";

export interface ReadingJob {
  readonly bytes: Uint8Array;
  readonly fileName: string;
  readonly options: ImportOptions;
  readonly caps: Caps;
  /** The id of the process that waits for the result. */
  readonly parent: number;
  readonly besideLessons?: boolean;
  readonly withSource?: boolean;
}

serveJob(
  async ({ bytes, fileName, options, caps, parent, besideLessons, withSource }: ReadingJob): Promise<Imported> => {
    // First, since a thread inherits the priority of the one that starts it.
    startWatchdog(caps, parent);
    if (besideLessons) yieldProcessor();
    try {
      const { source, ...imported } = await readCourseBytes(bytes, fileName, options);
      return withSource ? { ...imported, source } : imported;
    } catch (error) {
      return refusal(
        `This file cannot be read: ${(error as Error).message.slice(0, 200)}. Save it again, as CSV or .xlsx.`,
      );
    }
  },
);
