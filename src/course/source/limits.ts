/** Each is set well above real use. */
export const COURSE_LIMITS = {
  fileBytes: 20 * 2 ** 20,
  /** An Anki package. Shared decks with sound reach a few hundred megabytes. */
  deckBytes: 500 * 2 ** 20,
  /** The database of notes inside one, unpacked. */
  collectionBytes: 200 * 2 ** 20,
  /** One picture or sound, and all of a course's. */
  mediaFileBytes: 10 * 2 ** 20,
  mediaBytes: 500 * 2 ** 20,
  /** The XML inside a workbook, unzipped. */
  unzippedBytes: 100 * 2 ** 20,
  /** Rows times columns, empty ones included. */
  workbookCells: 30_000_000,
  /** The last row of a sheet in Excel. */
  workbookRows: 1_048_576,
  items: 50_000,
  /** Levels of lists and keys in YAML or JSON. */
  nesting: 100,
  /** What the * references of a YAML file add to it, once written out. */
  referencedCharacters: 1_000_000,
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
  /** Resident memory of the process that reads one file. */
  readingBytes: 1536 * 2 ** 20,
  /** Its processor time. By the clock a busy server would refuse good files, since lessons go first. */
  readingSeconds: 60,
  /** By the clock, for a reader that is never given the processor. */
  readingClockSeconds: 600,
  /** Files being read or waiting for their turn, each of which is held in memory. */
  filesWaiting: 8,
} as const;
