import { getTableName } from "drizzle-orm";
import type { Database } from "./database.ts";
import { log, mediaPieces, personal } from "./schema.ts";

/** Nearly all of the file. They are read where they are. */
const LARGE_TABLES: readonly string[] = [log, personal, mediaPieces].map(getTableName);

/**
 * Lets a read-only connection write to every table but the log's own, by copying them into memory. SQLite looks for
 * a name among temporary tables first, so queries find the copies unchanged.
 */
export function useScratchTables({ $client }: Database): void {
  const definitions = $client.prepare<[], { type: string; owner: string; sql: string }>(
    "SELECT type, tbl_name AS owner, sql FROM main.sqlite_schema WHERE name NOT GLOB 'sqlite_*' ORDER BY type = 'index'",
  );
  $client.pragma("foreign_keys = OFF");
  $client.transaction(() => {
    for (const { type, owner, sql } of definitions.all()) {
      if (LARGE_TABLES.includes(owner)) continue;
      $client.exec(sql.replace(/^CREATE TABLE/, "CREATE TEMP TABLE"));
      if (type === "table") $client.exec(`INSERT INTO temp."${owner}" SELECT * FROM main."${owner}"`);
    }
  })();
}
