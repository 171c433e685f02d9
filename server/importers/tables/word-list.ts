import { isLabel } from "../../../src/course/notation/labels.ts";
import {
  type CourseDraft,
  excerpt,
  type Located,
  type Problem,
  refuseTooMany,
  Unreadable,
} from "../../../src/course/source/draft.ts";
import type { CourseEntry } from "../../../src/course/source/schema.ts";
import { tidy } from "../../../src/support/text.ts";
import { Unaskable } from "../banks/question.ts";
import type { ImportOptions } from "../options.ts";
import { readColumnName } from "./column-names.ts";
import { inOneDirection } from "./direction.ts";
import { headerOf } from "./header.ts";
import { headingOf, isComment } from "./headings.ts";
import { findLayout, layoutLine } from "./layout.ts";
import { levelOf } from "./levels.ts";
import { previewOf } from "./preview.ts";
import { refuseProse } from "./prose.ts";
import { entriesOf, fieldsOf, isUnfilled } from "./row-entry.ts";
import { cleanRows } from "./rows.ts";
import { filledCells, type Layout, type Row, type Table } from "./table.ts";

const HEADINGS_OPTION = "Use --headings.";

export async function readWordList(table: Table, options: ImportOptions): Promise<CourseDraft> {
  const { header, doubt } = headerOf(table);
  const { above, rows } = cleanRows(table, header);
  let layout: Layout | undefined;
  try {
    if (!header && options.columns === undefined && options.separator === undefined) await refuseProse(table);
    layout = await findLayout(table, header, rows, options);
    const draft = await inOneDirection(draftOf(table, above, rows, layout, options), table, options);
    const line = layoutLine(table, header, rows);
    return {
      ...draft,
      notes: [
        ...(doubt ? [doubt] : []),
        ...(layout.doubts ?? []).map((each) => ({ line, ...each })),
        ...(draft.notes ?? []),
      ],
      columns: previewOf(table, header, rows, layout.roles),
    };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    const named = options.columns?.split(",").map(readColumnName) ?? header?.columns ?? [];
    throw new Unreadable(
      error.problems,
      previewOf(table, header, rows, layout?.roles ?? named.map(({ role }) => role)),
    );
  }
}

function draftOf(
  table: Table,
  above: readonly Row[],
  rows: readonly Row[],
  layout: Layout,
  options: ImportOptions,
): CourseDraft {
  const items: Located<CourseEntry>[] = [];
  const problems: Problem[] = [];
  // The last line above the list heads its first section, as the same line further down would.
  const opening = options.headings && above.at(-1);
  let topic =
    opening && rows.some((row) => isComment(row) || filledCells(row).length === 1)
      ? headingOf(opening, undefined, undefined)
      : undefined;
  const titles = topic ? above.slice(0, -1) : above;
  const notes: Problem[] = titles.map((row) => ({
    line: row.line,
    message: `${excerpt(filledCells(row).join(" "))} is above the list, and is not taught.`,
  }));
  const comments: Row[] = [];
  const reported = new Set<string>();
  const isFirst = (value: string): boolean => reported.size < reported.add(value).size;
  for (const row of rows) {
    const { line } = row;
    const fields = fieldsOf(row, layout, table);
    if (isUnfilled(row, fields)) continue;
    const heading = headingOf(row, fields.term, fields.meaning);
    if (heading && options.headings) {
      topic = heading;
      continue;
    }
    if (table.separator && !table.ankiColumns && isComment(row)) {
      comments.push(row);
      continue;
    }
    try {
      const entries = entriesOf({ ...fields, topic: fields.topic ?? topic ?? row.topic }, row, layout, table);
      const level = fields.level === undefined ? undefined : levelOf(fields.level);
      refuseTooMany(items.push(...entries.map((entry) => ({ ...entry, ...(level !== undefined && { level }), line }))));
      if (fields.level && level === undefined && isFirst(`level ${fields.level}`))
        problems.push({
          line,
          message: `The level ${excerpt(fields.level)} is not understood, so its items are in the first. Write a number, or A1 to C2.`,
        });
      const { gender = "" } = fields;
      if (
        entries.some((entry) => "term" in entry && !entry.gender) &&
        /\p{L}/u.test(gender) &&
        !isLabel(gender) &&
        isFirst(`gender ${gender}`)
      )
        notes.push({
          line,
          message: `${excerpt(gender)} names no one gender, so the words that have it get none. Write m, f, n or c for a noun.`,
        });
      // Columns that the teacher has named are read, however few rows fill them.
      const unread = row.surplus?.filter((_, place, all) => !layout.roles[row.cells.length - all.length + place]) ?? [];
      if (unread.length > 0)
        notes.push({ line, message: `${excerpt(unread.join(" "))} is past the last column, and is not read.` });
      if (heading)
        notes.push({
          line,
          message: `${excerpt(fields.term ?? heading)} looks like a section heading. If it is, choose to make section headings topics.`,
          option: HEADINGS_OPTION,
        });
    } catch (error) {
      if (!(error instanceof Unaskable)) throw error;
      const message = `${excerpt(fields.term ?? fields.question ?? fields.meaning ?? filledCells(row)[0] ?? "")} is left out. ${error.message}`;
      const advice = "If it is a section heading, choose to make section headings topics.";
      problems.push(heading ? { line, message: `${message} ${advice}`, option: HEADINGS_OPTION } : { line, message });
    }
  }
  if (comments[0]) {
    const message = `${excerpt(filledCells(comments[0]).join(" "))}${comments.length > 1 ? ` and ${comments.length - 1} more lines like it are` : " is"} not taught. If such lines are section headings, choose to make section headings topics.`;
    notes.push({ line: comments[0].line, message, option: HEADINGS_OPTION });
  }
  // Mostly faulty rows mean a file that was misread: serving the rest would teach nonsense.
  if (problems.length > 3 * items.length) throw new Unreadable(problems);
  const columns = layout.roles
    .map((role) => role ?? "-")
    .join(",")
    .replace(/(?:,-)+$/, "");
  const title = titles[0] && tidy(filledCells(titles[0]).join(" ").replace(/^#+/, "")).slice(0, 200);
  return { format: `${table.format}, columns ${columns}`, title, language: layout.language, items, problems, notes };
}
