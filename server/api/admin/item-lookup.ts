import { Refusal } from "../../../src/support/refusal.ts";
import type { Syllabus } from "../../../src/tutor/syllabus.ts";

export function indexOfItem({ items }: Syllabus, id: string): number {
  const index = items.findIndex((item) => item.id === id);
  if (index < 0) throw new Refusal("not_found", `The course has no item "${id}".`);
  return index;
}
