import { extname } from "node:path";
import { type CourseDraft, refuse } from "../../src/course/source/draft.ts";
import { LOCALES } from "../../src/locales/index.ts";
import { decodeText } from "../support/text-file.ts";
import { AIKEN_ANSWER, AIKEN_OPTION, readAiken } from "./banks/aiken.ts";
import { readGift } from "./banks/gift.ts";
import type { ImportOptions } from "./options.ts";
import { shareOf } from "./tables/table.ts";

/** Tells a file's format by its content, since Moodle and Anki call everything .txt, and reads it. */
export async function readDraft(bytes: Uint8Array, fileName: string, options: ImportOptions): Promise<CourseDraft> {
  if (Buffer.from("PK\x03\x04").equals(bytes.subarray(0, 4)))
    return (await import("./zipped.ts")).readZipped(bytes, options);
  // A list pasted from a chat comes inside a Markdown fence.
  const text = decodeText(bytes)
    .replace(/\r\n?/g, "\n")
    .replace(/^```\w*$/gm, "");
  const opening = text.slice(0, 20_000).trimStart();
  if (text.trim() === "")
    refuse(1, "The file is empty. Write a term and its meaning on each line, as in: une lampe;lamp");
  if (opening.split("\0", 10).length === 10 || /^(?:%PDF|\{\\rtf)/.test(opening)) {
    refuse(1, "This is not a text file or an .xlsx workbook. Save it as .xlsx, CSV or plain text (UTF-8).");
  }
  const extension = extname(fileName).toLowerCase();
  const phrases = LOCALES[options.phrases ?? "en"].lessons;
  const lines = opening
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith("//"));
  if (/^\.(?:ya?ml|json)$/.test(extension) || /^items: *$/m.test(opening))
    return (await import("./yaml.ts")).readYaml(text);
  if (extension === ".xml" || /^<(?:\?xml|quiz|!--)/.test(opening))
    return (await import("./banks/moodle-xml.ts")).readMoodleXml(text, phrases);
  if (!/^\.[ct]sv$/.test(extension) && !/^#(?:separator|html):/.test(opening)) {
    if (extension === ".aiken" || looksLikeAiken(lines)) return readAiken(text);
    if (extension === ".gift" || looksLikeGift(lines)) return readGift(text, phrases);
  }
  const [{ readDelimited }, { readWordList }] = await Promise.all([
    import("./tables/delimited.ts"),
    import("./tables/word-list.ts"),
  ]);
  return readWordList(readDelimited(text, options.separator), options);
}

function looksLikeAiken(lines: readonly string[]): boolean {
  const options = shareOf(lines, (line) => AIKEN_OPTION.test(line));
  return options >= 0.5 || (options >= 0.2 && lines.some((line) => AIKEN_ANSWER.test(line)));
}

function looksLikeGift(lines: readonly string[]): boolean {
  const marked = /^(?:::|\$CATEGORY:|[=~}])|\{\s*(?:[=~#}]|$|(?:T|F|TRUE|FALSE|VRAI|FAUX)\s*(?:[#}]|$)|\d*:[A-Z]+:)/;
  return lines.some((line) => /\{|^\$CATEGORY:/.test(line)) && shareOf(lines, (line) => marked.test(line)) >= 0.2;
}
