import { z } from "zod";
import { splitArticle, withArticle } from "../../languages/articles.ts";
import { GENDERS, type Language, type Noun, type Stated } from "../../languages/language.ts";
import { unique } from "../../support/text.ts";
import type { Item } from "../model.ts";
import { pluralFrom } from "../notation/inflections.ts";
import type { TermContext } from "../notation/reader.ts";
import { readingOf, takeReadingFromMeaning, type WithReading, withoutFurigana } from "../notation/readings.ts";
import { readTerm, type Term } from "../notation/term.ts";
import { clean, shortened, text, texts } from "./fields.ts";

export const wordFields = {
  term: texts.describe('As in "un canapé / un sofa" or "ancien(ne)". The entries of a list are taken as they stand'),
  meaning: text,
  example: text.optional().describe("A sentence that uses the term"),
  reading: text.optional().describe("How the term is read, such as kana or pinyin. Accepted as an answer"),
  gender: z.enum(GENDERS).optional().describe("Masculine, feminine, neuter or common"),
  plural: text.optional().describe('In full, or as a dictionary marks it: "¨-e"'),
  inflections: text.optional().describe('Other forms to show with the term, as in "went, gone"'),
  adjective: text.optional().describe('For the agreement exercise: masculine, then feminine, as in "blanc / blanche"'),
};

type WordFields = z.infer<z.ZodObject<typeof wordFields>>;

export interface ReadWord {
  readonly content: Omit<Item, "id" | "level">;
  readonly term: Term;
}

export function wordContent(entry: Omit<WordFields, "meaning"> & { meaning?: string }, given: TermContext): ReadWord {
  const back: WithReading = entry.reading
    ? { text: clean(entry.meaning ?? "") }
    : takeReadingFromMeaning(String(entry.term), clean(entry.meaning ?? ""), given.language);
  const context = { ...given, meaning: entry.meaning && back.text };
  const { language, lexicon } = context;
  const listed = typeof entry.term === "string" ? [] : unique(entry.term.map(clean));
  const term: Term =
    typeof entry.term === "string" ? readTerm(entry.term, context) : { forms: listed, shown: listed[0] ?? "" };
  const [first = ""] = term.forms;
  const stated: Stated = {
    gender: entry.gender ?? term.gender,
    plural: entry.plural ? pluralFrom(clean(entry.plural), first, language) : term.plural,
    adjective: entry.adjective === undefined ? undefined : readTerm(entry.adjective, given).forms,
  };
  const added = entry.inflections && shortened(clean(entry.inflections));
  const written = added ? `${listed.join(" / ") || term.shown}, ${added}` : term.shown;
  const inflections = added ? added.split(/, ?/) : term.inflections;
  const twins = unique(term.forms.flatMap((form) => lexicon?.accentTwins(form, false) ?? []));
  const noun = lexicon ? lexicon.describeNoun(term.forms, stated) : statedNoun(term, stated, language);
  const articled = noun?.oneGender && withOwnArticle(first, noun, language);
  const answers = articled && !term.forms.includes(articled) ? [...term.forms, articled] : term.forms;
  const content = {
    prompt: back.text,
    answers,
    written: written === first && answers === term.forms ? undefined : written,
    reading: entry.reading ? readingOf(shortened(clean(entry.reading))) : (term.reading ?? back.reading),
    example: entry.example && withoutFurigana(shortened(clean(entry.example))),
    noun,
    inflections: inflections?.length ? inflections : undefined,
    accentTwins: twins.length > 0 ? twins : undefined,
  };
  return { content, term };
}

/** With no lexicon, a noun is known by its article, and its gender is sure only where the course states it. */
function statedNoun(
  { forms, isPlural }: Term,
  { gender, ...stated }: Stated,
  { articles }: Language,
): Noun | undefined {
  const [first = ""] = forms;
  const phrase = /[.!?…,]/.test(first) ? undefined : splitArticle(articles, first);
  if (isPlural) return phrase && {};
  // "il cane, i cani"
  const second = phrase && !phrase.plural ? splitArticle(articles, forms[1] ?? "") : undefined;
  const isItsPlural = second?.plural && second.noun.slice(0, 3) === phrase?.noun.slice(0, 3);
  const plural = stated.plural ?? (isItsPlural ? second.noun : undefined);
  const isSure = gender && forms.every((form) => (splitArticle(articles, form)?.gender ?? gender) === gender);
  const known = gender ?? phrase?.gender;
  const noun = { ...(known && { gender: known }), ...(isSure && { oneGender: true }), ...(plural && { plural }) };
  return phrase || known || plural ? noun : undefined;
}

/** A bare noun with the article that its stated gender gives it. A name takes none. */
function withOwnArticle(noun: string, { gender }: Noun, { articles, capitalisesNouns }: Language): string | undefined {
  if (splitArticle(articles, noun) || (/^\p{Lu}/u.test(noun) && !capitalisesNouns)) return undefined;
  return (
    withArticle(articles, noun, { kind: "definite", gender }) ??
    withArticle(articles, noun, { kind: "indefinite", gender })
  );
}
