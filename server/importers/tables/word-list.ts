import { readNumber } from "../../../src/course/generate/questions.ts";
import { readGender } from "../../../src/course/notation/term.ts";
import { type CourseDraft, excerpt, type Located, type Problem, Unreadable } from "../../../src/course/source/draft.ts";
import type { CourseEntry, PartEntry } from "../../../src/course/source/schema.ts";
import { fold, tidy, unique, withoutAccents } from "../../../src/support/text.ts";
import { hasAnkiGaps, readAnkiGaps } from "../anki/cloze.ts";
import { leaveOut, questionEntry, Unaskable } from "../banks/question.ts";
import type { Role } from "../column-roles.ts";
import { plainText, tidyLines } from "../html.ts";
import { hasMedia, mediaIn } from "../media.ts";
import type { ImportOptions } from "../options.ts";
import { findHeader, readColumnName } from "./header.ts";
import { headingOf } from "./headings.ts";
import { findLayout } from "./layout.ts";
import { previewOf } from "./preview.ts";
import { refuseProse } from "./prose.ts";
import { cleanRows } from "./rows.ts";
import { filledCells, type Layout, type Row, type Table } from "./table.ts";

type Fields = Partial<Record<Role, string>>;

const HEADINGS_OPTION = "Use --headings.";

export async function readWordList(table: Table, options: ImportOptions): Promise<CourseDraft> {
  const header = findHeader(table.rows);
  const { above, rows } = cleanRows(table, header);
  let layout: Layout | undefined;
  try {
    if (!header && options.columns === undefined && options.separator === undefined) await refuseProse(table);
    layout = await findLayout(table, header, rows, options);
    return { ...draftOf(table, above, rows, layout, options), columns: previewOf(table, header, rows, layout.roles) };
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
  const notes: Problem[] = above.map((row) => ({
    line: row.line,
    message: `${excerpt(filledCells(row).join(" "))} is above the list, and is not taught.`,
  }));
  if (layout.advice) notes.push({ line: rows[0]!.line, ...layout.advice });
  let topic: string | undefined;
  for (const row of rows) {
    const { line } = row;
    const fields = fieldsOf(row, layout, table);
    if (isUnfilled(row, fields)) continue;
    const heading = headingOf(row, fields.term, fields.meaning);
    if (heading && options.headings) {
      topic = heading;
      continue;
    }
    try {
      const entry = entryOf({ ...fields, topic: fields.topic ?? topic }, choicesOf(row, layout), row, table);
      items.push({ ...entry, ...levelOf(fields.level, line, problems), line });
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
      const message = `${excerpt(filledCells(row)[0] ?? "")} is left out. ${error.message}`;
      const advice = "If it is a section heading, choose to make section headings topics.";
      problems.push(heading ? { line, message: `${message} ${advice}`, option: HEADINGS_OPTION } : { line, message });
    }
  }
  // Mostly faulty rows mean a file that was misread: serving the rest would teach nonsense.
  if (problems.length > 3 * items.length) throw new Unreadable(problems);
  const columns = layout.roles
    .map((role) => role ?? "-")
    .join(",")
    .replace(/(?:,-)+$/, "");
  const title = above[0] && tidy(filledCells(above[0]).join(" ").replace(/^#+/, "")).slice(0, 200);
  return { format: `${table.format}, columns ${columns}`, title, language: layout.language, items, problems, notes };
}

/** A row that was numbered or given a tick box in advance, and never filled in. */
function isUnfilled(row: Row, { term, meaning, question, answer }: Fields): boolean {
  return (
    !(term ?? meaning ?? question ?? answer) &&
    filledCells(row).every((cell) => /^\s*(?:\d+\.?|true|false|vrai|faux)\s*$/i.test(cell))
  );
}

function fieldsOf({ cells }: Row, { roles }: Layout, { html }: Table): Fields {
  const fields: Fields = {};
  for (const [index, role] of roles.entries()) {
    const cell = cells[index]?.replace(/\[sound:[^[\]]*\]|\*\*(?=\p{L})|(?<=[\p{L})])\*\*/gu, "") ?? "";
    const text = html === false || role === "link" ? tidyLines(cell) : plainText(cell);
    // A line break in a cell most often parts two meanings, or two forms.
    const joint = role === "term" ? " / " : role === "meaning" ? "; " : " ";
    if (role && text && !/^#(?:N\/A|REF!|VALUE!|NAME\?|DIV\/0!|ERROR\S*)$/.test(text))
      fields[role] = role === "question" ? text : text.replaceAll("\n", joint);
  }
  return fields;
}

function choicesOf({ cells }: Row, { roles }: Layout): string[] {
  return cells.filter((_, index) => roles[index] === "choice").map((cell) => tidy(plainText(cell)));
}

/** The answer is one of the choices, the letter or number of one, or the right one beside wrong ones. */
function withChoices(answer: string, choices: readonly string[]): PartEntry {
  const position = /^[a-f]$/i.test(answer) ? Number.parseInt(answer, 16) - 10 : Number(answer) - 1;
  const isPosition = /^[a-f]$/i.test(answer) || choices.every((choice) => !/^\d+$/.test(choice));
  const right =
    choices.find((choice) => choice === answer) ??
    choices.find((choice) => fold(choice) === fold(answer)) ??
    ((isPosition && choices[position]) || answer);
  return { answer: right, choices: unique([...choices.filter(Boolean), right]) };
}

function entryOf(fields: Fields, choices: readonly string[], row: Row, table: Table): CourseEntry {
  const { term, meaning, question, answer, object, example, plural, reading, note, link } = fields;
  const activities = note || link ? [{ text: note ?? link!, link }] : undefined;
  const embedded = mediaIn(row.cells.join(" "));
  const [picture, sound] = [fields.picture ?? embedded.picture, fields.sound ?? embedded.sound];
  const common = {
    object,
    topic: table.ankiColumns ? fields.topic?.split("::").at(-1) : fields.topic,
    picture,
    sound,
    activities,
  };
  const front = question ?? term;
  if (front && hasAnkiGaps(front)) {
    const { text, parts } = readAnkiGaps(front);
    return { ...questionEntry(text, parts, { explanation: answer ?? meaning }), ...common };
  }
  if (row.fault) leaveOut(row.fault);
  if (question && answer)
    return { question, ...(choices.some(Boolean) ? withChoices(answer, choices) : { answer }), ...common };
  if (!term || !meaning) {
    if (row.cells.some(hasMedia))
      leaveOut("One side is an image or a sound alone, which a dialog cannot show. Add words to it.");
    const missing = question ? "answer" : term ? "meaning" : answer ? "question" : "term";
    leaveOut(
      `It has no ${missing}. Add one${table.separator && filledCells(row).length === row.cells.length ? `, after ${table.separator === "\t" ? "a tab" : `"${table.separator}"`}` : ""}.`,
    );
  }
  const article =
    fields.article && !fold(term).startsWith(`${fold(fields.article)} `)
      ? fields.article.replace(/(?<!['’])$/, " ")
      : "";
  const gender = readGender(fields.gender ?? "");
  return {
    term: article + term,
    meaning,
    example,
    reading: reading === term ? undefined : reading,
    gender,
    plural,
    ...common,
  };
}

const LEVEL_WORDS = [
  /^(?:easy|facile|beginner|debutant|basic)/,
  /^(?:medium|moyen|intermedia)/,
  /^(?:hard|diffic|advanced|avance)/,
];

/** "2", "Niveau 2", "A2", "N5" or "easy". Only the order matters. */
function levelOf(written: string | undefined, line: number, problems: Problem[]): { level?: number } {
  if (written === undefined) return {};
  const text = withoutAccents(fold(written));
  const [, band, step] = /^([abc])([12])/.exec(text) ?? [];
  const japanese = /^(?:jlpt )?n([1-5])$/.exec(text)?.[1];
  const number = readNumber(text.replace(/^\p{L}+ ?/u, ""));
  if (band) return { level: 2 * "abc".indexOf(band) + Number(step) };
  if (japanese) return { level: 6 - Number(japanese) };
  if (Number.isInteger(number) && number >= 0) return { level: number };
  const level = LEVEL_WORDS.findIndex((words) => words.test(text)) + 1;
  if (level === 0)
    problems.push({
      line,
      message: `The level ${excerpt(written)} is not understood, so the item is in the first. Write a number, or A1 to C2.`,
    });
  return level === 0 ? {} : { level };
}
