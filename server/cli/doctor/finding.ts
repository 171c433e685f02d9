/** One thing that `doctor` looked at. A problem stops lessons; a warning may. */
export interface Diagnosis {
  readonly level: "ok" | "warning" | "problem";
  /** A stable name for scripts. */
  readonly code: string;
  readonly message: string;
  readonly fix?: string;
}

const LISTED = 8;

/** Names come from the world, so they are quoted and kept from steering a terminal. */
export function listOf(names: readonly string[]): string {
  const listed = names.slice(0, LISTED).map((name) => `"${name.replace(/\p{Cc}/gu, " ")}"`);
  return listed.join(", ") + (names.length > LISTED ? ` and ${names.length - LISTED} more` : "");
}
