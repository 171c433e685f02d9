import { Command } from "commander";
import { withAdmin } from "./admin-client.ts";
import { classOption, dataOption, examples, jsonOption } from "./options.ts";
import { formatTable, report } from "./output.ts";

export const command = new Command("links")
  .description("print the console's link, or a link to the browser game for each learner named")
  .argument("[learners...]", "learners' ids")
  .addOption(dataOption())
  .addOption(classOption())
  .addOption(jsonOption())
  .addHelpText("after", examples("links", "links pupil-1 pupil-2"))
  .action((learners: string[], options: { data: string; class: string; json?: boolean }) =>
    withAdmin(options.data, async (admin) => {
      const { address, adminToken } = await admin.call("GET /v1/server");
      const links = learners.length > 0 ? [] : [{ for: "console", url: `${address?.url}/console#token=${adminToken}` }];
      for (const learner of learners) {
        const { path } = await admin.call("POST /v1/links", {
          query: { class: options.class },
          body: {
            learner,
          },
        });
        links.push({ for: learner, url: `${address?.url}${path}` });
      }
      report(options, { links }, () => formatTable(links.map((link) => [link.for, link.url])));
    }),
  );
