import { type CourseDraft, lineCounter, refuse } from "../../../src/course/source/draft.ts";
import { COURSE_LIMITS } from "../../../src/course/source/limits.ts";
import { languageNamed } from "../languages.ts";
import type { ImportOptions } from "../options.ts";
import { all, type Element, offsetOf, one, parseXml } from "../xml.ts";
import { readWordList } from "./word-list.ts";

const ADVICE = "Save it again in Parley, or export it as CSV.";

const textOf = (parent: Element | undefined, tag: string): string => String(one(parent, tag)?.["#text"] ?? "").trim();

/** KVTML 2, which Parley and KWordQuiz save: a column for each language, and lessons as topics. */
export async function readParley(text: string, options: ImportOptions): Promise<CourseDraft> {
  const root = parseXml(text, "kvtml", ADVICE);
  const languages = all(one(root, "identifiers"), "identifier").slice(0, COURSE_LIMITS.columns);
  if (languages.length < 2) refuse(1, `This Parley file (KVTML) is not of version 2, or has one language. ${ADVICE}`);
  const topics = new Map<unknown, string>();
  const lessons = [...all(one(root, "lessons"), "container")];
  for (const lesson of lessons) {
    for (const entry of all(lesson, "entry")) topics.set(entry["@_id"], textOf(lesson, "name"));
    for (const inner of all(lesson, "container")) lessons.push(inner);
  }
  const lineAt = lineCounter(text);
  const rows = all(one(root, "entries"), "entry").map((entry) => {
    const sides = new Map(all(entry, "translation").map((side) => [side["@_id"], textOf(side, "text")]));
    const cells = languages.map((language) => sides.get(language["@_id"]) ?? "");
    return { line: lineAt(offsetOf(entry)), cells, topic: topics.get(entry["@_id"]) };
  });
  const names = languages.map((language) => {
    const name = textOf(language, "name");
    return languageNamed(name) ? name : textOf(language, "locale").replace(/[_-].*/, "");
  });
  const table = { format: "Parley (KVTML)", rows: [{ line: 1, cells: names }, ...rows], hasHeader: true };
  return { ...(await readWordList(table, options)), title: textOf(one(root, "information"), "title") || undefined };
}
