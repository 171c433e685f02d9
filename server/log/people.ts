import { eq, sql } from "drizzle-orm";
import type { Database } from "../store/database.ts";
import { learners } from "../store/schema.ts";

export interface Person {
  readonly id: string;
  readonly name: string | null;
}

/** Finds who a learner number is, or undefined once they are erased. */
export function personFinder(database: Database): (learner: number) => Person | undefined {
  const query = database
    .select({ id: learners.id, name: learners.name })
    .from(learners)
    .where(eq(learners.number, sql.placeholder("number")))
    .prepare();
  return (number: number): Person | undefined => {
    const [row] = query.values({ number }) as [string | null, string | null][];
    return row?.[0] ? { id: row[0], name: row[1] } : undefined;
  };
}
