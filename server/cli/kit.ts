import { mkdir, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { Command } from "commander";
import { isLoopback, parseAddress, scriptAddress } from "../kit/address.ts";
import type { NamedFile } from "../kit/archive.ts";
import { openSimulatorSteps } from "../kit/instructions.ts";
import { keyForScripts } from "../kit/key.ts";
import { buildKit, DEFAULT_PORCH, type Kit, type KitOrder, parsePosition, scriptsOf } from "../kit/kit.ts";
import { mediaInFolder } from "../store/media-files.ts";
import { writePrivately } from "../support/private-files.ts";
import { type Admin, withAdmin } from "./admin-client.ts";
import { classOption, dataOption, examples, jsonOption } from "./options.ts";
import { formatTable, report } from "./output.ts";

interface KitOptions {
  readonly data: string;
  readonly class: string;
  readonly out: string;
  readonly address?: string;
  readonly key?: string;
  readonly at?: string;
  readonly sounds: boolean;
  readonly print?: boolean;
  readonly json?: boolean;
}

export const command = new Command("kit")
  .description("write the script, a house, a HUD and sounds for the course being served")
  .addOption(dataOption())
  .addOption(classOption())
  .option("--out <dir>", "where to write it", "kit")
  .option("--address <url>", "the server as the simulator reaches it (default: where it listens)")
  .option("--key <name>", "the world key to put in the scripts (default: the class's latest)")
  .option("--at <x,y,z>", `the middle of the house's porch (default: ${DEFAULT_PORCH})`)
  .option("--no-sounds", "leave the sounds out")
  .option("--print", "print the script for your own objects, and write nothing")
  .addOption(jsonOption())
  .addHelpText("after", examples("kit", "kit --print", "kit --address https://tutor.example.org --at 60,80,22"))
  .action(makeKit);

async function makeKit(options: KitOptions): Promise<void> {
  const order = await withAdmin(options.data, (admin) => orderFrom(admin, options));
  if (options.print) {
    if (process.stderr.isTTY) console.error(`This script holds the world key "${order.keyName}".`);
    report(options, { script: scriptsOf(order)["tutor.lsl"] }, ({ script }) => script.trimEnd());
    return;
  }
  const kit = await buildKit(order);
  const folder = resolve(options.out);
  await writeFiles(folder, kit.files);
  const summary = {
    ...kit,
    folder,
    address: order.address,
    key: order.keyName,
    files: kit.files.map(({ name }) => name),
  };
  report(options, summary, () => describe(kit, order, folder));
}

async function orderFrom(admin: Admin, options: KitOptions): Promise<KitOrder & { keyName: string }> {
  const { course, file } = await admin.call("GET /v1/course", { query: { class: options.class } });
  const { keys } = await admin.call("GET /v1/keys");
  const { address } = await admin.call("GET /v1/server");
  const { secret, name: keyName } = keyForScripts(keys, options.class, options.key);
  return {
    course,
    courseFolder: file === null ? undefined : dirname(file),
    readMedia: async (path: string) => mediaInFolder(options.data, basename(path)),
    address: options.address ? parseAddress(options.address) : scriptAddress(address),
    secret,
    keyName,
    porch: options.at ? parsePosition(options.at) : DEFAULT_PORCH,
    withSounds: options.sounds,
  };
}

/** Only their owner can read them, since two hold the world key. */
async function writeFiles(folder: string, files: readonly NamedFile[]): Promise<void> {
  for (const { name, content } of files) {
    const path = join(folder, name);
    await mkdir(dirname(path), { recursive: true });
    if (/^(tutor\.lsl|house\.oar)$/.test(name)) writePrivately(path, content);
    else await writeFile(path, content, { mode: 0o644 });
  }
}

function describe(
  { rooms, sounds, notes }: Kit,
  { course, address, keyName }: KitOrder & { keyName: string },
  folder: string,
): string {
  const rows = [
    ["", "tutor.lsl", "the script for any object of your own"],
    ...(rooms > 0
      ? [["", "house.oar", `stations: ${course.items.length}, rooms: ${rooms}, a guide and a test desk`]]
      : []),
    ["", "hud.iar", "the learners' HUD (hud.lsl is its script)"],
    ...(sounds > 0 ? [["", "sounds/", `${sounds}, already in the house and the HUD`]] : []),
    ["", "README.txt", "every step, for Second Life too"],
  ];
  const reach = isLoopback(new URL(address).hostname) ? ", which only a simulator on this machine can reach" : "";
  return [
    `Wrote ${folder}\n${formatTable(rows)}`,
    [`The scripts call ${address}${reach}.`, `They hold the world key "${keyName}".`, ...notes].join("\n"),
    `On OpenSimulator:\n${openSimulatorSteps(address, rooms > 0 ? join(folder, "house.oar") : undefined)}`,
  ].join("\n\n");
}
