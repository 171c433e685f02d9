import { Command } from "commander";
import type { ResultOf } from "../api/calls.ts";
import { withAdmin } from "./admin-client.ts";
import { classOption, dataOption, examples, jsonOption, wholeNumber } from "./options.ts";
import { formatTable, report } from "./output.ts";
import { printable } from "./transcript.ts";

interface PolicyOptions {
  readonly data: string;
  readonly class: string;
  readonly promote?: number;
  readonly rollback?: boolean;
  readonly shadow?: number | string | false;
  readonly pin?: boolean;
  readonly json?: boolean;
}

export const command = new Command("policy")
  .description("list policy versions, and choose which one serves")
  .option("--promote <version>", "put a version live", wholeNumber(1))
  .option("--rollback", "return to the version that served before")
  .option("--pin", "keep training from replacing the serving version")
  .option("--no-pin", "let training replace it again")
  .option(
    "--shadow <version>",
    "log beside each decision what this version, or a policy by name, would have done",
    (text) => (/^\d+$/.test(text) ? wholeNumber(1)(text) : text),
  )
  .option("--no-shadow", "stop that")
  .addOption(classOption())
  .addOption(dataOption())
  .addOption(jsonOption())
  .addHelpText("after", examples("policy --promote 3 --pin"))
  .action((options: PolicyOptions) =>
    withAdmin(options.data, async (admin) => {
      const { promote, rollback, shadow, pin, class: classId } = options;
      const query = { class: classId };
      if (promote) await admin.call("POST /v1/policies/:version/promote", { params: { version: promote } });
      if (rollback) await admin.call("POST /v1/policies/rollback", { query });
      if (shadow !== undefined)
        await admin.call("PUT /v1/policies/shadow", { query, body: { version: shadow || null } });
      if (pin !== undefined)
        await admin.call("PATCH /v1/classes/:id", { params: { id: classId }, body: { pinned: pin } });
      report(options, await admin.call("GET /v1/policies", { query }), describe);
    }),
  );

function describe({ policies, serving, shadow, pinned, fault }: ResultOf<"GET /v1/policies">): string {
  const role = (version: number): string =>
    version === serving ? `serving${pinned ? ", pinned" : ""}` : version === shadow ? "shadow" : "";
  const rows = policies.map(({ version, name, reason, problem }) => [
    String(version),
    name,
    role(version),
    problem ? `Cannot serve: ${problem}.` : reason,
  ]);
  const table = formatTable([["Version", "Method", "Role", "Why"], ...rows]);
  return fault
    ? printable(`${table}\n"${fault.policy}" has failed ${fault.count} times, last with: ${fault.message}`)
    : table;
}
