import { Refusal } from "../../src/support/refusal.ts";
import { serveJob, yieldProcessor } from "../support/child.ts";
import { inspect } from "./database.ts";
// The entry point of a process that reads every page, which would stall the serving thread for too long.

export interface CheckResult {
  readonly damage?: string;
}

yieldProcessor();
serveJob((path: string): CheckResult => {
  try {
    inspect(path, true).close();
    return {};
  } catch (error) {
    return error instanceof Refusal && error.code === "damaged_data" ? { damage: error.message } : {};
  }
});
