import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Command } from "commander";
import type { Course } from "../../src/course/model.ts";
import { Refusal } from "../../src/support/refusal.ts";
import { optionsFromEnvironment } from "../api/services.ts";
import { startServer } from "../api/start.ts";
import { type ImportOptions, withImportOptions } from "../importers/options.ts";
import { BUILT_IN_COURSE, describeProblems, readCourseFile } from "../importers/read.ts";
import { watchCourseFile } from "../importers/watch.ts";
import { MAIN_CLASS } from "../live/classes.ts";
import type { Core } from "../live/core.ts";
import { urlOf } from "../store/address.ts";
import { TaskQueue } from "../support/task-queue.ts";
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
    .argument("[course]", "a word list, a question bank or a YAML course (default: the built-in French house)")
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

async function serve(given: string | undefined, options: ServeOptions): Promise<void> {
  // On a machine with memory to spare, V8 would let garbage grow to three times what is in use.
  setFlagsFromString("--heap-growing-percent=100");
  const file = given ?? BUILT_IN_COURSE;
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
    course: await loadCourse(file, options),
    courseFile: resolve(file),
    keepUploadedCourse: given === undefined,
  });
  const { address, services, stop } = server;
  const stopDemo = demo?.startDemo(server, demoClock);
  const stopWatching = watchCourseFile(file, reloader(file, options, services.core));
  for (const signal of ["SIGINT", "SIGTERM", ...(demo ? ["SIGHUP"] : [])]) {
    process.on(signal, () => {
      stopWatching();
      stopDemo?.();
      void stop();
    });
  }
  console.log(`listening on ${urlOf(address.host, address.port)}\n${welcome(services, folder, address)}`);
  if (demo) console.log("This is a demo: the class is simulated, and all data is deleted when the server stops.");
}

function throwawayFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "tutorbridge-demo-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

async function loadCourse(file: string, options: ImportOptions): Promise<Course> {
  const { course, problems } = await readCourseFile(file, options);
  if (!course) throw new Refusal("bad_course", describeProblems(file, problems));
  if (problems.length > 0) console.error(describeProblems(file, problems));
  return course;
}

/** Reloads run one after another, so that the last save is the one that serves. */
function reloader(file: string, options: ImportOptions, { committer, classes }: Core): () => void {
  const queue = new TaskQueue();
  async function reload(): Promise<void> {
    const [course, path] = [await loadCourse(file, options), resolve(file)];
    const isNew = await committer.write(() => classes.setCourse(MAIN_CLASS, course, path));
    if (isNew) console.log(`Reloaded ${file}: ${course.items.length} items.`);
  }
  return (): void => {
    queue.run(reload).catch((error) => console.error(`${error.message}\nThe last good course is still serving.`));
  };
}
