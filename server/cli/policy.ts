import { Command } from "commander";
import type { listPolicies } from "../api/admin/policies.ts";
import type { ResultOf } from "../api/route.ts";
import { forClass, withAdmin } from "./admin-client.ts";
import { classOption, dataOption, examples, jsonOption, wholeNumber } from "./options.ts";
import { formatTable, report } from "./output.ts";

interface PolicyOptions {
  readonly data: string;
  readonly class: string;
  readonly promote?: number;
  readonly rollback?: boolean;
  readonly shadow?: number | false;
  readonly pin?: boolean;
  readonly json?: boolean;
}

export const command = new Command("policy")
  .description("list policy versions, and choose which one serves")
  .option("--promote <version>", "put a version live", wholeNumber(1))
  .option("--rollback", "return to the version that served before")
  .option("--pin", "keep training from replacing the serving version")
  .option("--no-pin", "let training replace it again")
  .option("--shadow <version>", "log beside each decision what this version would have done", wholeNumber(1))
  .option("--no-shadow", "stop that")
  .addOption(classOption())
  .addOption(dataOption())
  .addOption(jsonOption())
  .addHelpText("after", examples("policy --promote 3 --pin"))
  .action((options: PolicyOptions) =>
    withAdmin(options.data, async (admin) => {
      const { promote, rollback, shadow, pin, class: classId } = options;
      if (promote) await admin.call("POST", `/v1/policies/${promote}/promote`);
      if (rollback) await admin.call("POST", forClass("/v1/policies/rollback", classId));
      if (shadow !== undefined)
        await admin.call("PUT", forClass("/v1/policies/shadow", classId), { version: shadow || null });
      if (pin !== undefined) await admin.call("PATCH", `/v1/classes/${encodeURIComponent(classId)}`, { pinned: pin });
      report(options, await admin.get<ResultOf<typeof listPolicies>>(forClass("/v1/policies", classId)), describe);
    }),
  );

function describe({ policies, serving, shadow, pinned }: ResultOf<typeof listPolicies>): string {
  const role = (version: number): string =>
    version === serving ? `serving${pinned ? ", pinned" : ""}` : version === shadow ? "shadow" : "";
  const rows = policies.map(({ version, name, reason }) => [String(version), name, role(version), reason]);
  return formatTable([["Version", "Method", "Role", "Why"], ...rows]);
}
