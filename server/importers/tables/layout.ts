import { excerpt, refuse } from "../../../src/course/source/draft.ts";
import { hasAnkiGaps } from "../anki/cloze.ts";
import { COLUMN_ROLES } from "../column-roles.ts";
import { plainText } from "../html.ts";
import { withoutSoundTags } from "../media.ts";
import type { ImportOptions } from "../options.ts";
import { readColumnName } from "./column-names.ts";
import { layoutFromHeader } from "./headed.ts";
import type { Header } from "./header.ts";
import { filledCells, hasPair, type Layout, NAME_COLUMNS, type Row, sampleOf, type Table } from "./table.ts";
import { layoutFromContent } from "./unheaded.ts";

const SAMPLE_ROWS = 300;
const SIDES = /^(?:term|meaning|question|answer|choice)$/;

/** Where a doubt or a refusal about the columns is reported. */
export function layoutLine(table: Table, header: Header | undefined, rows: readonly Row[]): number {
  return (header ? table.rows[header.position] : rows[0])?.line ?? 1;
}

export async function findLayout(
  table: Table,
  header: Header | undefined,
  rows: readonly Row[],
  options: ImportOptions,
): Promise<Layout> {
  const full = rows.filter((row) => table.ankiColumns || filledCells(row).length > 1);
  // A cloze is a question whatever the other rows are, and says nothing of them.
  const others = full.filter(({ cells }) => !cells.some(hasAnkiGaps));
  const sample = sampleOf(others.length > 0 ? others : full, SAMPLE_ROWS);
  const width = Math.max(0, ...sample.map(({ cells }) => cells.length));
  const columns = Array.from({ length: width }, (_, column) =>
    sample.map(({ cells }) => plainText(withoutSoundTags(cells[column] ?? ""))),
  );
  if (options.columns !== undefined) return readColumnsOption(options.columns, header, columns);
  const line = layoutLine(table, header, rows);
  const named = header && (await layoutFromHeader(header, columns, line, options));
  if (named) return named;
  // Of a header whose names do not give the two sides, only the other columns are taken at its word.
  const extras = header?.columns.map(({ role }) => (SIDES.test(role ?? "") ? undefined : role)) ?? [];
  const found = await layoutFromContent(
    table,
    columns.map((cells, index) => (extras[index] && columns.length - extras.filter(Boolean).length >= 2 ? [] : cells)),
    line,
    options,
  );
  const roles = found.roles.map(
    (role, index) => role ?? (found.roles.includes(extras[index]) ? undefined : extras[index]),
  );
  return { ...found, roles, language: header?.columns[roles.indexOf("term")]?.language };
}

function readColumnsOption(names: string, header: Header | undefined, contents: readonly string[][]): Layout {
  const chosen = names.split(",").map((name) => {
    const { role } = readColumnName(name);
    if (!role && !/^\s*(?:-|_|skip|)\s*$/.test(name))
      refuse(
        1,
        `A column cannot hold ${excerpt(name)}. Choose one of: ${COLUMN_ROLES.join(", ")}.`,
        "In --columns, - skips a column.",
      );
    return role;
  });
  // An empty margin, as before a table's first bar, need not be counted.
  const margin = Math.max(
    0,
    contents.findIndex((cells) => cells.some(Boolean)),
  );
  const roles = chosen.slice(0, margin).some(Boolean) ? [...Array<undefined>(margin), ...chosen] : chosen;
  if (!hasPair(roles))
    refuse(
      1,
      "The columns chosen lack a term or a meaning. Choose one column for each, or for a question and its answer.",
      NAME_COLUMNS,
    );
  return { roles, language: header?.columns[roles.indexOf("term")]?.language };
}
