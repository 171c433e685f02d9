import { createRandom, type Random, randomIndex } from "../../support/random.ts";
import { Refusal } from "../../support/refusal.ts";
import { caseless, Numbering } from "./numbering.ts";
import type { LogFileRow } from "./row.ts";
import type { LoggedChoice } from "./step.ts";

export interface BanditLog {
  readonly kind: "bandit";
  /** Those of the whole file, even where the choices are a sample. */
  readonly actions: readonly string[];
  readonly choices: readonly LoggedChoice[];
  /** Where the choices are a sample: how many rows the whole file has. */
  readonly sampledFrom?: number;
}

const SAMPLE_ROWS = 500_000;
const MOST_NAMES = { action: 100_000, context: 1000 };
const PLURALS = { action: "actions", context: "positions" };

/** Keeps every row until there are too many, and from then on a uniform sample (Vitter's algorithm R). */
export class BanditLogBuilder {
  readonly #random: Random;
  readonly #names = { action: new Numbering(caseless), context: new Numbering(caseless) };
  readonly #choices: LoggedChoice[] = [];
  #rows = 0;

  constructor(seed: number) {
    this.#random = createRandom(seed);
  }

  add(row: LogFileRow): void {
    const reward = row.number("reward");
    if (reward === undefined) throw row.refusal("reward", "a number");
    const propensity = row.probability("probability");
    const action = this.#shared("action", row.required("action"), row.line);
    const context = this.#shared("context", row.text("context"), row.line);
    const place = this.#rows < SAMPLE_ROWS ? this.#rows : randomIndex(this.#random, this.#rows + 1);
    if (place < SAMPLE_ROWS) this.#choices[place] = { action, context, reward, propensity };
    this.#rows++;
  }

  finish(): BanditLog {
    if (this.#rows === 0) throw new Refusal("bad_log", "there are no rows under the header.");
    const sampledFrom = this.#rows > SAMPLE_ROWS ? this.#rows : undefined;
    return { kind: "bandit", actions: this.#names.action.names, choices: this.#choices, sampledFrom };
  }

  /** One copy of a name serves all its rows. */
  #shared(column: keyof typeof MOST_NAMES, name: string, line: number): string {
    const names = this.#names[column];
    const spelling = names.spelling(name);
    if (names.size <= MOST_NAMES[column]) return spelling;
    throw new Refusal(
      "bad_log",
      `line ${line}: there are over ${MOST_NAMES[column]} different ${PLURALS[column]}. Check that the column is the right one.`,
    );
  }
}
