import { z } from "zod";
import { tidy } from "../../support/text.ts";
import { COURSE_LIMITS } from "./limits.ts";

export const text = z.string().trim().min(1, "must not be empty");
export const texts = z.union([text, z.array(text).min(1)]);

export const listOf = (value: string | readonly string[]): string[] =>
  typeof value === "string" ? [value] : [...value];

/** For texts that only accompany an item, and so are no reason to leave it out. */
export function shortened(written: string): string {
  const most = COURSE_LIMITS.textCharacters;
  return written.length > most ? `${written.slice(0, most - 1).replace(/\p{Cs}$/u, "")}…` : written;
}

/** A course is compared with its copy in the log, and JSON has no undefined. */
export function withoutBlanks<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, each]) => each !== undefined && each !== "")) as T;
}

export const clean = (written: string): string => tidy(written).normalize("NFC");
