import { createHash } from "node:crypto";
import { cueOf } from "../../src/course/cue.ts";
import type { Syllabus } from "../../src/course/syllabus.ts";
import { foldObjectName } from "../../src/tutor/objects.ts";

export const HUD_NAME = "Tutorbridge HUD";
export const GUIDE = "@guide";
export const TEST_DESK = "@test";

const DESCRIPTION_BYTES = 127;
/** What viewers call an object that nobody has named or described. */
export const UNSET = new Set(["", "(no description)", "object", "primitive"]);
export const STATION_NAME = /^Tutorbridge (\d+)-(\d+)$/;

/** Viewers show an object's name above each dialog, so a station's says only where it is. */
export function stationName(room: number, station: number): string {
  return `Tutorbridge ${room}-${station}`;
}

/** What binds a station to its item: the prompt, or a tag where a description could not hold it or it shows the answer. */
export function stationDescription(syllabus: Syllabus, item: number): string {
  const { id, prompt } = syllabus.course.items[item]!;
  const fits = Buffer.byteLength(prompt) <= DESCRIPTION_BYTES && !/^[#@]|\p{Cc}/u.test(prompt);
  const isSafe = cueOf(syllabus.course.items[item]!) === prompt;
  return fits && isSafe && !UNSET.has(foldObjectName(prompt)) && binds(syllabus, prompt, item) ? prompt : tagOf(id);
}

export function binds(syllabus: Syllabus, name: string, item: number): boolean {
  return syllabus.bind(name)?.items.includes(item) ?? false;
}

/** Hashed, since an id may spell the answer. */
export function tagOf(itemId: string): string {
  return `#${createHash("sha256").update(itemId).digest("hex").slice(0, 12)}`;
}
