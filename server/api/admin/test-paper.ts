import { and, gt, min } from "drizzle-orm";
import { z } from "zod";
import { syllabusOf } from "../../../src/course/syllabus.ts";
import { DEFAULT_TEST_QUESTIONS } from "../../../src/support/tuning.ts";
import { drawTest } from "../../../src/tutor/set-tests.ts";
import type { Core } from "../../live/core.ts";
import { isEnrolledIn } from "../../log/people.ts";
import { learners } from "../../store/schema.ts";

export const paperSchema = z.object({
  questions: z.number().int().min(1).max(200).default(DEFAULT_TEST_QUESTIONS),
  level: z
    .number()
    .int()
    .min(1)
    .optional()
    .describe("The highest to ask from. By default, that open to all who have played"),
});

/** The highest level that everyone who has played has open. The caller settles the journal first. */
export function commonLevel({ database, journal }: Core, classId: string): number {
  const hasPlayed = and(isEnrolledIn(classId), gt(learners.answers, 0));
  const { level } = database
    .select({ level: min(learners.level) })
    .from(learners)
    .where(hasPlayed)
    .get()!;
  return Math.max(level ?? 0, syllabusOf(journal.classroom(classId).course).levels[0]!);
}

/** The slots of a test whose instruction is logged next. */
export function drawPaper(core: Core, classId: string, { questions, level }: z.infer<typeof paperSchema>): number[] {
  const classroom = core.journal.classroom(classId);
  const highest = Math.max(level ?? commonLevel(core, classId), syllabusOf(classroom.course).levels[0]!);
  return drawTest(classroom, core.journal.lastSeq + 1, questions, highest);
}
