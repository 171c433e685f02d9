import { Command } from "commander";
import { Refusal } from "../../src/support/refusal.ts";
import { withAdmin } from "./admin-client.ts";
import { dataOption, examples, jsonOption, wholeNumber } from "./options.ts";
import { formatTable, report } from "./output.ts";

interface ForgetOptions {
  readonly data: string;
  readonly class?: string;
  readonly olderThan?: number;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

export const command = new Command("forget")
  .description("erase a learner's id, name and typed text, for good")
  .argument("[learner]", "the learner's id")
  .option("--class <id>", "their record in this class alone (default: in every class)")
  .option("--older-than <days>", "instead, erase everyone who has been away for longer than this", wholeNumber(0))
  .option("--dry-run", "with --older-than: list them and erase nothing")
  .addOption(dataOption())
  .addOption(jsonOption())
  .addHelpText("after", examples("forget pupil-7", "forget --older-than 365 --dry-run"))
  .action(forget);

async function forget(learner: string | undefined, options: ForgetOptions): Promise<void> {
  const { olderThan: days, dryRun = false } = options;
  if ((learner === undefined) === (days === undefined))
    throw new Refusal("usage", "Give a learner's id or --older-than, but not both.");
  if (dryRun && days === undefined) throw new Refusal("usage", "--dry-run goes with --older-than.");
  if (options.class !== undefined && days !== undefined)
    throw new Refusal("usage", "--class goes with a learner's id.");
  const erased = await withAdmin(options.data, (admin) =>
    learner === undefined
      ? admin.call("POST /v1/learners/retention", { body: { days: days!, dryRun } })
      : admin.call("POST /v1/learners/forget", { query: { class: options.class }, body: { learner } }),
  );
  report(options, erased, ({ learners, events }) => {
    const total = `${dryRun ? "Would erase" : "Erased"}: learners ${learners}, events ${events}.`;
    const who = "who" in erased ? (erased as { who: { id: string; name: string | null; class: string }[] }).who : [];
    return who.length > 0
      ? `${formatTable(who.map((each) => [each.class, each.id, each.name ?? ""]))}\n${total}`
      : total;
  });
}
