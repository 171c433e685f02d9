import { and, eq, lt } from "drizzle-orm";
import { type Interval, mean } from "../../../src/support/statistics.ts";
import type { Classroom, StudyRecord } from "../../../src/tutor/state.ts";
import { recordOfStudy } from "../../../src/tutor/state.ts";
import type { Database } from "../../store/database.ts";
import { participants, testResults } from "../../store/schema.ts";
import { differenceOfMeans } from "./difference.ts";

export interface StudySummary {
  readonly id: number;
  readonly class: string;
  readonly status: "teaching" | "post-test" | "ended";
  readonly startedAt: number;
  readonly postTestOpenedAt: number | null;
  readonly endedAt: number | null;
  readonly preTest: boolean;
  readonly questions: number;
  readonly arms: StudyRecord["arms"];
}

/** Scores are shares of the questions, from 0 to 1, and means are over the `tested`; null when there are none. */
export interface ArmReport {
  /** From 1. */
  readonly arm: number;
  readonly version: number;
  readonly policy: string;
  readonly assigned: number;
  /** Those who came before the post-test opened, and finished every test of the study. */
  readonly tested: number;
  readonly preTest: number | null;
  readonly postTest: number | null;
  /** Events a learner: how much each arm asked of them. */
  readonly events: number | null;
}

export interface ArmComparison {
  readonly arm: number;
  /** This arm less the first, with its 95% interval; null while there are too few results. */
  readonly difference: Interval | null;
  readonly inWords: string;
}

export interface StudyReport extends StudySummary {
  /** What is compared: with a pre-test, each learner's gain over it. */
  readonly measure: "gain" | "post-test";
  readonly arms: readonly ArmReport[];
  readonly comparisons: readonly ArmComparison[];
}

interface Scores {
  readonly pre: number;
  readonly post: number;
  readonly events: number;
}

export function summaryOf(
  classId: string,
  { id, startedAt, postTest, end, preTest, testSlots, arms }: StudyRecord,
): StudySummary {
  const status = end ? "ended" : postTest ? "post-test" : "teaching";
  const times = { startedAt, postTestOpenedAt: postTest?.time ?? null, endedAt: end?.time ?? null };
  return { id, class: classId, status, ...times, preTest, questions: testSlots.length, arms };
}

/** Earliest first. */
export function studiesOf({ endedStudies, study }: Classroom): readonly StudyRecord[] {
  return study ? [...endedStudies, recordOfStudy(study)] : endedStudies;
}

/** The caller settles the journal first. */
export function reportOf(database: Database, classId: string, study: StudyRecord): StudyReport {
  const groups = groupsOf(database, study);
  const measure = study.preTest ? "gain" : "post-test";
  const outcomes = groups.map(({ tested }) => tested.map(({ pre, post }) => post - pre));
  const arms = groups.map(({ assigned, tested }, index): ArmReport => {
    const meanOf = (field: keyof Scores): number | null =>
      tested.length > 0 ? mean(tested.map((scores) => scores[field])) : null;
    const means = { preTest: study.preTest ? meanOf("pre") : null, postTest: meanOf("post"), events: meanOf("events") };
    return { arm: index + 1, ...study.arms[index]!, assigned, tested: tested.length, ...means };
  });
  const comparisons = arms.slice(1).map((arm): ArmComparison => {
    const difference = differenceOfMeans(outcomes[arm.arm - 1]!, outcomes[0]!) ?? null;
    return { arm: arm.arm, difference, inWords: inWords(arm, arms[0]!, measure, difference) };
  });
  return { ...summaryOf(classId, study), measure, arms, comparisons };
}

function groupsOf(database: Database, study: StudyRecord): { assigned: number; tested: Scores[] }[] {
  const [preScores, postScores] = [scoresIn(database, study, study.id), scoresIn(database, study, -study.id)];
  const groups = study.arms.map(() => ({ assigned: 0, tested: [] as Scores[] }));
  for (const { learner, arm, joinedSeq, events } of database
    .select()
    .from(participants)
    .where(eq(participants.study, study.id))
    .all()) {
    // Whoever first came once the post-test was open has been taught by no arm.
    if (joinedSeq > (study.postTest?.seq ?? joinedSeq)) continue;
    const [pre, post] = [study.preTest ? preScores.get(learner) : 0, postScores.get(learner)];
    groups[arm]!.assigned++;
    if (pre !== undefined && post !== undefined) groups[arm]!.tested.push({ pre, post, events });
  }
  return groups;
}

/** A test that the end of the study cut short has a result too, which is left out. */
function scoresIn(database: Database, { end }: StudyRecord, test: number): Map<number, number> {
  const where = and(eq(testResults.test, test), eq(testResults.finished, true), end && lt(testResults.seq, end.seq));
  const results = database.select().from(testResults).where(where).all();
  return new Map(results.map(({ learner, correct, asked }) => [learner, correct / asked]));
}

function inWords(
  arm: ArmReport,
  first: ArmReport,
  measure: StudyReport["measure"],
  difference: Interval | null,
): string {
  const [name, firstName] = [arm, first].map((each) => `arm ${each.arm} (${each.policy})`);
  if (!difference) {
    return `Too few results to compare ${name} with ${firstName}: each needs two, and not all of them the same.`;
  }
  const points = (share: number): string => `${share > 0 ? "+" : ""}${(100 * share).toFixed(1)}`;
  const { mean: centre, low, high } = difference;
  const verdict = low > 0 ? `Arm ${arm.arm} did better.` : high < 0 ? "Arm 1 did better." : "That could be chance.";
  const figures = `${points(centre)} percentage points (95% interval ${points(low)} to ${points(high)})`;
  return `The ${measure === "gain" ? "gain" : "post-test score"} of ${name} less that of ${firstName} is ${figures}. ${verdict}`;
}
