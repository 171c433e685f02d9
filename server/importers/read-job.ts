// The entry point of a process that reads one course file.
import { once } from "node:events";
import { serveJob, yieldProcessor } from "../support/child.ts";
import type { MediaFiles } from "../support/media-types.ts";
import type { ImportOptions } from "./options.ts";
import { type Imported, readCourseBytes, refusal } from "./read.ts";
import { type Caps, startWatchdog } from "./watchdog.ts";

export interface ReadingJob {
  /** How many bytes come on standard input. */
  readonly size: number;
  readonly fileName: string;
  readonly folder?: string;
  readonly options: ImportOptions;
  readonly caps: Caps;
  /** The id of the process that waits for the result. */
  readonly parent: number;
  readonly besideLessons?: boolean;
  readonly withSource?: boolean;
  readonly withFiles?: boolean;
}

/** The files' bytes go to standard output, one after another. In one message, a deck's would pause lessons. */
export interface ReadingResult extends Omit<Imported, "files"> {
  readonly fileSizes?: readonly (readonly [id: string, size: number])[];
}

serveJob(async (job: ReadingJob): Promise<ReadingResult> => {
  // First, since a thread inherits the priority of the one that starts it.
  startWatchdog(job.caps, job.parent);
  if (job.besideLessons) yieldProcessor();
  try {
    const bytes = await receive(job.size);
    const { source, files, ...imported } = await readCourseBytes(bytes, job.fileName, job.options, job.folder);
    return { ...imported, ...(job.withSource && { source }), ...(job.withFiles && files && (await send(files))) };
  } catch (error) {
    return refusal(
      `This file cannot be read: ${(error as Error).message.slice(0, 200)}. Save it again, as CSV or .xlsx.`,
    );
  }
});

async function receive(size: number): Promise<Buffer> {
  const bytes = Buffer.alloc(size);
  let length = 0;
  process.stdin.on("data", (piece: Buffer) => {
    length += piece.copy(bytes, length);
  });
  await once(process.stdin, "end");
  return bytes.subarray(0, length);
}

async function send(files: MediaFiles): Promise<Pick<ReadingResult, "fileSizes">> {
  for (const bytes of files.values()) await new Promise((resolve) => process.stdout.write(bytes, resolve));
  return { fileSizes: [...files].map(([id, { length }]) => [id, length]) };
}
