import { Command, Option } from "commander";
import { Refusal } from "../../src/support/refusal.ts";
import { Admin, withAdmin } from "./admin-client.ts";
import { dataOption, examples, jsonOption, webAddress, wholeNumber } from "./options.ts";
import { report, startProgress } from "./output.ts";
import { CHANNELS, type ChannelName } from "./simulate/channels.ts";
import { playClass, type Totals } from "./simulate/run.ts";
import { withVenue } from "./simulate/venue.ts";

interface SimulateOptions {
  readonly learners: number;
  readonly events: number;
  readonly transport: ChannelName;
  readonly seed: number;
  readonly class?: string;
  readonly data: string;
  readonly url?: string;
  readonly json?: boolean;
}

type Summary = Totals & Pick<SimulateOptions, "transport" | "seed"> & { readonly class: string };

export const command = new Command("simulate")
  .description("play a class of simulated learners against a running server")
  .option("--learners <n>", "how many", wholeNumber(1, 1_000_000), 30)
  .option("--events <n>", "events for each learner", wholeNumber(2), 150)
  .addOption(new Option("--transport <name>").choices(Object.keys(CHANNELS)).default("ws"))
  .option("--seed <n>", "the same seed makes the same learners", wholeNumber(0), 1)
  .option("--class <id>", "play in this class, and so train its tutor (default: a simulated class of their own)")
  .addOption(dataOption())
  .addOption(
    new Option("--url <url>", "the server's address; its admin token is read from TUTORBRIDGE_ADMIN_TOKEN")
      .argParser(webAddress)
      .conflicts("data"),
  )
  .addOption(jsonOption())
  .addHelpText("after", examples("simulate", "simulate --learners 300 --transport lsl"))
  .action(async (options: SimulateOptions) => {
    const play = (admin: Admin): Promise<Summary> => simulate(admin, options);
    const summary = await (options.url ? play(await adminAt(options.url)) : withAdmin(options.data, play));
    report(options, summary, describe);
  });

/** The token goes only to an address that answers as this server does. */
async function adminAt(url: string): Promise<Admin> {
  const token = process.env.TUTORBRIDGE_ADMIN_TOKEN?.trim();
  if (!token) throw new Refusal("bad_option", '--url needs TUTORBRIDGE_ADMIN_TOKEN. "tutorbridge links" shows it.');
  const health = await fetch(`${url}/healthz`, { signal: AbortSignal.timeout(10_000) })
    .then((response) => response.json() as Promise<{ ok?: unknown }>)
    .catch(() => undefined);
  if (health?.ok !== true) throw new Refusal("no_server", `No Tutorbridge server answers at ${url}.`);
  return Admin.at(url, token);
}

function simulate(admin: Admin, options: SimulateOptions): Promise<Summary> {
  const { url } = admin;
  const { learners, events, transport, seed } = options;
  if (!url) throw new Refusal("no_server", `No server is running on "${options.data}". Start "tutorbridge serve".`);
  return withVenue(admin, options, async (venue) => {
    const interruption = new AbortController();
    process.once("SIGINT", () => interruption.abort());
    const bar = startProgress("Events", learners * events);
    const plan = { learners, events, seed, signal: interruption.signal, onEvent: (): void => bar.increment() };
    try {
      const totals = await playClass(CHANNELS[transport](url, venue.secret), venue, plan);
      return { class: venue.classId, transport, seed, ...totals };
    } finally {
      bar.stop();
    }
  });
}

function describe({ learners, events, lessons, answers, correct, mastered, seconds, ...run }: Summary): string {
  return [
    `${learners} simulated learners sent ${events} events over ${run.transport} in ${seconds.toFixed(1)} s.`,
    `${lessons} lessons, ${answers} answers (${correct} right), ${mastered.toFixed(1)} items mastered a learner.`,
    `They are in class "${run.class}". Next: tutorbridge train --class ${run.class}`,
  ].join("\n");
}
