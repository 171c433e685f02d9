import type { Core } from "../../live/core.ts";
import { Comparer } from "./comparer.ts";
import { defineNameFunctions } from "./roster.ts";
import { Tallies } from "./tallies.ts";

/** What the console's views keep between requests. */
export class Insights {
  readonly tallies: Tallies;
  readonly comparer: Comparer;

  constructor(core: Core, folder: string) {
    defineNameFunctions(core.database);
    this.tallies = new Tallies(core);
    this.comparer = new Comparer(folder, core.journal.code.files);
  }

  stop(): Promise<void> {
    this.comparer.stop();
    return this.tallies.stop();
  }
}
