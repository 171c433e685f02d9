import { and, eq, inArray } from "drizzle-orm";
import { Refusal } from "../../../src/support/refusal.ts";
import type { InstructionEntry } from "../../../src/tutor/school.ts";
import { isPartOf } from "../../log/people.ts";
import { learners, log, testResults } from "../../store/schema.ts";
import { sessionStep } from "../session-steps.ts";
import { jsonArray, type Pages } from "./encoding.ts";
import { type ExportSource, pseudonymOf } from "./source.ts";

/** All that is held on one person, as one JSON object. An unknown id is refused before anything is written. */
export function learnerData(source: ExportSource, id: string | undefined): Iterable<string> {
  if (id === undefined) throw new Refusal("bad_request", "learner: give the id of the learner to export.");
  const { database } = source;
  const enrolments = database
    .select({ number: learners.number, class: learners.classId })
    .from(learners)
    .where(and(eq(learners.id, id), inArray(learners.classId, source.classIds)))
    .all()
    .map((row) => ({ ...row, ...source.personOf(row.number)! }));
  if (enrolments.length === 0) throw new Refusal("not_found", "No learner has that id. Give the id, not the name.");
  const classes = enrolments.map(({ number, class: classId, name }) => ({
    class: classId,
    name,
    pseudonym: pseudonymOf(number),
    tests: testsOf(source, number),
  }));
  const parts = enrolments.flatMap(({ number }) => database.select().from(learners).where(isPartOf(number)).all());
  return withHistory(
    source,
    { learner: id, classes },
    parts.map(({ number }) => number),
  );
}

function* withHistory(source: ExportSource, heading: object, numbers: number[]): Generator<string> {
  yield `${JSON.stringify(heading).slice(0, -1)},\n"messages":`;
  yield* jsonArray(messagesTo(source, numbers));
  yield ',"steps":';
  yield* jsonArray(
    source.events(inArray(log.learner, numbers), (entry, person) => [
      { class: entry.classId, session: entry.step.session, ...sessionStep(source.log, entry, person) },
    ]),
  );
  yield "}\n";
}

function* messagesTo(source: ExportSource, numbers: number[]): Pages<object> {
  for (const entries of source.pages(eq(log.instruction, "message"))) {
    yield (entries as InstructionEntry[]).flatMap(({ classId, time, instruction }) =>
      instruction.type === "message" && numbers.includes(instruction.learner!)
        ? { class: classId, time, text: instruction.text }
        : [],
    );
  }
}

function testsOf({ database }: ExportSource, learner: number): object[] {
  const { time, kind, correct, asked, answered, finished } = testResults;
  return database
    .select({ time, kind, correct, asked, answered, finished })
    .from(testResults)
    .where(eq(testResults.learner, learner))
    .orderBy(testResults.seq)
    .all();
}
