// The console bundles this file, so it imports nothing.

/** What a column of a word list can hold, as the `columns` option names it. */
export const COLUMN_ROLES = [
  "term",
  "meaning",
  "question",
  "answer",
  "choice",
  "object",
  "topic",
  "level",
  "example",
  "gender",
  "article",
  "plural",
  "inflections",
  "reading",
  "note",
  "link",
  "sound",
  "picture",
] as const;
export type Role = (typeof COLUMN_ROLES)[number];

/** In place of a role, for a column that is not read. */
export const IGNORED_COLUMN = "-";

/** Any other role is one column's. */
export function isRepeatable(role: string | undefined): boolean {
  return role === "choice" || role === "inflections";
}
