import { languageFor } from "../../languages/index.ts";
import type { Language } from "../../languages/language.ts";
import type { LessonPhrases } from "../../locales/index.ts";
import type { Glossary } from "../glossary.ts";
import type { Course, Exercise, Grade, Item } from "../model.ts";

/** The item that activities and exercises are being made for, in its course. */
export interface Subject {
  readonly course: Course;
  readonly index: number;
  readonly item: Item;
  readonly glossary: Glossary;
  readonly phrases: LessonPhrases;
}

/** An exercise with its answer key, which never leaves the server. */
export interface Task {
  readonly exercise: Exercise;
  readonly solution: string;
  readonly mark: (given: string, alsoAccepted: readonly string[]) => Grade;
}

export function languageIn({ course, item }: Pick<Subject, "course" | "item">): Language {
  return languageFor(course.language, item.written ?? termOf(item));
}

export function neighboursOf({ course, glossary, index }: Subject): Item[] {
  return glossary.neighbours(index).map((other) => course.items[other]!);
}

export function termOf(item: Item): string {
  return item.answers[0]!;
}

/** The term as its author wrote it, with every form, and its reading. */
export function fullTermOf(item: Item): string {
  return (item.written ?? item.answers.join(" / ")) + (item.reading ? ` [${item.reading}]` : "");
}

export function pairOf(item: Item): string {
  return `${fullTermOf(item)} = ${item.prompt}`;
}

export function lines(...texts: readonly (string | undefined | false)[]): string {
  return texts.filter(Boolean).join("\n");
}
