import { z } from "zod";
import { PROTOCOL_LIMITS } from "../../src/protocol/limits.ts";
import { addTo, nameKeyOf } from "../../src/support/text.ts";
import type { Core } from "../live/core.ts";
import { isEnrolledIn } from "../log/people.ts";
import { learners } from "../store/schema.ts";

/** A row pasted from a spreadsheet has tabs between its cells. */
export const learnerName = z
  .string()
  .overwrite((name) => name.toWellFormed().normalize().replace(/\s+/g, " ").trim())
  .min(1)
  .max(PROTOCOL_LIMITS.nameCharacters);

/** The ids of a class's learners by `nameKeyOf` what the console calls them, in order of arrival. */
export function namesakesIn({ database }: Core, classId: string): Map<string, string[]> {
  const { id, name, number } = learners;
  const byName = new Map<string, string[]>();
  for (const row of database.select({ id, name }).from(learners).where(isEnrolledIn(classId)).orderBy(number).all())
    addTo(byName, nameKeyOf(row.name ?? row.id!), row.id!);
  return byName;
}
