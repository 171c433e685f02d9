import { and, eq, gt, inArray, isNotNull, min, ne, sql } from "drizzle-orm";
import { isEnrolled } from "../../log/people.ts";
import { learners, testResults } from "../../store/schema.ts";
import { type Columns, type Pages, plainTime } from "./encoding.ts";
import { type ExportSource, pseudonymOf } from "./source.ts";

const PAGE_LEARNERS = 100;
const TEST_NAMES = { class: "Test", pre: "Pre-test", post: "Post-test", own: "Own test" } as const;

type Result = typeof testResults.$inferSelect;
type GradebookRow = typeof learners.$inferSelect & { readonly results: readonly Result[] };

const LEARNER_COLUMNS: Columns<GradebookRow> = {
  Name: ({ name }) => name,
  Learner: ({ id }) => id,
  Pseudonym: ({ number }) => pseudonymOf(number),
  Class: ({ classId }) => classId,
  Points: ({ points }) => points,
  Level: ({ level }) => level,
  "Items mastered": ({ mastered }) => mastered,
  Answers: ({ answers }) => answers,
  Correct: ({ correct }) => correct,
  "Correct (%)": ({ answers, correct }) => percent(correct, answers),
  "Last seen (UTC)": ({ lastAt }) => (lastAt > 0 ? plainTime(lastAt) : undefined),
};

const STUDY_COLUMNS: Columns<GradebookRow> = {
  "Latest study": ({ study }) => study,
  Arm: ({ arm }) => (arm === null ? undefined : arm + 1),
};

/** One row a learner, whether or not they ever answered. The `learners` table must have been brought up to date. */
export function gradebookOf(source: ExportSource): [Columns<GradebookRow>, Pages<GradebookRow>] {
  const isListed = and(inArray(learners.classId, source.classIds), isEnrolled);
  const { database } = source;
  const setTests = database
    .select({ classId: learners.classId, test: testResults.test, kind: testResults.kind, time: min(testResults.time) })
    .from(testResults)
    .innerJoin(learners, eq(learners.number, testResults.learner))
    .where(and(isListed, ne(testResults.kind, "own")))
    .groupBy(testResults.test)
    .orderBy(min(testResults.seq))
    .all();
  const testColumns = setTests.flatMap(({ classId, test, kind, time }) => {
    const title = `${TEST_NAMES[kind]} ${Math.abs(test)}, ${plainTime(time!).slice(0, 10)}`;
    const resultOf = ({ results }: GradebookRow): Result | undefined => results.find((result) => result.test === test);
    // Separate numbers, because a spreadsheet takes 7/10 for a date.
    return [
      [`${title}: correct`, (entry: GradebookRow) => resultOf(entry)?.correct],
      [`${title}: asked`, (entry: GradebookRow) => resultOf(entry)?.asked],
      [
        `${title}: status`,
        (entry: GradebookRow) => (entry.classId === classId ? statusOf(resultOf(entry)) : undefined),
      ],
    ];
  });
  const inStudy = database
    .select()
    .from(learners)
    .where(and(isListed, isNotNull(learners.study)))
    .limit(1)
    .get();

  function* pages(): Generator<GradebookRow[]> {
    const isNext = and(isListed, gt(learners.number, sql.placeholder("after")));
    const page = database.select().from(learners).where(isNext).orderBy(learners.number).limit(PAGE_LEARNERS).prepare();
    for (let rows = page.all({ after: 0 }); rows.length > 0; rows = page.all({ after: rows.at(-1)!.number })) {
      const numbers = rows.map(({ number }) => number);
      const results = database.select().from(testResults).where(inArray(testResults.learner, numbers)).all();
      yield rows.map((row) => ({ ...row, results: results.filter(({ learner }) => learner === row.number) }));
    }
  }
  return [{ ...LEARNER_COLUMNS, ...(inStudy && STUDY_COLUMNS), ...Object.fromEntries(testColumns) }, pages()];
}

function statusOf(result: Result | undefined): string {
  if (!result) return "not sat";
  return result.finished ? "finished" : `unfinished (${result.answered} answered)`;
}

/** Whole, because the decimal mark differs between regions. */
function percent(part: number, whole: number): number | undefined {
  return whole > 0 ? Math.round((100 * part) / whole) : undefined;
}
