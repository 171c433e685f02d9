import { dirname } from "node:path";
import type { Readable } from "node:stream";
import { COURSE_LIMITS } from "../../src/course/source/limits.ts";
import { startChild } from "../support/child.ts";
import type { MediaFiles } from "../support/media-types.ts";
import { TaskQueue } from "../support/task-queue.ts";
import type { ImportOptions } from "./options.ts";
import { type Imported, readBytes, refusal, refusalForSize } from "./read.ts";
import type { ReadingJob, ReadingResult } from "./read-job.ts";
import { type Caps, OUT_OF_MEMORY, OUT_OF_TIME } from "./watchdog.ts";

const CAPS: Caps = { bytes: COURSE_LIMITS.readingBytes, seconds: COURSE_LIMITS.readingSeconds };
/** The heap's part of the cap. Near it V8 collects its garbage, which would otherwise count against the cap. */
const HEAP_SHARE = 0.8;
const SMALLER = "Split it into smaller files, or save the word list alone, as CSV.";

export interface ReadingTerms extends Pick<ReadingJob, "folder" | "withFiles"> {
  /** Ends the reading with a refusal, so that a server that is stopping need not wait for it. */
  readonly signal?: AbortSignal;
  readonly caps?: Caps;
  /** False before the server listens, when there is nothing to give way to. */
  readonly besideLessons?: boolean;
}

const queue = new TaskQueue();
let waiting = 0;

/** Reads in a process of its own, which gives way to lessons. Whatever becomes of it, the result is a course or a refusal. */
export async function readCourseApart(
  bytes: Uint8Array,
  fileName: string,
  options: ImportOptions,
  reading: ReadingTerms = {},
): Promise<Imported> {
  const oversize = refusalForSize(bytes);
  if (oversize) return oversize;
  if (waiting >= COURSE_LIMITS.filesWaiting)
    return refusal(`${waiting} other files are waiting to be read. Try this one again in a minute.`);
  waiting++;
  try {
    const { folder, withFiles, besideLessons = true } = reading;
    return await queue.run(() => readInChild(bytes, { fileName, options, folder, withFiles, besideLessons }, reading));
  } finally {
    waiting--;
  }
}

/** The same caps for a command, which has no lessons to give way to and may want the `source` with its `files`. */
export async function readForCommand(
  path: string,
  options: ImportOptions,
  { withSource }: Pick<ReadingJob, "withSource"> = {},
): Promise<Imported> {
  const bytes = await readBytes(path);
  const job = { fileName: path, folder: dirname(path), options, withSource, withFiles: withSource };
  return bytes instanceof Uint8Array ? readInChild(bytes, job, {}) : bytes;
}

async function readInChild(
  bytes: Uint8Array,
  job: Omit<ReadingJob, "size" | "caps" | "parent">,
  { signal, caps = CAPS }: ReadingTerms,
): Promise<Imported> {
  const heapLimit = `--max-old-space-size=${Math.floor((HEAP_SHARE * caps.bytes) / 2 ** 20)}`;
  const clockLimit = COURSE_LIMITS.readingClockSeconds * 1000;
  const started = performance.now();
  let lastWords = "";
  try {
    const child = startChild<ReadingResult>(
      "../importers/read-job",
      { ...job, size: bytes.length, caps, parent: process.pid },
      {
        serialization: "advanced",
        stdio: ["pipe", "pipe", "pipe", "ipc"],
        env: { ...process.env, NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} ${heapLimit}` },
        timeout: clockLimit,
        killSignal: "SIGKILL",
        signal,
      },
    );
    child.process.stderr?.on("data", (chunk: Buffer) => {
      lastWords = (lastWords + chunk).slice(-20_000);
    });
    // A reader that ends early closes its input, and its result says why.
    child.process.stdin?.on("error", () => undefined).end(bytes);
    const cutIntoFiles = job.withFiles ? collectFiles(child.process.stdout) : undefined;
    const { fileSizes, ...imported } = await child.result;
    return fileSizes && cutIntoFiles ? { ...imported, files: cutIntoFiles(fileSizes) } : imported;
  } catch (error) {
    if (signal?.aborted) return refusal("The server stopped before the file was read. Try again once it is running.");
    if (lastWords.includes(OUT_OF_MEMORY))
      return refusal(`Reading this file takes more than ${caps.bytes / 2 ** 20} MB of memory. ${SMALLER}`);
    if (lastWords.includes(OUT_OF_TIME))
      return refusal(`Reading this file takes more than ${caps.seconds} seconds. ${SMALLER}`);
    if (performance.now() - started >= clockLimit)
      return refusal("The machine was too busy to read this file. Try again when it is quieter.");
    return refusal(
      `Reading this file was cut short (${(error as Error).message}). Try again, or split it into smaller files.`,
    );
  }
}

/** Copies a reader's output as it comes, into room that the system provides only as it is filled. */
function collectFiles(output: Readable | null): (sizes: NonNullable<ReadingResult["fileSizes"]>) => MediaFiles {
  let room: Buffer | undefined;
  let length = 0;
  output?.on("data", (piece: Buffer) => {
    room ??= Buffer.allocUnsafeSlow(COURSE_LIMITS.mediaBytes);
    length += piece.copy(room, length);
  });
  return (sizes): MediaFiles => {
    const files = new Map<string, Uint8Array>();
    let end = 0;
    for (const [id, size] of sizes) {
      if (room) files.set(id, room.subarray(end, end + size));
      end += size;
    }
    if (end !== length) throw new Error("its pictures and sounds did not arrive whole");
    return files;
  };
}
