import { type Command, Option } from "commander";
import { z } from "zod";

/** What a file cannot say for itself, as it comes in a query string. Each wins over what the file says or suggests. */
export const importOptionsSchema = z
  .object({
    language: z.string().max(50).describe("The language taught: a tag or a name"),
    phrases: z.enum(["en", "fr"]).describe("The language of the tutor's own phrases"),
    strictAccents: z.stringbool().describe("Mark a missing accent as wrong"),
    columns: z.string().max(1000).describe("What each column holds, with - to skip one: meaning,term,-,example"),
    separator: z.string().min(1).max(20).describe("What stands between the columns"),
    headings: z.stringbool().describe("Turn rows that look like section headings into topics"),
  })
  .partial();

export type ImportOptions = Readonly<z.infer<typeof importOptionsSchema>>;

export function withImportOptions(command: Command): Command {
  return command
    .option("--language <language>", "the language taught, where the file does not say: fr, es, German")
    .addOption(new Option("--phrases <language>", "the language of the tutor's own phrases").choices(["en", "fr"]))
    .option("--strict-accents", "mark a missing accent as wrong")
    .option("--columns <names>", "what each column holds, with - to skip one: meaning,term,-,example")
    .option("--separator <text>", 'what stands between the columns, if it is misread: ";", tab, newline, " - "')
    .option("--headings", "turn rows that look like section headings into topics");
}
