import type { CST, Document } from "yaml";
import { Composer, isNode, isPair, isScalar, Lexer, LineCounter, Parser, stringify, visit } from "yaml";
import type { z } from "zod";
import {
  type CourseDraft,
  excerpt,
  type Problem,
  refuse,
  refuseTooMany,
  Unreadable,
} from "../../src/course/source/draft.ts";
import { type CourseSource, courseSchema } from "../../src/course/source/schema.ts";

/** In one item. More means that the file is no course at all. */
const MOST_UNKNOWN_KEYS = 20;
const DEEPEST_NESTING = 100;
const NOT_TEXT = new Set(["level", "min", "max", "keepOrder", "strictAccents"]);

export function readYaml(text: string): CourseDraft {
  refuseTooMany(text.match(/\b(?:term|question)"? ?:/g)?.length ?? 0);
  const lineCounter = new LineCounter();
  const tokens = tokensOf(text.replaceAll("\u00a0", " "), lineCounter);
  const [first, second] = new Composer({ uniqueKeys: false }).compose(tokens, true, text.length);
  const document = first!;
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line || 1;
  if (second) refuse(lineAt(second.range[0]), 'A second document starts here. Remove the "---", or split the file.');
  if (document.errors.length > 0) {
    const advice = "Indent with spaces, and put quotes around any text that holds a colon.";
    throw new Unreadable(
      document.errors.map(({ pos, message }) => ({ line: lineAt(pos[0]), message: `${message}. ${advice}` })),
    );
  }
  refuseRepeatedKeys(document, lineAt);
  const lineOf = (path: readonly PropertyKey[]): number => {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return lineAt(node.range[0]);
    return path.length > 0 ? lineOf(path.slice(0, -1)) : 1;
  };
  const parsed = courseSchema.safeParse(plainValueOf(document), { reportInput: true });
  if (!parsed.success) throw new Unreadable(parsed.error.issues.flatMap((issue) => problemsOf(issue, [], lineOf)));
  const { items, activities = [], ...settings } = parsed.data;
  return {
    ...settings,
    format: "YAML course",
    items: items.map((item, index) => ({ ...item, line: lineOf(["items", index]) })),
    activities: activities.map((activity, index) => ({ ...activity, line: lineOf(["activities", index]) })),
    problems: [],
  };
}

/** Composing recurses, and Node can abort outright when it runs out of stack there. */
function* tokensOf(text: string, lineCounter: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lineCounter.addNewLine);
  lineCounter.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > DEEPEST_NESTING)
      refuse(lineCounter.lineStarts.length, `This is nested over ${DEEPEST_NESTING} deep. Close each [ and {.`);
  }
  yield* parser.end();
}

/** The parser's own check takes time that grows with the square of the keys. */
function refuseRepeatedKeys(document: Document, lineAt: (offset: number) => number): void {
  const problems: Problem[] = [];
  visit(document, {
    Map: (_key, { items }): void => {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key) || seen.size < seen.add(key.value).size) continue;
        const message = `${excerpt(String(key.value))} is given twice. Remove one, or start a new item with "- ".`;
        problems.push({ line: lineAt(key.range?.[0] ?? 0), message });
      }
    },
  });
  if (problems.length > 0) throw new Unreadable(problems);
}

/** `meaning: 1.50` and `term: null` are text as typed, and a key with no value is absent. */
function plainValueOf(document: Document): unknown {
  visit(document, {
    Pair: (_key, { value }) => (isScalar(value) && value.value === null && !value.source ? visit.REMOVE : undefined),
    Scalar: (_key, scalar, path): void => {
      const parent = path.at(-1);
      const isText = !(isPair(parent) && NOT_TEXT.has(String(parent.key)));
      if (isText && typeof scalar.value !== "string") scalar.value = scalar.source ?? "";
      if (!isText && /^\d+$/.test(String(scalar.value))) scalar.value = Number(scalar.value);
    },
  });
  try {
    return document.toJS();
  } catch (error) {
    return refuse(1, `${(error as Error).message}. Write the text out instead of using * and & references.`);
  }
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
  if (name === undefined)
    return [{ line: 1, message: 'This is not a course. Start with "items:", then "- term:" and "meaning:" for each.' }];
  return [
    {
      line: lineOf(path),
      message: issue.input === undefined ? `"${name}" is missing. Add it.` : `"${name}": ${issue.message}.`,
    },
  ];
}

export function writeYaml(source: CourseSource, schemaAddress: string): string {
  return `# yaml-language-server: $schema=${schemaAddress}\n${stringify(source, { lineWidth: 0, aliasDuplicateObjects: false })}`;
}
