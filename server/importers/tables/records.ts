import { COURSE_LIMITS } from "../../../src/course/source/limits.ts";
import { unique } from "../../../src/support/text.ts";
import type { YamlValues } from "../yaml-values.ts";
import { type Row, sampleOf, type Table } from "./table.ts";

const FORMAT = "list in JSON or YAML";
/** Keys that only a course has, so that a faulty one is reported as a course. */
const COURSE_KEYS = /^(?:items?|strictAccents|activities)$/i;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isTexts = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((each) => typeof each === "string");
const cellOf = (value: unknown): string => (typeof value === "string" ? value : isTexts(value) ? value.join("; ") : "");

/** Pairs, records, lists of them by topic, or terms as keys: how programs keep a word list. Undefined for anything else. */
export function tableOfRecords({ root, lineOf }: YamlValues): Table | undefined {
  if (isRecord(root) && Object.keys(root).some((key) => COURSE_KEYS.test(key))) return undefined;
  const entries = isRecord(root) ? Object.entries(root) : [];
  const lists = (Array.isArray(root) ? [[undefined, root] as const] : entries).flatMap(([key, list]) =>
    Array.isArray(list) && list.length > 0 && list.every((each) => typeof each === "object")
      ? { key, list: list as unknown[] }
      : [],
  );
  if (lists.length === 0) {
    const rows = entries.map(([term, meaning]) => ({ line: lineOf([term]), cells: [term, cellOf(meaning)] }));
    const isList =
      rows.length > 1 && rows.every(({ cells }) => cells[1]) && !entries.some(([key]) => /^(?:title|term)$/.test(key));
    return isList ? { format: FORMAT, rows, hasHeader: false } : undefined;
  }
  const records = lists.flatMap(({ list }) => list.filter(isRecord));
  const names = unique(sampleOf(records, 300).flatMap(Object.keys)).slice(0, COURSE_LIMITS.columns);
  const rows = lists.flatMap(({ key, list }) =>
    list.map((each, index): Row => {
      const values = isRecord(each)
        ? names.map((name) => each[name])
        : (each as unknown[]).slice(0, COURSE_LIMITS.columns);
      return {
        line: lineOf(key === undefined ? [index] : [key, index]),
        cells: values.map(cellOf),
        topic: lists.length > 1 ? key : undefined,
      };
    }),
  );
  return names.length > 0
    ? { format: FORMAT, rows: [{ line: 1, cells: names }, ...rows], hasHeader: true }
    : { format: FORMAT, rows };
}
