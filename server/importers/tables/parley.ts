import { XMLParser } from "fast-xml-parser";
import { type CourseDraft, lineCounter, refuse } from "../../../src/course/source/draft.ts";
import { languageNamed } from "../languages.ts";
import type { ImportOptions } from "../options.ts";
import { readWordList } from "./word-list.ts";

/** As parsed: children in arrays under their tag, attributes under "@_name", text under "#text". */
type Element = Readonly<Record<string | symbol, unknown>>;

const all = (parent: Element | undefined, tag: string): Element[] => (parent?.[tag] as Element[] | undefined) ?? [];
const textOf = (parent: Element | undefined, tag: string): string => String(all(parent, tag)[0]?.["#text"] ?? "");

/** KVTML 2, which Parley and KWordQuiz save: a column for each language, and lessons as topics. */
export async function readParley(text: string, options: ImportOptions): Promise<CourseDraft> {
  const parser = new XMLParser({
    ignoreAttributes: false,
    parseTagValue: false,
    alwaysCreateTextNode: true,
    captureMetaData: true,
    isArray: (_name: string, _path: unknown, _isLeaf: boolean, isAttribute: boolean): boolean => !isAttribute,
  });
  const [root] = text.includes("<!ENTITY") ? [] : all(parser.parse(text), "kvtml");
  const languages = all(all(root, "identifiers")[0], "identifier");
  if (languages.length < 2)
    refuse(
      1,
      "This Parley file (KVTML) is not of version 2, or has one language. Save it again in Parley, or export it as CSV.",
    );
  const topics = new Map<unknown, string>();
  for (const lessons = all(all(root, "lessons")[0], "container"); lessons.length > 0; ) {
    const lesson = lessons.shift();
    for (const entry of all(lesson, "entry")) topics.set(entry["@_id"], textOf(lesson, "name"));
    lessons.push(...all(lesson, "container"));
  }
  const lineAt = lineCounter(text);
  const rows = all(all(root, "entries")[0], "entry").map((entry) => ({
    line: lineAt((entry[XMLParser.getMetaDataSymbol() as symbol] as { startIndex: number }).startIndex),
    cells: languages.map((language) =>
      textOf(
        all(entry, "translation").find((side) => side["@_id"] === language["@_id"]),
        "text",
      ),
    ),
    topic: topics.get(entry["@_id"]),
  }));
  const names = languages.map((language) =>
    languageNamed(textOf(language, "name"))
      ? textOf(language, "name")
      : textOf(language, "locale").replace(/[_-].*/, ""),
  );
  const draft = await readWordList(
    { format: "Parley (KVTML)", rows: [{ line: 1, cells: names }, ...rows], hasHeader: true },
    options,
  );
  return { ...draft, title: textOf(all(root, "information")[0], "title") || undefined };
}
