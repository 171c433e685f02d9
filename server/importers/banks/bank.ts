import {
  type CourseDraft,
  excerpt,
  type Located,
  type Problem,
  refuseTooMany,
} from "../../../src/course/source/draft.ts";
import type { QuestionEntry } from "../../../src/course/source/schema.ts";
import { GAP } from "../../../src/support/text.ts";
import { hasMedia } from "../media.ts";
import { keepMedia, type QuestionMedia } from "./attachments.ts";
import { leaveOut, Unaskable } from "./question.ts";

/** Where a question stands, and how to read it. */
export interface BankSource {
  readonly line: number;
  readonly name: string;
  readonly read: () => QuestionEntry;
  readonly media?: QuestionMedia;
}

export function readBank(format: string, sources: readonly BankSource[]): CourseDraft {
  refuseTooMany(sources.length);
  const items: Located<QuestionEntry>[] = [];
  const problems: Problem[] = [];
  const notes: Problem[] = [];
  const files = new Map<string, Uint8Array>();
  for (const { line, name, read, media = { text: "" } } of sources) {
    try {
      const entry = read();
      if (!entry.question.replaceAll(GAP, "").trim()) {
        leaveOut(
          hasMedia(media.text)
            ? "It is a picture or a sound alone, and a dialog needs words. Add some."
            : "It has no text. Write the question before its answers.",
        );
      }
      const { kept, losses } = keepMedia(media, files);
      items.push({ ...entry, ...kept, line });
      if (losses.length > 0)
        notes.push({
          line,
          message: `${excerpt(entry.question)} ${losses.join(" It ")} See that it still makes sense.`,
        });
    } catch (error) {
      if (!(error instanceof Unaskable)) throw error;
      problems.push({ line, message: `${excerpt(name)} is left out. ${error.message}` });
    }
  }
  return { format, items, problems, notes, ...(files.size > 0 && { media: files }) };
}
