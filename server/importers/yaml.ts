import { dump } from "js-yaml";
import { z } from "zod";
import {
  type CourseDraft,
  excerpt,
  type Located,
  type Problem,
  refuseTooMany,
  Unreadable,
} from "../../src/course/source/draft.ts";
import { type CourseSource, courseSchema } from "../../src/course/source/schema.ts";
import type { ImportOptions } from "./options.ts";
import { tableOfRecords } from "./tables/records.ts";
import { readYamlValues } from "./yaml-values.ts";

/** In one item. More means that the file is no course at all. */
const MOST_UNKNOWN_KEYS = 20;
/** A fault takes far more memory to describe than to write. */
const MOST_PROBLEMS = 1000;
const NOT_A_COURSE = 'This is not a course. Start with "items:", then "- term:" and "meaning:" for each.';

/** The course with its two lists unchecked, so that checking can stop part-way through them. */
const outlineSchema = courseSchema.extend({
  items: z.array(z.unknown()).min(1),
  activities: z.array(z.unknown()).optional(),
});

export async function readYaml(text: string, options: ImportOptions): Promise<CourseDraft> {
  refuseTooMany(text.match(/\b(?:term|question)"? ?:/g)?.length ?? 0);
  const values = readYamlValues(text);
  const { root, lineOf } = values;
  const table = tableOfRecords(values);
  if (table) return (await import("./tables/word-list.ts")).readWordList(table, options);
  const problems: Problem[] = [];

  function checked<T>(schema: z.ZodType<T>, value: unknown, path: readonly PropertyKey[]): T | undefined {
    const { data, error } = schema.safeParse(value, { reportInput: true });
    for (const problem of error?.issues.flatMap((issue) => problemsOf(issue, path, lineOf)) ?? []) {
      if (problems.push(problem) < MOST_PROBLEMS) continue;
      const message = `Reading stopped here, at ${MOST_PROBLEMS} problems. Correct these first.`;
      throw new Unreadable([...problems, { line: problem.line, message }]);
    }
    return data;
  }

  function listAt<T>(key: "items" | "activities", schema: z.ZodType<T>): Located<T>[] {
    const list = (root as Record<string, unknown> | undefined)?.[key];
    return (Array.isArray(list) ? list : []).map((value, index) => ({
      ...checked(schema, value, [key, index])!,
      line: lineOf([key, index]),
    }));
  }

  const outline = checked(outlineSchema, root, []);
  const items = listAt("items", courseSchema.shape.items.element);
  const activities = listAt("activities", courseSchema.shape.activities.unwrap().element);
  if (problems.length > 0) throw new Unreadable(problems);
  return { ...outline, format: "YAML course", items, activities, problems };
}

function problemsOf(
  issue: z.core.$ZodIssue,
  parent: readonly PropertyKey[],
  lineOf: (path: readonly PropertyKey[]) => number,
): Problem[] {
  const path = [...parent, ...issue.path];
  const name = path.findLast((key) => typeof key === "string");
  if (issue.code === "invalid_union" && issue.input !== undefined) {
    const faults = (issues: readonly z.core.$ZodIssue[]): number =>
      issues.reduce((sum, each) => sum + (each.code === "unrecognized_keys" ? each.keys.length : 1), 0);
    const closest = issue.errors.reduce((best, branch) => (faults(branch) < faults(best) ? branch : best));
    return closest.flatMap((each) => problemsOf(each, path, lineOf));
  }
  if (issue.code === "unrecognized_keys") {
    const advice = "Check its spelling and indentation. Inside { }, put quotes around text that holds a comma.";
    return issue.keys.slice(0, MOST_UNKNOWN_KEYS).map((key) => ({
      line: lineOf([...path, key]),
      message: `${excerpt(key)} is not a known key here. ${advice}`,
    }));
  }
  if (name === undefined) return [{ line: 1, message: NOT_A_COURSE }];
  return [
    {
      line: lineOf(path),
      message: issue.input === undefined ? `"${name}" is missing. Add it.` : `"${name}": ${issue.message}.`,
    },
  ];
}

export function writeYaml(source: CourseSource, schemaAddress: string): string {
  return `# yaml-language-server: $schema=${schemaAddress}\n${dump(source, { lineWidth: -1, noRefs: true, skipInvalid: true })}`;
}
