import { readFileSync } from "node:fs";
import { Command } from "commander";
import { parseAddress, scriptAddress } from "../kit/address.ts";
import { keyForScripts } from "../kit/key.ts";
import { readScript } from "../kit/script.ts";
import { type Admin, withAdmin } from "./admin-client.ts";
import { checkBinding, checkReach } from "./doctor/connection.ts";
import type { Diagnosis } from "./doctor/finding.ts";
import { checkKey, checkObjects, checkRefused } from "./doctor/objects.ts";
import { checkSimulator } from "./doctor/simulator.ts";
import { classOption, dataOption, examples, jsonOption } from "./options.ts";
import { report } from "./output.ts";

interface DoctorOptions {
  readonly data: string;
  readonly class: string;
  readonly address?: string;
  readonly script?: string;
  readonly opensim?: string;
  readonly json?: boolean;
}

const STOPPED: Diagnosis = {
  level: "problem",
  code: "not_running",
  message: "The server is not running on this data folder.",
  fix: 'Start it with "tutorbridge serve", or give its folder with --data.',
};

export const command = new Command("doctor")
  .description("find out why objects in the world do not teach, and how to fix it")
  .addOption(dataOption())
  .addOption(classOption())
  .option("--address <url>", "the server as the simulator reaches it (default: what the kit uses)")
  .option("--script <file>", "check the address and the key in this script")
  .option("--opensim <dir>", "check the settings of the OpenSimulator in this folder")
  .addOption(jsonOption())
  .addHelpText("after", examples("doctor", "doctor --script kit/tutor.lsl --opensim ~/opensim"))
  .action(async (options: DoctorOptions): Promise<void> => {
    const findings = await withAdmin(options.data, (admin) => examine(admin, options));
    const ok = findings.every(({ level }) => level !== "problem");
    report(options, { ok, findings }, () => findings.map(describe).join("\n"));
    if (!ok) process.exitCode = 1;
  });

async function examine(admin: Admin, options: DoctorOptions): Promise<Diagnosis[]> {
  const { address: server } = await admin.call("GET /v1/server");
  const keys = await admin.call("GET /v1/keys");
  const script = options.script === undefined ? undefined : readScript(readFileSync(options.script, "utf8"));
  const address = parseAddress(options.address ?? script?.address ?? scriptAddress(server));
  const working = keyForScripts(keys.keys, options.class, undefined).secret;
  return [
    admin.url ? await checkReach(address, working) : STOPPED,
    checkKey(script?.secret || working, keys),
    ...(server ? checkBinding(server, address) : []),
    ...checkSimulator(address, options.opensim),
    ...checkRefused((await admin.call("GET /v1/objects/refused")).refused),
    ...checkObjects(await admin.call("GET /v1/objects", { query: { class: options.class } })),
  ];
}

function describe({ level, message, fix }: Diagnosis): string {
  const margin = "problem  ".length;
  return level.padEnd(margin) + [message, ...(fix?.split("\n") ?? [])].join(`\n${" ".repeat(margin)}`);
}
