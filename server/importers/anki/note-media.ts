import { withoutFurigana } from "../../../src/course/notation/readings.ts";
import type { CourseEntry } from "../../../src/course/source/schema.ts";
import type { NamedMedia } from "../media.ts";
import { outsideGaps } from "./cloze.ts";
import type { Note } from "./collection.ts";
import { type Field, mediaInField } from "./fields.ts";

/** A picture of how the word is written. */
const SHOWS_TERM = /stroke|diagram/i;
/** The text of a lesson that is there for its recording. */
const LISTEN = "♪";

export type RoleOf = (field: Field) => string | undefined;

/** The fields that a word's recording is looked for in, the surest first. */
export function recordingFields(fields: readonly Field[], roleOf: RoleOf): Field[] {
  const withRole = (role: string): Field[] => fields.filter((field) => roleOf(field) === role);
  const [[term], [meaning]] = [withRole("term"), withRole("meaning")];
  const isOfAnother = ({ role, language, isOfExample }: Field): boolean =>
    (isOfExample && !term?.isOfExample) ||
    role === "meaning" ||
    role === "plural" ||
    (language !== undefined && language === meaning?.language);
  const own = fields
    .filter((field) => !roleOf(field) && field.filled.sound > 0 && field.filled.words < 0.5 && !isOfAnother(field))
    .sort((one, other) => other.filled.sound - one.filled.sound || one.index - other.index);
  return [
    ...withRole("sound"),
    ...withRole("term"),
    ...withRole("reading"),
    ...own.slice(0, 1),
    ...withRole("meaning"),
  ];
}

/** The same for the picture of its meaning. */
export function pictureFields(fields: readonly Field[], roleOf: RoleOf): Field[] {
  const rank = (field: Field): number => (roleOf(field) === "picture" ? -1 : field.filled.words);
  return fields
    .filter((field) => rank(field) < 0 || !SHOWS_TERM.test(field.name))
    .sort((one, other) => rank(one) - rank(other));
}

/** Gives each entry its note's picture and sounds, where they belong. A note can have several of each. */
export function mediaPlacer(
  fields: readonly Field[],
  roleOf: RoleOf,
): (entry: CourseEntry, note: Note) => Partial<CourseEntry> {
  const recordings = recordingFields(fields, roleOf);
  const ofExample = fields.filter(
    (field) => roleOf(field) === "example" || (field.isOfExample && field.role !== "meaning"),
  );
  const pictured = pictureFields(fields, roleOf);
  const asking = fields.filter((field) => {
    const role = roleOf(field);
    return role ? ["question", "picture", "sound"].includes(role) : field.side === "front";
  });
  const cloze = fields.find(({ filters }) => filters.has("cloze"));

  return (entry: CourseEntry, note: Note): Partial<CourseEntry> => {
    const cellOf = ({ index }: Field): string => note.fields[index] ?? "";
    const namesIn = (kind: keyof NamedMedia, among: readonly Field[], read = cellOf): string[] =>
      among.flatMap((field) => mediaInField(read(field))[kind] ?? []);
    const withLesson = (text: string | undefined, sound: string | undefined): CourseEntry["activities"] =>
      text && sound ? [...(entry.activities ?? []), { text, sound }] : entry.activities;
    if ("term" in entry) {
      const [[sound], [picture]] = [namesIn("sound", recordings), namesIn("picture", pictured)];
      const lessonPicture = picture ? undefined : namesIn("picture", fields)[0];
      const said = namesIn("sound", ofExample).find((name) => name !== sound);
      return {
        picture,
        lessonPicture,
        sound,
        activities: withLesson(entry.example && withoutFurigana(entry.example), said),
      };
    }
    // What only the back of the card has would give the answer away.
    const asked = (field: Field): string => (field === cloze ? outsideGaps(cellOf(field)) : cellOf(field));
    const [[picture], [sound]] = [namesIn("picture", asking, asked), namesIn("sound", asking, asked)];
    const lessonPicture = namesIn("picture", fields).find((name) => name !== picture);
    const said = namesIn("sound", fields).find((name) => name !== sound);
    return { picture, lessonPicture, sound, activities: withLesson(LISTEN, said) };
  };
}
