import { and, eq, isNull, sql } from "drizzle-orm";
import { targetOf, WHOLE_COURSE } from "../../src/tutor/objects.ts";
import { learners, log, sessions, testResults } from "../store/schema.ts";
import type { Core } from "./core.ts";
import type { CourseHistory } from "./course-history.ts";
import type { Enrolment } from "./enrolments.ts";

type Parts = Pick<Core, "database" | "log" | "journal" | "objects">;

/**
 * Removes who a learner was and what they typed. Their rows stay, nameless and with the grades that they got,
 * because everyone else's decisions were made from them and must still replay. Runs inside `Committer.write`.
 */
export function blankSeat(parts: Parts, enrolment: Enrolment, history: CourseHistory): void {
  const { database, journal, objects } = parts;
  const { number, classId } = enrolment;
  for (const object of blankEvents(parts, enrolment, history)) {
    if (!targetOf(journal.classroom(classId), object)) objects.forgetTouch(classId, object);
  }
  database
    .update(log)
    .set({ body: sql`json_set(${log.body}, '$.text', '')` })
    .where(and(isNull(log.learner), eq(log.type, "message"), sql`${log.body} ->> 'learner' = ${number}`))
    .run();
  const identity = { id: null, name: null, object: null, askedToBeErased: false };
  database.update(learners).set(identity).where(eq(learners.number, number)).run();
  for (const table of [sessions, testResults]) database.delete(table).where(eq(table.learner, number)).run();
  journal.instruct(classId, { type: "forget", learner: number });
}

/**
 * An object or a command that meant nothing to the tutor is free text, which may name its sender. Each is replaced
 * by what the step treats the same way. Returns the objects that were.
 */
function blankEvents({ database, log: rows }: Parts, enrolment: Enrolment, history: CourseHistory): Set<string> {
  const blank = database
    .update(log)
    .set({ eventId: null, typed: null, commands: null, body: sql`${sql.placeholder("body")}` })
    .where(eq(log.seq, sql.placeholder("seq")))
    .prepare();
  const ownCommand = new RegExp(`^${enrolment.number}-\\d+$`);
  const unmatched = new Set<string>();
  for (const row of rows.chain(enrolment.progress.lastSeq)) {
    const body: { object?: string; command?: string } = JSON.parse(row.body);
    if (body.object !== undefined && !history.matched(body.object, row)) {
      unmatched.add(body.object);
      body.object = WHOLE_COURSE;
    }
    if (body.command !== undefined && !ownCommand.test(body.command)) body.command = "";
    blank.run({ seq: row.seq, body: JSON.stringify(body) });
  }
  return unmatched;
}
