import { setTimeout } from "node:timers/promises";
import { and, between, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import { tidy } from "../../../src/support/text.ts";
import type { Mark } from "../../../src/tutor/draft.ts";
import type { Core } from "../../live/core.ts";
import type { Database } from "../../store/database.ts";
import { answerTallies, talliedUpTo, wrongAnswers } from "../../store/insights-schema.ts";
import { placeholdersFor } from "../../store/placeholders.ts";
import { learners, log } from "../../store/schema.ts";

/** Learning curves show the attempts before this one. */
export const LAST_ATTEMPT = 13;
/** Rows of the log in one commit: a few milliseconds of work, which is all that a lesson can wait for. */
const SLICE_ROWS = 500;
/** How long a view waits for the tallies before it shows them as they stand. */
const PATIENCE_MS = 200;
/** Nobody else gives the same wrong answer of a greater length. */
const LONGEST_WRONG_ANSWER = 200;

interface MarkedRow {
  readonly classId: string;
  readonly mark: string | null;
  readonly typed: string | null;
}

/** Counts answers from the log, only when a view asks, so that events pay nothing for the console. */
export class Tallies {
  readonly #core: Core;
  readonly #queries: ReturnType<typeof prepareQueries>;
  #running: Promise<void> | undefined;
  #isStopped = false;

  constructor(core: Core) {
    this.#core = core;
    this.#queries = prepareQueries(core.database);
    core.erasure.onErase((learner) => this.#takeOut(learner));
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
    for (const row of this.#queries.marked.all({ first, last })) this.#count(row, 1);
    database.delete(talliedUpTo).run();
    database.insert(talliedUpTo).values({ seq: last }).run();
    return last === journal.lastSeq;
  }

  #takeOut(learner: number): void {
    const { log: rows, enrolments } = this.#core;
    const cursor = this.#cursor();
    for (const row of rows.chain(enrolments.byNumber(learner).progress.lastSeq)) {
      if (row.seq <= cursor && row.mark !== null) this.#count(row, -1);
    }
  }

  #count({ classId, mark, typed }: MarkedRow, sign: 1 | -1): void {
    const { slot, attempt, correct, exercise, choices }: Mark = JSON.parse(mark!);
    const { addAnswer, addWrong, dropUnusedWrong } = this.#queries;
    addAnswer.run({ classId, slot, attempt: Math.min(attempt, LAST_ATTEMPT), answers: sign, correct: sign * +correct });
    const answer = choices === 0 ? tidy(typed ?? "").toLowerCase() : (typed ?? "");
    if (correct || answer === "" || answer.length > LONGEST_WRONG_ANSWER) return;
    const wrong = { classId, slot, exercise, answer };
    addWrong.run({ ...wrong, typed: choices === 0, times: sign });
    if (sign < 0) dropUnusedWrong.run(wrong);
  }
}

function prepareQueries(database: Database) {
  const given = placeholdersFor(wrongAnswers);
  const plus = (column: string): SQL => sql.raw(`${column} + excluded.${column}`);
  const wrongKey = ["classId", "slot", "exercise", "answer"] as const;
  return {
    cursor: database.select().from(talliedUpTo).prepare(),
    marked: database
      .select({ classId: log.classId, mark: log.mark, typed: log.typed })
      .from(log)
      .crossJoin(learners)
      .where(
        and(
          between(log.seq, sql.placeholder("first"), sql.placeholder("last")),
          isNotNull(log.mark),
          eq(learners.number, log.learner),
          isNotNull(learners.id),
        ),
      )
      .prepare(),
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
    dropUnusedWrong: database
      .delete(wrongAnswers)
      .where(and(...wrongKey.map((name) => eq(wrongAnswers[name], given[name])), eq(wrongAnswers.times, 0)))
      .prepare(),
  };
}
