import { Command, Option } from "commander";
import { evaluateBanditLog } from "../../src/research/evaluation/bandit-log.ts";
import { FOLDS } from "../../src/research/evaluation/held-out.ts";
import { evaluateTutoringLog, modelsFor } from "../../src/research/evaluation/tutoring-log.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { readAnyLog } from "../importers/tutor-log.ts";
import { type Admin, withAdmin } from "./admin-client.ts";
import { describeBanditLog, describeTutoringLog } from "./describe-log.ts";
import { withProgress } from "./experiments/common.ts";
import { classOption, dataOption, examples, jsonOption, seedOption, wholeNumber } from "./options.ts";
import { report } from "./output.ts";

interface EvaluateOptions {
  readonly log?: string;
  readonly uniform?: string;
  readonly policy?: number;
  readonly seed: number;
  readonly data: string;
  readonly class: string;
  readonly json?: boolean;
}

export const command = new Command("evaluate")
  .description("show the evidence for a stored policy, or score models on another tutor's log")
  .option("--policy <version>", "the version to compare with the serving one (default: the latest)", wholeNumber(1))
  .addOption(new Option("--log <file>", "a DataShop export, a CSV of answers, or a bandit's log").conflicts("policy"))
  .option("--uniform <file>", "with a bandit's --log: a log of the uniform policy, to set beside the estimates")
  .addOption(seedOption().default(1))
  .addOption(classOption())
  .addOption(dataOption())
  .addOption(jsonOption())
  .addHelpText(
    "after",
    examples(
      "evaluate --policy 3",
      "evaluate --log transactions.tsv",
      "evaluate --log thompson.csv --uniform random.csv",
    ),
  )
  .action(async (options: EvaluateOptions) => {
    const [log, uniform] = await Promise.all(
      [options.log, options.uniform].map((path) => (path === undefined ? undefined : readAnyLog(path, options.seed))),
    );
    if (uniform && (log?.kind !== "bandit" || uniform.kind !== "bandit")) {
      throw new Refusal(
        "bad_log",
        "--uniform needs --log, and both must be a bandit's logs, with the columns action and reward.",
      );
    }
    if (!log) return withAdmin(options.data, (admin) => evaluateStored(admin, options));
    if (log.kind === "bandit") {
      const uniformLog = uniform?.kind === "bandit" ? uniform : undefined;
      return report(options, evaluateBanditLog(log, uniformLog), describeBanditLog);
    }
    const fits = FOLDS * Object.keys(modelsFor(log)).length;
    const result = withProgress("Fits", fits, (advance) => evaluateTutoringLog(log, options.seed, advance));
    report(options, result, describeTutoringLog);
  });

async function evaluateStored(admin: Admin, options: EvaluateOptions): Promise<void> {
  const latest = async (): Promise<number> =>
    (await admin.call("GET /v1/policies", { query: { class: options.class } })).policies[0]!.version;
  const params = { version: options.policy ?? (await latest()) };
  report(
    options,
    await admin.call("POST /v1/policies/:version/evaluate", { params }),
    ({ version, passes, reason }) => `Version ${version} ${passes ? "passes" : "does not pass"} the gate. ${reason}`,
  );
}
