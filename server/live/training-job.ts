import { and, eq, isNotNull, lte, or } from "drizzle-orm";
import type { Turn } from "../../src/policy/contract.ts";
import type { Policy } from "../../src/policy/policy.ts";
import { evaluate, type Training, train } from "../../src/training/train.ts";
import type { CourseVersion, Tutor } from "../../src/tutor/state.ts";
import { syllabusOf } from "../../src/tutor/syllabus.ts";
import { type EventRow, turnOfRow } from "../log/entries.ts";
import { openLog } from "../log/log.ts";
import { openForReading } from "../store/database.ts";
import { log } from "../store/schema.ts";
import { serveJob, yieldProcessor } from "../support/child.ts";

// The entry point of the training process: one job in, one result out.

export interface TrainingJob {
  readonly folder: string;
  readonly classId: string;
  /** The last log position to learn from. */
  readonly upTo: number;
  readonly course: CourseVersion;
  readonly serving: Tutor;
  readonly seed: number;
  /** Judge this policy instead of fitting one. */
  readonly candidate?: Policy;
}

function run({ folder, classId, upTo, course, serving, seed, candidate }: TrainingJob): Training {
  const rows = openLog(openForReading(folder));
  const isTurn = and(eq(log.classId, classId), lte(log.seq, upTo), or(isNotNull(log.decisions), isNotNull(log.mark)));
  const turns: Iterable<Turn> = {
    *[Symbol.iterator]() {
      for (const row of rows.after(0, isTurn)) yield turnOfRow(row as EventRow);
    },
  };
  const input = { curriculum: syllabusOf(course), turns, serving: serving.policy, shared: serving.beliefs, seed };
  return candidate ? { candidate, ...evaluate({ ...input, candidate }) } : train(input);
}

yieldProcessor();
serveJob(run);
