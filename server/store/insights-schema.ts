import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

// Derived from the log for the console, up to `talliedUpTo`. An erasure has them counted afresh.

/** At most one row. */
export const talliedUpTo = sqliteTable("tallied_up_to", { seq: integer().primaryKey() });

/** Answers by item, and by how many the learner had given on it. The last `attempt` gathers all later ones. */
export const answerTallies = sqliteTable(
  "answer_tallies",
  {
    classId: text("class").notNull(),
    slot: integer().notNull(),
    attempt: integer().notNull(),
    answers: integer().notNull(),
    correct: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.classId, table.slot, table.attempt] })],
);

export const wrongAnswers = sqliteTable(
  "wrong_answers",
  {
    classId: text("class").notNull(),
    slot: integer().notNull(),
    exercise: text().notNull(),
    answer: text().notNull(),
    /** False for a pick among choices. */
    typed: integer({ mode: "boolean" }).notNull(),
    times: integer().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.classId, table.slot, table.exercise, table.answer] }),
    index("wrong_answers_by_times").on(table.classId, table.times),
  ],
);
