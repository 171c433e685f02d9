import { unzipSync } from "fflate";
import { type CourseDraft, refuse } from "../../src/course/source/draft.ts";
import { COURSE_LIMITS } from "../../src/course/source/limits.ts";
import type { ImportOptions } from "./options.ts";
import { tooLarge } from "./size.ts";

/** Reads a zip archive as what it holds. */
export async function readZipped(bytes: Uint8Array, options: ImportOptions): Promise<CourseDraft> {
  if (isDeck(bytes)) return (await import("./anki/deck.ts")).readDeck(bytes, options);
  if (bytes.length > COURSE_LIMITS.fileBytes) refuse(1, tooLarge(COURSE_LIMITS.fileBytes));
  return (await import("./tables/workbook.ts")).readWorkbook(bytes, options);
}

function isDeck(bytes: Uint8Array): boolean {
  let isFound = false;
  try {
    unzipSync(bytes, {
      filter({ name }: { name: string }): boolean {
        isFound ||= name.startsWith("collection.anki2");
        return false;
      },
    });
    return isFound;
  } catch {
    // A download that was cut short has lost its list of files, but still opens with their names.
    return Buffer.from(bytes.subarray(0, 1000)).includes("collection.anki2");
  }
}
