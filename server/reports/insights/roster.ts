import { and, asc, type Column, count, desc, eq, exists, gte, or, type SQL, sql } from "drizzle-orm";
import { syllabusOf } from "../../../src/course/syllabus.ts";
import { nameKeyOf } from "../../../src/support/text.ts";
import { statusOfItem } from "../../../src/tutor/item-status.ts";
import type { Core } from "../../live/core.ts";
import { isEnrolled, isEnrolledIn } from "../../log/people.ts";
import type { Database } from "../../store/database.ts";
import { learners, sessions } from "../../store/schema.ts";

// Readers of the `learners` table. The caller settles the journal first.

/** Someone silent for longer, who did not say that they left, is taken to have gone. */
const PRESENT_MS = 10 * 60_000;
const STUCK_AFTER_WRONG = 3;
const LISTED_REQUESTS = 100;

export const shownName = sql`name_order(coalesce(${learners.name}, ${learners.id}))`;
export const ROSTER_ORDERS = {
  name: [asc(shownName)],
  most: [desc(learners.mastered), desc(learners.points)],
  least: [asc(learners.mastered), asc(learners.points)],
  latest: [desc(learners.lastAt)],
} as const;

export const person = { number: learners.number, id: sql<string>`${learners.id}`, name: learners.name };

export interface Window {
  readonly offset: number;
  readonly limit: number;
}

/** SQLite's own comparisons would put Zoé before Émile and 10 before 9, and not find "élodie" in Élodie. */
export function defineNameFunctions({ $client }: Database): void {
  const letters = (name: unknown): string => nameKeyOf(String(name ?? ""));
  const order = (name: unknown): string => letters(name).replace(/\d+/g, (digits) => digits.padStart(12, "0"));
  $client.function("name_letters", { deterministic: true }, letters);
  $client.function("name_order", { deterministic: true }, order);
}

export function holdsInName(search: string | undefined): SQL | undefined {
  const holds = (column: Column): SQL => sql`instr(name_letters(${column}), name_letters(${search})) > 0`;
  return search ? or(holds(learners.id), holds(learners.name)) : undefined;
}

export function classTotals({ database }: Core, classId: string) {
  const total = (column: keyof typeof learners.$inferSelect): SQL<number> => sql`total(${learners[column]})`;
  return database
    .select({ learners: count(), answers: total("answers"), correct: total("correct"), mastered: total("mastered") })
    .from(learners)
    .where(isEnrolledIn(classId))
    .get()!;
}

/** Who is in the house now: the stuck first, then by name. */
export function whoIsPresent({ database, journal, clock }: Core, classId: string, { offset, limit }: Window) {
  const isStuck = gte(learners.wrongInARow, STUCK_AFTER_WRONG);
  const openSession = database
    .select({ id: sessions.id })
    .from(sessions)
    .where(
      and(eq(sessions.learner, learners.number), eq(sessions.lastSeq, learners.lastSeq), eq(sessions.left, false)),
    );
  const isPresent = and(isEnrolledIn(classId), gte(learners.lastAt, clock() - PRESENT_MS), exists(openSession));
  const rows = database
    .select({
      ...person,
      object: learners.object,
      lastAt: learners.lastAt,
      wrongInARow: learners.wrongInARow,
    })
    .from(learners)
    .where(isPresent)
    .orderBy(desc(isStuck), asc(shownName), learners.number)
    .limit(limit)
    .offset(offset)
    .all();
  const counts = database
    .select({ present: count(), stuck: sql<number>`total(${isStuck})` })
    .from(learners)
    .where(isPresent)
    .get()!;
  const listed = rows.map((row) => {
    if (row.wrongInARow < STUCK_AFTER_WRONG) return { ...row, stuck: null };
    const { visits, session, missed } = journal.learner(row.number);
    return { ...row, stuck: { item: visits[0]?.command.item ?? null, missed, session: session?.id } };
  });
  return { ...counts, learners: listed };
}

export function erasureRequests({ database }: Core) {
  return database
    .select({ ...person, class: learners.classId, answers: learners.answers })
    .from(learners)
    .where(and(isEnrolled, eq(learners.askedToBeErased, true)))
    .limit(LISTED_REQUESTS)
    .all();
}

interface MasteryWindow extends Window {
  readonly search?: string;
  readonly learner?: string;
  readonly order: keyof typeof ROSTER_ORDERS;
  readonly itemOffset: number;
  readonly itemLimit: number;
}

/** A window on the grid of learners by items, the lowest level first. */
export function masteryMap({ database, journal }: Core, classId: string, window: MasteryWindow) {
  const { search, learner, order, offset, limit, itemOffset, itemLimit } = window;
  const { items, slots } = syllabusOf(journal.classroom(classId).course);
  const where = and(
    isEnrolledIn(classId),
    learner === undefined ? undefined : eq(learners.id, learner),
    holdsInName(search),
  );
  const { points, answers, correct, mastered, level, lastAt } = learners;
  const rows = database
    .select({ ...person, points, answers, correct, mastered, level, lastAt })
    .from(learners)
    .where(where)
    .orderBy(...ROSTER_ORDERS[order], learners.number)
    .limit(limit)
    .offset(offset)
    .all();
  const shown = [...items.keys()]
    .sort((one, other) => items[one]!.level - items[other]!.level)
    .slice(itemOffset, itemOffset + itemLimit);
  return {
    total: database.select({ total: count() }).from(learners).where(where).get()!.total,
    itemTotal: items.length,
    items: shown.map((item) => items[item]!.id),
    learners: rows.map((row) => {
      const state = journal.learner(row.number);
      return { ...row, standings: shown.map((item) => statusOfItem(state, slots[item]!)) };
    }),
  };
}
