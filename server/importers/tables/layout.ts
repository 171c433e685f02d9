import { excerpt, refuse } from "../../../src/course/source/draft.ts";
import { fold } from "../../../src/support/text.ts";
import { COLUMN_ROLES, type Role } from "../column-roles.ts";
import { plainText } from "../html.ts";
import { isNameIn, nameOf } from "../languages.ts";
import type { ImportOptions } from "../options.ts";
import { type Header, type HeaderColumn, readColumnName } from "./header.ts";
import { filledCells, type Layout, type Row, type Table } from "./table.ts";

import { isFilled, isText, layoutFromContent } from "./unheaded.ts";

const SAMPLE_ROWS = 300;
const NAME_COLUMNS = "Name each with --columns, as in --columns term,meaning,-.";

export async function findLayout(
  table: Table,
  header: Header | undefined,
  rows: readonly Row[],
  options: ImportOptions,
): Promise<Layout> {
  if (options.columns !== undefined) return readColumnsOption(options.columns, header);
  const full = rows.filter((row) => table.ankiColumns || filledCells(row).length > 1);
  const sample = full.filter((_, index) => index % Math.ceil(full.length / SAMPLE_ROWS) === 0);
  const width = Math.max(0, ...sample.map(({ cells }) => cells.length));
  const columns = Array.from({ length: width }, (_, column) =>
    sample.map(({ cells }) => plainText(cells[column] ?? "")),
  );
  if (header) return layoutFromHeader(header, columns, table.rows[header.position]!.line, options);
  return layoutFromContent(table, columns, rows[0]?.line ?? 1, options);
}

function readColumnsOption(names: string, header: Header | undefined): Layout {
  const roles = names.split(",").map((name) => {
    const { role } = readColumnName(name);
    if (!role && !/^\s*(?:-|_|skip|)\s*$/.test(name))
      refuse(
        1,
        `A column cannot hold ${excerpt(name)}. Choose one of: ${COLUMN_ROLES.join(", ")}.`,
        "In --columns, - skips a column.",
      );
    return role;
  });
  if (!hasPair(roles))
    refuse(
      1,
      "The columns chosen lack a term or a meaning. Choose one column for each, or for a question and its answer.",
      NAME_COLUMNS,
    );
  return { roles, language: header?.columns[roles.indexOf("term")]?.language };
}

function hasPair(roles: Layout["roles"]): boolean {
  return (
    (roles.includes("term") && roles.includes("meaning")) || (roles.includes("question") && roles.includes("answer"))
  );
}

function layoutFromHeader(
  { columns }: Header,
  contents: readonly string[][],
  line: number,
  options: ImportOptions,
): Layout {
  const roles = columns.map(({ role }) => role);
  const named = columns.filter(
    ({ role, language }, index) =>
      language && isFilled(contents[index]) && (!role || role === "term" || role === "meaning"),
  );
  const languages = named.filter((column) => named.find(({ language }) => language === column.language) === column);
  const assign = (column: HeaderColumn | undefined, role: Role): void => {
    if (!column) return;
    // Beside "English", a column "definition" gives way; beside "word", a column "phrase" is an example.
    if (roles.includes(role)) roles[roles.indexOf(role)] = undefined;
    roles[columns.indexOf(column)] = role;
  };
  if (languages.length >= 2 && !(hasPair(roles) && !options.language)) {
    const taught = taughtAmong(languages, line, options);
    const others = languages.filter((column) => column !== taught);
    assign(taught, "term");
    assign(others.find(({ language }) => language === "en") ?? others[0], "meaning");
  }
  const spare = columns.filter((_, index) => !roles[index] && isText(contents[index] ?? []));
  for (const role of ["term", "meaning"] as const) {
    if (hasPair(roles) || roles.includes(role)) continue;
    const standIn = columns[roles.indexOf(role === "term" ? "question" : "answer")];
    const inLanguage = spare.find((column) => column.language && !roles[columns.indexOf(column)]);
    assign(inLanguage ?? standIn ?? (spare.length === 1 ? spare[0] : undefined), role);
  }
  if (!hasPair(roles))
    refuse(
      line,
      "The header does not say which columns are the term and the meaning. Rename them so, or choose what each column holds.",
      NAME_COLUMNS,
    );
  const settled = withoutRepeats(roles, columns);
  return { roles: settled, language: columns[settled.indexOf("term")]?.language };
}

/** The first of two columns with one role keeps it, but a translation beats a definition, and a "phrase" is an example. */
function withoutRepeats(given: Layout["roles"], columns: readonly HeaderColumn[]): Layout["roles"] {
  const names = columns.map(({ name }) => fold(name));
  const hasTwoTerms = given.filter((role) => role === "term").length > 1;
  const roles = given.map((role, index) => (hasTwoTerms && names[index] === "phrase" ? "example" : role));
  const translation = names.findIndex((name, index) => roles[index] === "meaning" && /^tra[dn]/.test(name));
  const keeper = (role: Role | undefined): number =>
    role === "meaning" && translation >= 0 ? translation : roles.indexOf(role);
  return roles.map((role, index) => (role === "choice" || keeper(role) === index ? role : undefined));
}

function taughtAmong(columns: readonly HeaderColumn[], line: number, { language }: ImportOptions): HeaderColumn {
  const [first, second] = columns as [HeaderColumn, HeaderColumn];
  if (language) {
    const chosen = columns.find((column) => column.language === language.split("-")[0]);
    return (
      chosen ??
      refuse(
        line,
        `No column is headed ${nameOf(language)}. Correct the language taught, or choose what each column holds.`,
        "Use --language, or --columns term,meaning.",
      )
    );
  }
  // A header is written in the language that the class already speaks.
  const isInFirst = isNameIn(first.language!, second.language!, second.name) || second.name.trim().length === 2;
  if (first.language === "en" && isInFirst && columns.length === 2) return second;
  if (first.language !== "en" && (second.language === "en" || !isInFirst)) return first;
  const flags = columns.map((column) => `--language ${column.language}`).join(" or ");
  return refuse(
    line,
    `The columns are ambiguous: either ${excerpt(first.name)} or ${excerpt(second.name)} could be the language taught. Choose the language taught.`,
    `Use ${flags}.`,
  );
}
