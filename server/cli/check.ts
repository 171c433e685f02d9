import { Command } from "commander";
import { type ImportOptions, withImportOptions } from "../importers/options.ts";
import { describeProblems, forTerminal } from "../importers/read.ts";
import { readForCommand } from "../importers/read-apart.ts";
import { describeCourse } from "./describe-course.ts";
import { examples, jsonOption } from "./options.ts";

interface CheckOptions extends ImportOptions {
  readonly json?: boolean;
  readonly all?: boolean;
  readonly show?: string;
}

export const command = withImportOptions(new Command("check"))
  .description("show what is understood of a course file, and how it will look in a dialog")
  .argument("<file>", "a word list, a workbook, an Anki or Moodle export, or a YAML course")
  .option("--all", "list every item")
  .option("--show <name>", "show every lesson and quiz for one object, term or meaning")
  .addOption(jsonOption())
  .addHelpText("after", examples("check words.csv", "check words.csv --show lamp"))
  .action(check);

async function check(file: string, options: CheckOptions): Promise<void> {
  const imported = await readForCommand(file, options);
  const { course, problems, notes = [] } = imported;
  if (options.json)
    console.log(
      JSON.stringify({
        ...course,
        items: course?.items ?? [],
        problems: problems.map(forTerminal),
        notes: notes.map(forTerminal),
      }),
    );
  else if (course) console.log(describeCourse(file, course, imported, options));
  if (!course) {
    console.error(describeProblems(file, problems));
    process.exitCode = 1;
  }
}
