import type { Log } from "../log/log.ts";
import type { Committer } from "../store/committer.ts";
import type { Database } from "../store/database.ts";
/** What every part of the live state is built on. */
export interface Storage {
  readonly database: Database;
  readonly log: Log;
  readonly committer: Committer;
  readonly clock: () => number;
}
