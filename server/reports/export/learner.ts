import { and, eq, inArray } from "drizzle-orm";
import { Refusal } from "../../../src/support/refusal.ts";
import type { InstructionEntry } from "../../../src/tutor/school.ts";
import { learners, log, testResults } from "../../store/schema.ts";
import { sessionStep } from "../session-steps.ts";
import { jsonArray, type Pages } from "./encoding.ts";
import { type ExportSource, pseudonymOf } from "./source.ts";

/** All that is held on one person, as one JSON object. An unknown id is refused before anything is written. */
export function learnerData(source: ExportSource, id: string | undefined): Iterable<string> {
  if (id === undefined) throw new Refusal("bad_request", "learner: give the id of the learner to export.");
  const enrolments = source.database
    .select({ number: learners.number, class: learners.classId, name: learners.name })
    .from(learners)
    .where(and(eq(learners.id, id), inArray(learners.classId, source.classIds)))
    .all();
  if (enrolments.length === 0) throw new Refusal("not_found", "No learner has that id. Give the id, not the name.");
  const classes = enrolments.map(({ number, ...enrolment }) => ({
    ...enrolment,
    pseudonym: pseudonymOf(number),
    tests: testsOf(source, number),
  }));
  const numbers = enrolments.map(({ number }) => number);
  return withHistory(source, { learner: id, classes }, numbers);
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
  const { time, kind, correct, asked } = testResults;
  return database
    .select({ time, kind, correct, asked })
    .from(testResults)
    .where(eq(testResults.learner, learner))
    .all();
}
