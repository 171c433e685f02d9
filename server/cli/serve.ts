import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { optionsFromEnvironment } from "../api/services.ts";
import { startServer } from "../api/start.ts";
import { type ImportOptions, importOptionsSchema, withImportOptions } from "../importers/options.ts";
import { urlOf } from "../store/address.ts";
import { limitHeapGrowth } from "../support/heap.ts";
import { dataOption, examples, seedOption, webAddress, wholeNumber } from "./options.ts";
import { collect, loadChosen, policyOption } from "./policy-option.ts";
import { welcome } from "./welcome.ts";

interface ServeOptions extends ImportOptions {
  readonly data: string;
  readonly host: string;
  readonly port: number;
  readonly seed?: number;
  readonly policy?: string;
  readonly withPolicy?: string[];
  readonly publicUrl?: string;
  readonly allowOrigin?: string[];
  readonly demo?: boolean;
}

export const command = withImportOptions(
  new Command("serve")
    .description("teach a course to whoever connects")
    .argument(
      "[course]",
      "a word list, a question bank or a YAML course (default: the course taught last, or else a French house)",
    )
    .addOption(dataOption())
    .option("--port <n>", "0 picks a free one", wholeNumber(0, 65_535), 8080)
    .option("--host <address>", "0.0.0.0 lets other machines in", "127.0.0.1")
    .option("--public-url <url>", "the address that scripts and learners use, if it is another", webAddress)
    .option("--allow-origin <url>", "let a browser game on this origin open a WebSocket (repeatable)", addOrigin)
    .option("--demo", "add a simulated class, on throwaway data in place of --data")
    .addOption(seedOption())
    .addOption(policyOption("teach by this policy from now on"))
    .option("--with-policy <file>", "load a policy for studies, shadowing and other classes (repeatable)", collect),
)
  .addHelpText("after", examples("serve words.csv --host 0.0.0.0", "serve --demo"))
  .action(serve);

function addOrigin(text: string, origins: readonly string[] = []): string[] {
  return [...origins, new URL(webAddress(text)).origin];
}

async function serve(file: string | undefined, options: ServeOptions): Promise<void> {
  limitHeapGrowth(100);
  const demo = options.demo ? await import("./simulate/demo.ts") : undefined;
  const demoClock = demo && new demo.DemoClock();
  const chosen = await loadChosen(options.policy, options.withPolicy);
  const folder = demo ? throwawayFolder() : options.data;
  const server = await startServer({
    ...options,
    ...chosen,
    ...optionsFromEnvironment(),
    folder,
    clock: demoClock?.now,
    allowedOrigins: options.allowOrigin,
    courseFile: file,
    importOptions: importOptionsIn(options),
    report: {
      problem: console.error,
      note: console.error,
      reloaded: ({ title, items }) => console.log(`Reloaded ${file ?? title}: ${items.length} items.`),
    },
  });
  const { address, services, stop } = server;
  const stopDemo = demo?.startDemo(server, demoClock);
  for (const signal of ["SIGINT", "SIGTERM", ...(demo ? ["SIGHUP"] : [])]) {
    process.on(signal, () => {
      stopDemo?.();
      void stop();
    });
  }
  console.log(`listening on ${urlOf(address.host, address.port)}\n${welcome(services, folder, address)}`);
  if (demo) console.log("This is a demo: the class is simulated, and all data is deleted when the server stops.");
}

function importOptionsIn(options: ServeOptions): ImportOptions {
  const given = Object.entries(options).filter(([name]) => name in importOptionsSchema.shape);
  return Object.fromEntries(given.toSorted());
}

function throwawayFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "tutorbridge-demo-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
