import { getTableColumns } from "drizzle-orm";
import type { Database } from "./database.ts";
import { learners } from "./schema.ts";

const FIELDS = ["number", "lastAt", "points", "answers", "correct", "mastered", "level", "study", "arm"] as const;

export type Scores = Pick<typeof learners.$inferSelect, (typeof FIELDS)[number]>;

/**
 * From now on this connection reads these scores in the `learners` table, and the file is not written to. Ids and
 * names still come from the file, so that an erasure shows at once.
 */
export function showScores({ $client }: Database, scores: Iterable<Scores>): void {
  const columns = getTableColumns(learners);
  const names: string[] = FIELDS.map((field) => columns[field].name);
  $client.exec(`CREATE TEMP TABLE scores (${names[0]} INTEGER PRIMARY KEY, ${names.slice(1).join(", ")})`);
  const insert = $client.prepare(`INSERT INTO scores VALUES (${names.map(() => "?").join(", ")})`);
  for (const row of scores) insert.run(FIELDS.map((field) => row[field]));
  const shown = Object.values(columns).map(({ name }) =>
    names.includes(name) && name !== "number"
      ? `iif(scores.number IS NULL, stored."${name}", scores."${name}") AS "${name}"`
      : `stored."${name}"`,
  );
  // SQLite looks for a name among temporary tables and views first.
  $client.exec(
    `CREATE TEMP VIEW learners AS SELECT ${shown.join(", ")} FROM main.learners AS stored LEFT JOIN scores USING (number)`,
  );
}
