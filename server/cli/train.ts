import { Command } from "commander";
import { Refusal } from "../../src/support/refusal.ts";
import type { ResultOf } from "../api/calls.ts";
import type { TrainingReport } from "../live/trainer.ts";
import { withAdmin } from "./admin-client.ts";
import { classOption, dataOption, examples, jsonOption, seedOption } from "./options.ts";
import { report } from "./output.ts";

interface TrainOptions {
  readonly data: string;
  readonly class: string;
  readonly log?: string;
  readonly seed?: number;
  readonly json?: boolean;
}

export const command = new Command("train")
  .description("fit a policy now, and promote it if the evidence is enough")
  .option("--log <file>", "fit from another tutor's log (DataShop or CSV) and store the policy for you to promote")
  .addOption(seedOption())
  .addOption(classOption())
  .addOption(dataOption())
  .addOption(jsonOption())
  .addHelpText("after", examples("train", "train --log transactions.tsv"))
  .action(async (options: TrainOptions) => report(options, await train(options), describeAll));

async function train({ log, data, class: classId, seed }: TrainOptions): Promise<ResultOf<"POST /v1/policies/train">> {
  if (log !== undefined) return (await import("./import-policy.ts")).importPolicy(log, data, classId, seed ?? 1);
  if (seed !== undefined)
    throw new Refusal("usage", "--seed goes with --log. A class trains with the seed that it serves with.");
  return withAdmin(data, (admin) => admin.call("POST /v1/policies/train", { query: { class: classId } }));
}

function describeAll({ arms = [], ...live }: ResultOf<"POST /v1/policies/train">): string {
  return [describe(live), ...arms.map(({ arm, reason }) => `Arm ${arm}: ${reason}`)].join("\n");
}

function describe({ promoted, reason, version }: TrainingReport): string {
  if (version === null) return reason;
  const fate = promoted ? "is now serving" : `is stored. "tutorbridge policy --promote ${version}" puts it live`;
  return `${reason}\nVersion ${version} ${fate}.`;
}
