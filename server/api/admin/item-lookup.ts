import type { Syllabus } from "../../../src/course/syllabus.ts";
import { Refusal } from "../../../src/support/refusal.ts";

export function indexOfItem(syllabus: Syllabus, id: string): number {
  const index = syllabus.itemWithId(id);
  if (index === undefined) throw new Refusal("not_found", `The course has no item "${id}".`);
  return index;
}
