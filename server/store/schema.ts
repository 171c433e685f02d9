import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Policy } from "../../src/policy/policy.ts";
import type { TestPaper } from "../../src/tutor/state.ts";

/**
 * The truth: learners' events and everything else that can change a decision, in order.
 * Events are in no index, which would slow a commit; `previous` chains each learner's rows instead.
 */
export const log = sqliteTable(
  "log",
  {
    seq: integer().primaryKey(),
    time: integer().notNull(),
    classId: text("class").notNull(),
    type: text().notNull(),
    /** JSON: an instruction, or an event less its ids and typed text. */
    body: text().notNull(),
    /** Null on an instruction, as are all the columns below. */
    learner: integer(),
    previous: integer(),
    session: integer(),
    transport: text(),
    eventId: text("event_id"),
    typed: text(),
    courseVersion: integer("course_version"),
    policyVersion: integer("policy_version"),
    /** JSON, each. `commands` is null once the learner is erased. */
    mark: text(),
    decisions: text(),
    commands: text(),
  },
  (table) => [index("log_instructions").on(table.seq).where(sql`learner IS NULL`)],
);

export const classes = sqliteTable("classes", {
  id: text().primaryKey(),
  name: text().notNull(),
  joinCode: text("join_code").unique(),
  simulated: integer({ mode: "boolean" }).notNull().default(false),
  /** While pinned, training stores candidates but promotes none. */
  pinned: integer({ mode: "boolean" }).notNull().default(false),
  /** Where the course was read from; null when it was uploaded. */
  courseFile: text("course_file"),
  turnsAtLastFit: integer("turns_at_last_fit").notNull().default(0),
});

/** A person in a class. The columns from `lastSeq` on are derived from the log, and may trail it. */
export const learners = sqliteTable(
  "learners",
  {
    number: integer().primaryKey(),
    classId: text("class").notNull(),
    /** Null once erased. */
    id: text(),
    name: text(),
    /** The log position at which they last joined this class. */
    joinedSeq: integer("joined_seq").notNull(),
    lastSeq: integer("last_seq"),
    lastAt: integer("last_at").notNull().default(0),
    object: text(),
    points: integer().notNull().default(0),
    answers: integer().notNull().default(0),
    correct: integer().notNull().default(0),
    wrongInARow: integer("wrong_in_a_row").notNull().default(0),
    mastered: integer().notNull().default(0),
    level: integer().notNull().default(1),
    study: integer(),
    arm: integer(),
    askedToBeErased: integer("asked_to_be_erased", { mode: "boolean" }).notNull().default(false),
  },
  (table) => [uniqueIndex("learners_by_id").on(table.id, table.classId)],
);

/** Derived, and may trail the log. */
export const sessions = sqliteTable(
  "sessions",
  {
    id: integer().primaryKey(),
    learner: integer().notNull(),
    startedAt: integer("started_at").notNull(),
    lastAt: integer("last_at").notNull(),
    lastSeq: integer("last_seq").notNull(),
    events: integer().notNull(),
    answers: integer().notNull(),
    correct: integer().notNull(),
    left: integer({ mode: "boolean" }).notNull(),
  },
  (table) => [index("sessions_by_learner").on(table.learner)],
);

/** Derived. `test` is the test's id; a study's post-test has the negative of the study's. */
export const testResults = sqliteTable("test_results", {
  seq: integer().primaryKey(),
  time: integer().notNull(),
  learner: integer().notNull(),
  test: integer().notNull(),
  kind: text().$type<TestPaper["kind"]>().notNull(),
  correct: integer().notNull(),
  asked: integer().notNull(),
});

/** Derived: every classroom as of `seq`, so that a start replays only what came after. At most one row. */
export const checkpoints = sqliteTable("checkpoints", {
  seq: integer().primaryKey(),
  classrooms: text().notNull(),
});

/** Derived: a learner's state as of a checkpoint. */
export const snapshots = sqliteTable(
  "snapshots",
  { learner: integer().notNull(), checkpoint: integer().notNull(), state: text().notNull() },
  (table) => [primaryKey({ columns: [table.learner, table.checkpoint] })],
);

/** Derived: the names that learners have touched. */
export const objects = sqliteTable("objects", { classId: text("class").notNull(), name: text().notNull() }, (table) => [
  primaryKey({ columns: [table.classId, table.name] }),
]);

/** Every version, whether or not it ever served. */
export const policies = sqliteTable("policies", {
  version: integer().primaryKey(),
  classId: text("class").notNull(),
  createdAt: integer("created_at").notNull(),
  name: text().notNull(),
  source: text({ enum: ["start", "schedule", "request", "import"] }).notNull(),
  reason: text().notNull(),
  promotedAt: integer("promoted_at"),
  /** The version that was serving when this one was promoted, which a rollback returns to. */
  replaced: integer(),
  evidence: text({ mode: "json" }),
  policy: text({ mode: "json" }).$type<Policy>().notNull(),
});

export const keys = sqliteTable("keys", {
  id: text().primaryKey(),
  name: text().notNull(),
  /** Kept whole because LSL signatures need it. Null once revoked, or when it comes from the environment. */
  secret: text(),
  /** Null lets learners join any class. */
  classId: text("class"),
  createdAt: integer("created_at").notNull(),
  revokedAt: integer("revoked_at"),
});

export const settings = sqliteTable("settings", { name: text().primaryKey(), value: text().notNull() });
