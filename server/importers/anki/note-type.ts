import {
  type CourseDraft,
  excerpt,
  type FileColumn,
  type Problem,
  refuse,
  Unreadable,
} from "../../../src/course/source/draft.ts";
import { IGNORED_COLUMN, type Role } from "../column-roles.ts";
import type { ImportOptions } from "../options.ts";
import type { Table } from "../tables/table.ts";
import { readWordList } from "../tables/word-list.ts";
import type { Note, NoteType } from "./collection.ts";
import { type FieldRoles, rolesOf } from "./field-roles.ts";
import { describeFields, type Field } from "./fields.ts";
import { mediaPlacer, pictureFields, type RoleOf, recordingFields } from "./note-media.ts";

/** A field of the add-on that Anki's own image occlusion replaced. */
const OCCLUSION_FIELD = "Question Mask";

/** Reads the notes of one type as a word list whose columns are its fields. */
export async function readNoteType(
  type: NoteType,
  notes: readonly Note[],
  options: ImportOptions,
): Promise<CourseDraft> {
  const line = notes[0]?.line ?? 1;
  if (type.fields.includes(OCCLUSION_FIELD))
    refuse(line, "They are image occlusions, which hide parts of a picture and have no words to ask for.");
  const fields = describeFields(type, notes);
  const found = options.columns === undefined ? rolesOf(fields, options.language) : undefined;
  if (!found && options.columns === undefined)
    refuse(
      line,
      "They have words on one side only, and a picture or a sound alone cannot be asked. Add words to the other side.",
    );
  const headed = (columns: readonly FileColumn[] | undefined): FileColumn[] | undefined =>
    columns?.map((column, index) => ({ ...column, heading: type.fields[index] }));
  const roles = rolesInOrder(type, found);
  const columns =
    options.columns ?? (found?.isSettled ? roles.map((role) => role ?? IGNORED_COLUMN).join(",") : undefined);
  const table = tableOf(notes, roles);
  const draft = await readWordList(table, { ...options, columns }).catch((error: unknown) => {
    throw error instanceof Unreadable ? new Unreadable(error.problems, headed(error.columns)) : error;
  });
  const roleOf: RoleOf = ({ index }) => {
    const role = draft.columns?.[index]?.role;
    return role === IGNORED_COLUMN ? undefined : role;
  };
  const [placeMedia, noteAt] = [mediaPlacer(fields, roleOf), new Map(notes.map((note) => [note.line, note]))];
  const items = draft.items.map((entry) => {
    const note = noteAt.get(entry.line);
    return note ? { ...entry, ...placeMedia(entry, note) } : entry;
  });
  const read = fields.filter(roleOf).sort((one, other) => one.index - other.index);
  return {
    ...draft,
    format: read.map((field) => `${field.name} as ${roleOf(field)}`).join(", "),
    language: found?.language ?? fields.find((field) => roleOf(field) === "term")?.language ?? draft.language,
    items: items as CourseDraft["items"],
    notes: [...(draft.notes ?? []), ...doubtsOf(fields, roleOf, found).map((doubt) => ({ line, ...doubt }))],
    columns: headed(withMediaRoles(draft.columns, fields, roleOf)),
  };
}

/** So that a preview does not say "leave out" of the fields whose sound and picture are used. */
function withMediaRoles(columns: readonly FileColumn[] = [], fields: readonly Field[], roleOf: RoleOf): FileColumn[] {
  if (!fields.some((field) => roleOf(field) === "term")) return [...columns];
  const sound = recordingFields(fields, roleOf).find(({ filled }) => filled.sound > 0)?.index;
  const picture = pictureFields(fields, roleOf).find(({ filled }) => filled.picture > 0)?.index;
  return columns.map((column, index) => {
    const role = index === sound ? "sound" : index === picture ? "picture" : undefined;
    return role && column.role === IGNORED_COLUMN ? { ...column, role } : column;
  });
}

function rolesInOrder({ fields }: NoteType, found: FieldRoles | undefined): (Role | undefined)[] {
  const byIndex = new Map([...(found?.roles ?? [])].map(([{ index }, role]) => [index, role]));
  const roles = fields.map((_, index) => byIndex.get(index));
  // A cloze needs no second field, but a word list needs a second column.
  return roles.includes("question") && !roles.includes("answer") ? [...roles, "answer"] : roles;
}

function tableOf(notes: readonly Note[], roles: readonly (Role | undefined)[]): Table {
  const rows = notes.map(({ line, fields }) => ({
    line,
    cells: roles.map((_, index) => fields[index] ?? ""),
  }));
  // The reader of word lists tells the two sides by their words, unless it is given the columns.
  const others = [...roles.entries()].filter(([, role]) => role !== "term" && role !== "meaning");
  return { format: "Anki deck", rows, hasHeader: false, html: true, ankiColumns: new Map(others) };
}

function doubtsOf(fields: readonly Field[], roleOf: RoleOf, found: FieldRoles | undefined): Omit<Problem, "line">[] {
  const [term, meaning] = ["term", "meaning"].map((role) => fields.find((field) => roleOf(field) === role));
  if (!term || !meaning) return [];
  const doubts: Omit<Problem, "line">[] = [];
  if (found?.isGuessed) {
    doubts.push({
      message: `The field ${excerpt(term.name)} is taught, and ${excerpt(meaning.name)} is its meaning. For the other way round, choose the language taught.`,
      option: `Use --language ${meaning.language}.`,
    });
  }
  if (recordingFields(fields, roleOf).find(({ filled }) => filled.sound > 0) === meaning) {
    doubts.push({
      message: `The sounds in ${excerpt(meaning.name)}, the meaning, are played as recordings of the term. If that field is the one to teach, choose what each column holds.`,
      option: "Name each with --columns, as in --columns meaning,term.",
    });
  }
  return doubts;
}
