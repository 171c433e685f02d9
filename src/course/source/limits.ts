/** Each is set well above real use. */
export const COURSE_LIMITS = {
  fileBytes: 20 * 2 ** 20,
  /** The XML inside a workbook, unzipped. */
  unzippedBytes: 100 * 2 ** 20,
  /** Rows times columns, empty ones included. */
  workbookCells: 30_000_000,
  items: 50_000,
  /** Columns that are looked at, from the left. */
  columns: 64,
  /** A term or a meaning. */
  wordCharacters: 500,
  /** A question, an answer or an activity. */
  textCharacters: 2000,
  /** Options, accepted answers, gaps or pairs in one question. */
  answers: 50,
  /** Items that one authored activity teaches. */
  itemsPerActivity: 200,
} as const;
