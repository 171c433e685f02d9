import { Refusal } from "../../support/refusal.ts";
import type { LogFileRow } from "./row.ts";
import type { LoggedChoice } from "./step.ts";

export interface BanditLog {
  readonly kind: "bandit";
  readonly choices: readonly LoggedChoice[];
}

export class BanditLogBuilder {
  readonly #choices: LoggedChoice[] = [];

  add(row: LogFileRow): void {
    const reward = row.number("reward");
    if (reward === undefined) throw row.refusal("reward", "a number");
    const propensity = row.probability("probability");
    this.#choices.push({ action: row.required("action"), context: row.text("context"), reward, propensity });
  }

  finish(): BanditLog {
    if (this.#choices.length === 0) throw new Refusal("bad_log", "there are no rows under the header.");
    return { kind: "bandit", choices: this.#choices };
  }
}
