import { Unreadable } from "../../../src/course/source/draft.ts";
import { IGNORED_COLUMN } from "../column-roles.ts";
import type { ImportOptions } from "../options.ts";
import { headerOf } from "./header.ts";
import { findLayout } from "./layout.ts";
import { cleanRows } from "./rows.ts";
import type { Layout, Table } from "./table.ts";

/** The `columns` option describes a workbook's `first` list. This is the same choice for a sheet in another order. */
export async function matchingColumns(sheet: Table, first: Table, options: ImportOptions): Promise<string | undefined> {
  if (options.columns === undefined || sheet === first) return options.columns;
  const chosen = options.columns.split(",");
  const [own, model] = [await foundRoles(sheet, options), await foundRoles(first, options)];
  if (!own || !model) return options.columns;
  const names = Array.from({ length: Math.max(own.length, chosen.length) }, (_, index) => {
    const role = own[index];
    const twin = role === model[index] ? index : role ? model.indexOf(role) : -1;
    return (twin < 0 ? role : chosen[twin]) ?? IGNORED_COLUMN;
  });
  return names.join(",");
}

async function foundRoles(sheet: Table, options: ImportOptions): Promise<Layout["roles"] | undefined> {
  const { header } = headerOf(sheet);
  try {
    return (await findLayout(sheet, header, cleanRows(sheet, header).rows, { ...options, columns: undefined })).roles;
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}
