import { sql } from "drizzle-orm";
import { blob, index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { StoredPolicy } from "../../src/policy/stored.ts";
import type { BitSet } from "../../src/support/bit-set.ts";
import type { TestPaper } from "../../src/tutor/state.ts";

/**
 * The truth: what came of learners' events, and everything else that can change a decision, in order. No row is ever
 * changed. Events are in no index, which would slow a commit; `previous` chains each learner's rows instead.
 */
export const log = sqliteTable(
  "log",
  {
    seq: integer().primaryKey(),
    classId: text("class").notNull(),
    /** Null on an instruction. */
    learner: integer(),
    previous: integer(),
    /** An instruction's type; null on an event. */
    instruction: text(),
    entry: blob({ mode: "buffer" }).notNull(),
    /** Null where nothing was decided. */
    reasons: blob({ mode: "buffer" }),
  },
  (table) => [index("log_instructions").on(table.instruction).where(sql`instruction IS NOT NULL`)],
);

/**
 * What a learner sent and was told, beside its row of the log. Rows are only appended, and erased by zeros of the same
 * length, so SQLite never moves one between pages and leaves no copy behind.
 */
export const personal = sqliteTable("personal", {
  seq: integer().primaryKey(),
  data: blob({ mode: "buffer" }).notNull(),
});

/** The texts that rows name by number, as JSON. None comes from a learner. */
export const texts = sqliteTable(
  "texts",
  { id: integer().primaryKey(), hash: integer().notNull(), json: text().notNull() },
  (table) => [index("texts_by_hash").on(table.hash)],
);

export const classes = sqliteTable("classes", {
  id: text().primaryKey(),
  name: text().notNull(),
  joinCode: text("join_code").unique(),
  simulated: integer({ mode: "boolean" }).notNull().default(false),
  /** While pinned, training stores candidates but promotes none. */
  pinned: integer({ mode: "boolean" }).notNull().default(false),
  /** The secret of its invitation. */
  invitation: text().notNull(),
  /** Its row stays, because the log names it. */
  deleted: integer({ mode: "boolean" }).notNull().default(false),
});

/** Where each version of a class's course came from. The course itself is in the log, at `seq`. */
export const courseVersions = sqliteTable(
  "course_versions",
  {
    classId: text("class").notNull(),
    version: integer().notNull(),
    seq: integer().notNull(),
    time: integer().notNull(),
    title: text().notNull(),
    items: integer().notNull(),
    digest: text().notNull(),
    source: text({ enum: ["built-in", "file", "upload", "earlier", "copy", "unknown"] }).notNull(),
    /** The upload's name, the earlier version's number or the other class's name. */
    name: text(),
    /** The file on this machine that it goes back to, beside which older courses have their sounds. */
    path: text(),
  },
  (table) => [primaryKey({ columns: [table.classId, table.version] })],
);

/** A picture or a sound, by its id in a course's `media`. Its row is added with its last piece. */
export const mediaFiles = sqliteTable("media_files", { id: text().primaryKey(), size: integer().notNull() });

/** Their bytes, in pieces small enough to write or read between lessons. */
export const mediaPieces = sqliteTable(
  "media_pieces",
  { file: text().notNull(), number: integer().notNull(), bytes: blob({ mode: "buffer" }).notNull() },
  (table) => [primaryKey({ columns: [table.file, table.number] })],
);

/** A person in a class. The columns from `firstSeq` on are derived from the log, and may trail it. */
export const learners = sqliteTable(
  "learners",
  {
    number: integer().primaryKey(),
    classId: text("class").notNull(),
    /** Null once erased. */
    id: text(),
    name: text(),
    /** True when the teacher gave the name, which a client then cannot change. */
    named: integer({ mode: "boolean" }).notNull().default(false),
    /** Their personal code, which their link derives from. Null once erased. */
    code: text(),
    /** The record that this one has become part of. Its id, code and link lead there. */
    mergedInto: integer("merged_into"),
    addedAt: integer("added_at").notNull().default(0),
    /** True from their erasure until no file holds a trace of them. */
    erasing: integer({ mode: "boolean" }).notNull().default(false),
    /** The log position at which they last joined this class. */
    joinedSeq: integer("joined_seq").notNull(),
    /** Null until their first event. */
    firstSeq: integer("first_seq"),
    lastSeq: integer("last_seq"),
    lastAt: integer("last_at").notNull().default(0),
    object: text(),
    events: integer().notNull().default(0),
    points: integer().notNull().default(0),
    answers: integer().notNull().default(0),
    correct: integer().notNull().default(0),
    wrongInARow: integer("wrong_in_a_row").notNull().default(0),
    /** How many of `badges` are of items in `courseVersion`. */
    mastered: integer().notNull().default(0),
    badges: text({ mode: "json" }).$type<BitSet>().notNull().default([]),
    courseVersion: integer("course_version").notNull().default(0),
    level: integer().notNull().default(1),
    study: integer(),
    arm: integer(),
    askedToBeErased: integer("asked_to_be_erased", { mode: "boolean" }).notNull().default(false),
  },
  (table) => [
    uniqueIndex("learners_by_id").on(table.id, table.classId),
    uniqueIndex("learners_by_code").on(table.code),
    index("learners_merged").on(table.mergedInto).where(sql`merged_into IS NOT NULL`),
  ],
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

/** Derived, and may trail the log: each learner's go at each test, from the moment that they begin a set one. */
export const testResults = sqliteTable(
  "test_results",
  {
    learner: integer().notNull(),
    test: integer().notNull(),
    seq: integer().notNull(),
    time: integer().notNull(),
    kind: text().$type<TestPaper["kind"]>().notNull(),
    correct: integer().notNull(),
    answered: integer().notNull(),
    asked: integer().notNull(),
    finished: integer({ mode: "boolean" }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.learner, table.test] }), index("test_results_by_test").on(table.test)],
);

/** Derived, and may trail the log: each learner's part in each study. */
export const participants = sqliteTable(
  "participants",
  {
    study: integer().notNull(),
    learner: integer().notNull(),
    arm: integer().notNull(),
    joinedSeq: integer("joined_seq").notNull(),
    events: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.study, table.learner] })],
);

/** Derived: how far the snapshots go, and which release made them. At most one row. */
export const checkpoints = sqliteTable("checkpoints", { seq: integer().primaryKey(), release: text().notNull() });

/** Derived: each classroom as of the checkpoint. */
export const classSnapshots = sqliteTable("class_snapshots", {
  classId: text("class").primaryKey(),
  state: blob({ mode: "buffer" }).notNull(),
});

/** Derived: a learner's state as of a checkpoint. */
export const snapshots = sqliteTable(
  "snapshots",
  { learner: integer().notNull(), checkpoint: integer().notNull(), state: blob({ mode: "buffer" }).notNull() },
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
  /** The version that was serving when this one was last promoted. */
  replaced: integer(),
  evidence: text({ mode: "json" }),
  policy: text({ mode: "json" }).$type<StoredPolicy>().notNull(),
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
