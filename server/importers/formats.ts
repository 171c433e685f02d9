import { extname } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { type CourseDraft, refuse } from "../../src/course/source/draft.ts";
import { LOCALES } from "../../src/locales/index.ts";
import { encodingOf } from "../support/encoding.ts";
import { AIKEN_ANSWER, AIKEN_OPTION, readAiken } from "./banks/aiken.ts";
import { readGift } from "./banks/gift.ts";
import type { ImportOptions } from "./options.ts";
import { shareOf } from "./tables/table.ts";

/** Tells a file's format by its content, since Moodle and Anki call everything .txt, and reads it. */
export async function readDraft(bytes: Uint8Array, fileName: string, options: ImportOptions): Promise<CourseDraft> {
  if (Buffer.from("PK\x03\x04").equals(bytes.subarray(0, 4)))
    return (await import("./zipped.ts")).readZipped(bytes, options);
  if (isOldOffice(bytes))
    refuse(1, "This is an .xls workbook, another old Office file, or one with a password. Save it as .xlsx or CSV.");
  const extension = extname(fileName).toLowerCase();
  const encoding = encodingOf(bytes);
  const text = encoding && legacyHookDecode(bytes, encoding);
  if (text === undefined || /^\s*(?:%PDF|\{\\rtf)/.test(text)) {
    const kind = /^\.(?!txt|[ct]sv)\w{1,10}$/.test(extension) ? `a ${extension} file, and ` : "";
    refuse(
      1,
      `This is ${kind}not a text file, an .xlsx workbook or an Anki deck. Save it as .xlsx, CSV or plain text (UTF-8).`,
    );
  }
  // A list pasted from a chat comes inside a Markdown fence.
  const draft = await readText(text.replace(/\r\n?/g, "\n").replace(/^```\w*$/gm, ""), extension, options);
  if (encoding?.startsWith("utf")) return draft;
  return { ...draft, format: `${draft.format}, in ${encoding}`, guessedEncoding: encoding };
}

/** The container of Office files before 2007, and of any that has a password. */
function isOldOffice(bytes: Uint8Array): boolean {
  return Buffer.from("d0cf11e0a1b11ae1", "hex").equals(bytes.subarray(0, 8));
}

async function readText(text: string, extension: string, options: ImportOptions): Promise<CourseDraft> {
  const opening = text.slice(0, 20_000).trimStart();
  if (text.trim() === "")
    refuse(1, "The file is empty. Write a term and its meaning on each line, as in: une lampe;lamp");
  const phrases = LOCALES[options.phrases ?? "en"].lessons;
  const lines = opening
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith("//"));
  if (
    /^\.(?:ya?ml|json)$/.test(extension) ||
    /^items: *$/m.test(opening) ||
    /^(?:\[\s*){0,2}(?:\{\s*"|(?<=\[\s*\[\s*)")/.test(opening)
  )
    return (await import("./yaml.ts")).readYaml(text, options);
  if (extension === ".xml" || /^<(?:\?xml|quiz|kvtml|!--|!doctype|html)/i.test(opening)) {
    const root = /<([a-z][\w:.-]{0,40})/i.exec(opening.replace(/<!--.*?-->/gs, ""))?.[1] ?? "quiz";
    if (root === "quiz") return (await import("./banks/moodle-xml.ts")).readMoodleXml(text, phrases);
    if (root === "kvtml") return (await import("./tables/parley.ts")).readParley(text, options);
    refuse(
      1,
      `This is ${root === "html" ? "a web page" : `XML of the kind <${root}>`}, which is not read. Of XML, only Moodle's and Parley's are. Export the list as CSV, or paste it into a spreadsheet.`,
    );
  }
  if (!/^\.[ct]sv$/.test(extension) && !/^#(?:separator|html):/.test(opening)) {
    if (extension === ".aiken" || looksLikeAiken(lines)) return readAiken(text);
    if (extension === ".gift" || looksLikeGift(lines)) return readGift(text, phrases);
  }
  if (/^[ |]*:?-+:? *\|[ |:-]*-[ |:-]*$/m.test(opening))
    return (await import("./tables/markdown.ts")).readMarkdown(text, options);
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
