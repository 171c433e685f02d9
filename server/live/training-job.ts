import { and, eq, isNotNull } from "drizzle-orm";
import type { StoredPolicy } from "../../src/policy/stored.ts";
import type { Turn } from "../../src/training/log.ts";
import { turnOf } from "../../src/training/log.ts";
import type { Training } from "../../src/training/train.ts";
import { evaluate, train } from "../../src/training/train.ts";
import type { Classroom } from "../../src/tutor/state.ts";
import { readLogOf } from "../log/open.ts";
import { log } from "../store/schema.ts";
import { serveJob, yieldProcessor } from "../support/child.ts";
import { loadCode } from "../support/code.ts";

// The entry point of the training process: one job in, one result out.

export interface TrainingJob {
  readonly folder: string;
  readonly policyFiles: readonly string[];
  readonly classId: string;
  /** With the version to improve on as its `live` one. */
  readonly classroom: Classroom;
  /** The log positions to learn from, and the arm whose learners alone count. */
  readonly first: number;
  readonly last: number;
  readonly arm: number | undefined;
  /** Judge this policy instead of fitting one. */
  readonly candidate?: StoredPolicy;
}

async function run({
  folder,
  policyFiles,
  classId,
  classroom,
  first,
  last,
  arm,
  candidate,
}: TrainingJob): Promise<Training> {
  const rows = readLogOf(folder);
  function* turns(): Generator<Turn> {
    for (const { step } of rows.steps({ first, last, where: and(eq(log.classId, classId), isNotNull(log.learner)) })) {
      const turn = arm === undefined || step.arm === arm ? turnOf(step) : undefined;
      if (turn?.answer || turn?.lesson) yield turn;
    }
  }
  try {
    const input = { classroom, turns: turns(), policies: (await loadCode(policyFiles)).policies };
    return candidate ? { candidate, ...evaluate(input, candidate) } : train(input);
  } catch (error) {
    if (policyFiles.length === 0) throw error;
    const reason = `Training failed, so the serving version stays: ${(error as Error | undefined)?.message}`;
    return { candidate: undefined, promoted: false, reason, evidence: {} };
  }
}

yieldProcessor();
serveJob(run);
