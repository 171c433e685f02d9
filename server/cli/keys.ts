import { Command } from "commander";
import { withAdmin } from "./admin-client.ts";
import { dataOption, examples, jsonOption } from "./options.ts";
import { formatTable, report } from "./output.ts";

interface KeysOptions {
  readonly data: string;
  readonly add?: string;
  readonly class?: string;
  readonly revoke?: string;
  readonly json?: boolean;
}

export const command = new Command("keys")
  .description("list, make and revoke the world keys that objects and games hold")
  .option("--revoke <name>", "revoke a key, at once")
  .option("--add <name>", "make a key")
  .option("--class <id>", "with --add: a key for this class alone")
  .addOption(dataOption())
  .addOption(jsonOption())
  .addHelpText("after", examples("keys --revoke default --add autumn"))
  .action((options: KeysOptions) =>
    withAdmin(options.data, async (admin) => {
      if (options.revoke) await admin.call("DELETE /v1/keys/:key", { params: { key: options.revoke } });
      if (options.add) await admin.call("POST /v1/keys", { body: { name: options.add, class: options.class } });
      report(options, await admin.call("GET /v1/keys"), ({ keys, revoked }) =>
        formatTable([
          ["Name", "Class", "Key"],
          ...keys.map(({ name, classId, secret }) => [name, classId ?? "any", secret]),
          ...revoked.map(({ name, classId }) => [name, classId ?? "any", "revoked"]),
        ]),
      );
    }),
  );
