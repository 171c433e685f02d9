import type { CourseDraft } from "../../src/course/source/draft.ts";
import type { ImportOptions } from "./options.ts";

/** Reads a zip archive as what it holds. */
export async function readZipped(bytes: Uint8Array, options: ImportOptions): Promise<CourseDraft> {
  return (await import("./tables/workbook.ts")).readWorkbook(bytes, options);
}
