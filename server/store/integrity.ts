import type { ChildProcess } from "node:child_process";
import { writeFileSync } from "node:fs";
import { startChild } from "../support/child.ts";
import type { CheckResult } from "./check-job.ts";
import { type Database, damageMarkerOf, isCheckedAtStart } from "./database.ts";

/** Checks the file as a whole, and stops all writing once it is found damaged. */
export class Integrity {
  /** Resolves, with what was found, if the file ever turns out to be damaged. */
  readonly damage: Promise<string>;
  readonly #client: Database["$client"];
  #child: ChildProcess | undefined;
  #announceDamage!: (finding: string) => void;

  constructor({ $client }: Database) {
    this.#client = $client;
    this.damage = new Promise((resolve) => {
      this.#announceDamage = resolve;
    });
  }

  /** Checks, beside the lessons, a file that was too large to check before them. */
  async checkIfUnchecked(): Promise<void> {
    if (isCheckedAtStart(this.#client.name)) return;
    const child = startChild<CheckResult>("../store/check-job", this.#client.name);
    this.#child = child.process;
    // A check that was cut short has found nothing.
    const { damage } = await child.result.catch((): CheckResult => ({}));
    if (damage) this.condemn(damage);
  }

  /** The marker makes the next start check the whole file first, however large it is. */
  condemn(finding: string): void {
    this.#client.pragma("query_only = ON");
    this.#announceDamage(finding);
    try {
      writeFileSync(damageMarkerOf(this.#client.name), "");
    } catch {
      // A failing disk may not take it. The next start then finds the damage as this one did.
    }
  }

  stop(): void {
    this.#child?.kill();
  }
}
