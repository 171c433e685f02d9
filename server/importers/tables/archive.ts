import { strFromU8, type UnzipFileInfo, unzipSync } from "fflate";
import { Parser } from "htmlparser2";
import { refuse } from "../../../src/course/source/draft.ts";
import { COURSE_LIMITS } from "../../../src/course/source/limits.ts";

const SAVE_AS = "Save it as .xlsx or CSV.";
/** Files that are taken for workbooks, each by a part that only it has. */
const OTHER_FORMATS: readonly [RegExp, string][] = [
  [
    /^word\/document\d*\.xml$/,
    "This is a Word document, which holds prose and is not read as a course. If it holds a list, copy that into a spreadsheet or a text file, with a term and its meaning on each line.",
  ],
  [
    /^META-INF\/manifest\.xml$/,
    `This is an OpenDocument file, such as an .ods spreadsheet, which is not read. ${SAVE_AS}`,
  ],
  [/^xl\/workbook\.bin$/, `This is a binary .xlsb workbook, which is not read. ${SAVE_AS}`],
  [/^Index\/Document\.iwa$/, "This is a Numbers or Pages file, which is not read. Export it as Excel or CSV."],
];
/** A workbook nests about ten deep, and the parser's time grows with the square of the nesting. */
const MOST_DEPTH = 100;

/** A workbook's XML parts, by their paths in lower case. Another format, or too much XML, is refused unzipped. */
export function unzipWorkbook(bytes: Uint8Array): Map<string, Uint8Array> {
  let unzipped = 0;
  const isXml = ({ name, originalSize }: UnzipFileInfo): boolean => {
    const [, refusal] = OTHER_FORMATS.find(([part]) => part.test(name)) ?? [];
    if (refusal) refuse(1, refusal);
    if (!/\.(?:xml|rels)$/i.test(name)) return false;
    unzipped += originalSize;
    if (unzipped > COURSE_LIMITS.unzippedBytes)
      refuse(
        1,
        `The workbook unzips to more than ${COURSE_LIMITS.unzippedBytes / 2 ** 20} MB. Save the word list alone, as CSV.`,
      );
    return true;
  };
  const parts = Object.entries(unzipSync(bytes, { filter: isXml }));
  return new Map(parts.map(([path, part]) => [path.toLowerCase().replaceAll("\\", "/"), part]));
}

export type Attributes = Readonly<Record<string, string | undefined>>;

export interface XmlVisitor {
  /** `ancestors` ends with the parent. */
  open?(tag: string, attributes: Attributes, ancestors: readonly string[]): void;
  text?(text: string, ancestors: readonly string[]): void;
  close?(tag: string): void;
}

/** Walks a part without building its tree. Names come without their prefixes, which each program picks for itself. */
export function visitXml(part: Uint8Array | undefined, visitor: XmlVisitor): void {
  const unprefixed = (name: string): string => name.slice(name.indexOf(":") + 1);
  const ancestors: string[] = [];
  let attributes: Record<string, string> = {};
  const parser = new Parser(
    {
      onattribute: (name, value) => {
        attributes[unprefixed(name)] = value;
      },
      onopentag: (name) => {
        visitor.open?.(unprefixed(name), attributes, ancestors);
        attributes = {};
        if (ancestors.push(unprefixed(name)) > MOST_DEPTH) throw new RangeError("The XML is nested too deep.");
      },
      ontext: (text) => visitor.text?.(text, ancestors),
      onclosetag: () => {
        const tag = ancestors.pop() ?? "";
        visitor.close?.(tag);
      },
    },
    { xmlMode: true },
  );
  parser.write(part ? strFromU8(part) : "");
  if (ancestors.length > 0) throw new RangeError("The XML breaks off.");
}
