import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { Command } from "commander";
import { Refusal } from "../../src/support/refusal.ts";
import { type ImportOptions, withImportOptions } from "../importers/options.ts";
import { BUILT_IN_COURSE, describeProblems, forTerminal } from "../importers/read.ts";
import { readForCommand } from "../importers/read-apart.ts";
import { writeYaml } from "../importers/yaml.ts";
import { packagePath } from "../support/package-root.ts";
import { mediaFolderName, planUnpacking, unpack } from "./init-media.ts";
import { examples, jsonOption } from "./options.ts";
import { report } from "./output.ts";

interface InitOptions extends ImportOptions {
  readonly out: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

export const command = withImportOptions(new Command("init"))
  .description("turn any course file into an editable YAML course")
  .argument("[file]", "the file to start from (default: the built-in house)")
  .option("-o, --out <file>", "the YAML file to write", "course.yaml")
  .option("--force", "replace that file if it exists")
  .addOption(jsonOption())
  .addHelpText("after", examples("init words.csv --headings --out maison.yaml"))
  .action(init);

async function init(given: string | undefined, options: InitOptions): Promise<void> {
  const file = given ?? BUILT_IN_COURSE;
  const { source, course, files, problems } = await readForCommand(file, options, { withSource: true });
  if (!source) throw new Refusal("bad_course", describeProblems(file, problems));
  const unpacking = await planUnpacking(options.out, source, course?.media, files);
  const yaml = writeYaml(unpacking.source, pathToFileURL(packagePath("courses", "course.schema.json")).href);
  await writeFile(options.out, yaml, { flag: options.force ? "w" : "wx" }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EEXIST") throw error;
    throw new Refusal(
      "file_exists",
      `${options.out} exists already. Name another with --out, or replace it with --force.`,
    );
  });
  await unpack(unpacking);
  const { size: media } = unpacking.writes;
  const written = { file: options.out, items: source.items.length, media, problems: problems.map(forTerminal) };
  report(options, written, ({ items }) =>
    [
      describeProblems(file, problems),
      media > 0 && `Wrote ${media} pictures and sounds to ${join(dirname(options.out), mediaFolderName(options.out))}.`,
      `Wrote ${items} items to ${options.out}. Edit it, then: tutorbridge serve ${options.out}`,
    ]
      .filter(Boolean)
      .join("\n"),
  );
}
