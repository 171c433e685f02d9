import { z } from "zod";
import { unique } from "../../support/text.ts";
import type { Item } from "../model.ts";
import { readTerm } from "../notation/term.ts";
import { clean, shortened, text, texts } from "./fields.ts";

export type French = typeof import("../french-facts.ts");

export const wordFields = {
  term: texts.describe('As in "un canapé / un sofa" or "ancien(ne)". The entries of a list are taken as they stand'),
  meaning: text,
  example: text.optional().describe("A sentence that uses the term"),
  reading: text.optional().describe("How the term is read, such as kana or pinyin. Accepted as an answer"),
  gender: z.enum(["m", "f"]).optional(),
  plural: text.optional(),
  adjective: text.optional().describe('For the agreement exercise: masculine, then feminine, as in "blanc / blanche"'),
};

type WordFields = z.infer<z.ZodObject<typeof wordFields>>;

export function wordContent(entry: WordFields, french: French | undefined): Omit<Item, "id" | "level"> {
  const term = typeof entry.term === "string" ? readTerm(entry.term) : { forms: unique(entry.term.map(clean)) };
  const written = typeof entry.term === "string" ? clean(entry.term) : undefined;
  const adjective = entry.adjective === undefined ? undefined : readTerm(entry.adjective).forms;
  return {
    prompt: clean(entry.meaning),
    answers: term.forms,
    written: written === term.forms[0] ? undefined : written,
    reading: entry.reading && shortened(clean(entry.reading)),
    example: entry.example && shortened(clean(entry.example)),
    ...french?.frenchFacts(term, { gender: entry.gender, plural: entry.plural && clean(entry.plural), adjective }),
  };
}
