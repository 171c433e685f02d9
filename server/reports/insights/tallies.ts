import { setTimeout } from "node:timers/promises";
import { isNotNull, type SQL, sql } from "drizzle-orm";
import { tidy } from "../../../src/support/text.ts";
import { markIn } from "../../../src/tutor/facts.ts";
import type { StepEntry } from "../../../src/tutor/school.ts";
import type { Core } from "../../live/core.ts";
import { personFinder } from "../../log/people.ts";
import type { Database } from "../../store/database.ts";
import { answerTallies, talliedUpTo, wrongAnswers } from "../../store/insights-schema.ts";
import { placeholdersFor } from "../../store/placeholders.ts";
import { log } from "../../store/schema.ts";

/** Learning curves show the attempts before this one. */
export const LAST_ATTEMPT = 13;
/** Rows of the log in one commit: a few milliseconds of work, which is all that a lesson can wait for. */
const SLICE_ROWS = 500;
/** How long a view waits for the tallies before it shows them as they stand. */
const PATIENCE_MS = 200;
/** Nobody else gives the same wrong answer of a greater length. */
const LONGEST_WRONG_ANSWER = 200;

/** Counts answers from the log, only when a view asks, so that events pay nothing for the console. */
export class Tallies {
  readonly #core: Core;
  readonly #queries: ReturnType<typeof prepareQueries>;
  readonly #personOf: ReturnType<typeof personFinder>;
  #running: Promise<void> | undefined;
  #isStopped = false;

  constructor(core: Core) {
    this.#core = core;
    this.#queries = prepareQueries(core.database);
    this.#personOf = personFinder(core.database);
  }

  /** Resolves to the share of the log that is counted. Below 1, counting goes on in the background. */
  async catchUp(): Promise<number> {
    const target = this.#core.journal.lastSeq;
    if (this.#cursor() >= target) return 1;
    this.#running ??= this.#run().finally(() => {
      this.#running = undefined;
    });
    await Promise.race([this.#running, setTimeout(PATIENCE_MS)]);
    return Math.min(1, this.#cursor() / target);
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#running?.catch(() => undefined);
  }

  #cursor(): number {
    return this.#queries.cursor.get()?.seq ?? 0;
  }

  async #run(): Promise<void> {
    let isDone = false;
    while (!isDone && !this.#isStopped) isDone = await this.#core.committer.write(() => this.#countSlice());
  }

  /** True once it has reached the end of the log. */
  #countSlice(): boolean {
    const { database, journal } = this.#core;
    const first = this.#cursor() + 1;
    const last = Math.min(journal.lastSeq, first + SLICE_ROWS - 1);
    for (const entry of this.#core.log.steps({ first, last, where: isNotNull(log.learner) })) this.#count(entry);
    database.delete(talliedUpTo).run();
    database.insert(talliedUpTo).values({ seq: last }).run();
    return last === journal.lastSeq;
  }

  #count({ classId, step }: StepEntry): void {
    const mark = markIn(step);
    if (!mark || !this.#personOf(step.learner)) return;
    const { slot, attempt, correct, exercise, choices } = mark;
    this.#queries.addAnswer.run({
      classId,
      slot,
      attempt: Math.min(attempt, LAST_ATTEMPT),
      answers: 1,
      correct: Number(correct),
    });
    const given = correct ? "" : this.#core.log.arrivalAt(step.seq)!.sent.text!;
    const answer = choices === 0 ? tidy(given).toLowerCase() : given;
    if (answer === "" || answer.length > LONGEST_WRONG_ANSWER) return;
    this.#queries.addWrong.run({ classId, slot, exercise, answer, typed: choices === 0, times: 1 });
  }
}

function prepareQueries(database: Database) {
  const given = placeholdersFor(wrongAnswers);
  const plus = (column: string): SQL => sql.raw(`${column} + excluded.${column}`);
  const wrongKey = ["classId", "slot", "exercise", "answer"] as const;
  return {
    cursor: database.select().from(talliedUpTo).prepare(),
    addAnswer: database
      .insert(answerTallies)
      .values(placeholdersFor(answerTallies))
      .onConflictDoUpdate({
        target: [answerTallies.classId, answerTallies.slot, answerTallies.attempt],
        set: { answers: plus("answers"), correct: plus("correct") },
      })
      .prepare(),
    addWrong: database
      .insert(wrongAnswers)
      .values(given)
      .onConflictDoUpdate({ target: wrongKey.map((name) => wrongAnswers[name]), set: { times: plus("times") } })
      .prepare(),
  };
}
