import { and, eq, isNotNull, isNull, or, type Placeholder, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import type { Database } from "../store/database.ts";
import { learners } from "../store/schema.ts";

export interface Person {
  /** Of their record today, which a merge may have changed. */
  readonly number: number;
  readonly id: string;
  readonly name: string | null;
}

/** Neither erased nor merged into another. */
export const isEnrolled = and(isNotNull(learners.id), isNull(learners.mergedInto))!;

export function isEnrolledIn(classId: string): SQL {
  return and(eq(learners.classId, classId), isEnrolled)!;
}

/** A record, and those that were merged into it. */
export function isPartOf(number: number | Placeholder): SQL {
  return or(eq(learners.number, number), eq(learners.mergedInto, number))!;
}

/** Finds who a learner number is, or undefined once they are erased. */
export function personFinder(database: Database): (learner: number) => Person | undefined {
  const logged = alias(learners, "logged");
  const query = database
    .select({ id: learners.id, name: learners.name, number: learners.number })
    .from(logged)
    .innerJoin(learners, eq(learners.number, sql`coalesce(${logged.mergedInto}, ${logged.number})`))
    .where(eq(logged.number, sql.placeholder("number")))
    .prepare();
  return (number: number): Person | undefined => {
    const [row] = query.values({ number }) as [string | null, string | null, number][];
    return row?.[0] ? { id: row[0], name: row[1], number: row[2] } : undefined;
  };
}
