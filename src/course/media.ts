import type { Course, KeptFile } from "./model.ts";

/** Where kept files are served, relative to the server's address. */
export const MEDIA_PATH = "media/";

/** A word's picture shows its meaning, so it can go only with the exercises that give the meaning anyway. */
export const PICTURED_EXERCISES: ReadonlySet<string> = new Set([
  "choice",
  "article",
  "gap",
  "name",
  "plural",
  "agreement",
]);

/** Every picture and sound that a course names, whether or not it was found. */
export function namesOfMedia({ items, activities = [] }: Course): Set<string> {
  const names = [
    ...items.flatMap(({ picture, lessonPicture, sound }) => [picture, lessonPicture, sound]),
    ...activities.map(({ sound }) => sound),
  ];
  return new Set(names.filter((name) => name !== undefined));
}

/** The course with those of `files` that it names. Of two with one name, the later is taken. */
export function withMedia(course: Course, files: readonly KeptFile[]): Course {
  if (files.length === 0) return course;
  const ids = new Map(files.map(({ name, id }) => [name, id]));
  const media = [...namesOfMedia(course)].flatMap((name): KeptFile[] => {
    const id = ids.get(name);
    return id ? [{ name, id }] : [];
  });
  return media.length > 0 ? { ...course, media } : course;
}
