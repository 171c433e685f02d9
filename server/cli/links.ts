import { Command } from "commander";
import { type Admin, withAdmin } from "./admin-client.ts";
import { classOption, dataOption, examples, jsonOption } from "./options.ts";
import { formatTable, report } from "./output.ts";

interface LinksOptions {
  readonly data: string;
  readonly class: string;
  readonly names?: boolean;
  readonly all?: boolean;
  readonly json?: boolean;
}

interface PrintedLink {
  readonly for: string;
  readonly url: string;
  readonly id?: string;
  readonly code?: string;
}

export const command = new Command("links")
  .description("print the console's link, or learners' personal codes and links to the browser game")
  .argument("[learners...]", "learners' ids: the same id in two classes is one person")
  .option("--names", "these are names: add each to the class, with an id of their own")
  .option("--all", "everyone in the class")
  .addOption(dataOption())
  .addOption(classOption())
  .addOption(jsonOption())
  .addHelpText("after", examples("links", "links pupil-1 pupil-2", "links --all --class evening"))
  .action(async (given: string[], options: LinksOptions) => {
    const links = await withAdmin(options.data, (admin) => linksFor(admin, given, options));
    report(options, { links }, () =>
      formatTable(links.map((link) => [link.for, link.url, ...(link.code ? [link.code] : [])])),
    );
  });

async function linksFor(admin: Admin, given: string[], options: LinksOptions): Promise<PrintedLink[]> {
  const { address, adminToken } = await admin.call("GET /v1/server");
  if (given.length === 0 && !options.all)
    return [{ for: "console", url: `${address?.url}/console#token=${adminToken}` }];
  const query = { class: options.class };
  const linkOf = (
    name: string | null,
    { learner, code, path }: { learner: string; code: string; path: string },
  ): PrintedLink => ({
    for: name ?? learner,
    id: learner,
    code,
    url: `${address?.url}${path}`,
  });
  const people =
    options.names && given.length > 0
      ? (await admin.call("POST /v1/learners", { query, body: { names: given } })).learners
      : given.map((id) => ({ id, name: null }));
  const named: PrintedLink[] = [];
  for (const { id, name } of people)
    named.push(linkOf(name, await admin.call("POST /v1/links", { query, body: { learner: id } })));
  if (!options.all) return named;
  const everyone: PrintedLink[] = [];
  for (let total = 1; everyone.length < total; ) {
    const page = await admin.call("GET /v1/links", { query: { ...query, offset: everyone.length } });
    everyone.push(...page.links.map((link) => linkOf(link.name, link)));
    total = page.total;
  }
  return everyone;
}
