import { languageFor } from "../../languages/index.ts";
import type { Lexicon } from "../../languages/language.ts";
import { unique } from "../../support/text.ts";
import type { Item } from "../model.ts";
import { pairsOf } from "../notation/pairs.ts";
import type { DoubtKind } from "../notation/reader.ts";
import { excerpt, type Located, type Problem } from "./draft.ts";
import { clean, withoutBlanks } from "./fields.ts";
import { partsOf, questionContent } from "./questions.ts";
import type { CourseEntry, WordEntry } from "./schema.ts";
import { wordContent } from "./words.ts";

export type Content = Omit<Item, "id" | "level">;

export interface ReadEntry {
  readonly entry: Located<CourseEntry>;
  readonly content: Content;
}

/** The language taught, with its lexicon if it has one, and where to say what is in doubt. */
export interface EntryContext {
  readonly tag: string;
  readonly lexicon?: Lexicon;
  readonly notes: Problem[];
}

const ADVICE: Readonly<Record<DoubtKind, (piece: string) => string>> = {
  ending: (piece: string) => `${piece} is taken for an ending. If it is a word, put a semicolon before it.`,
  slash: () => "If the words around the slash share others, write each form in full, with a semicolon between.",
  comma: () => "If its comma parts two ways to say it, write a semicolon there.",
  bracket: (piece: string) =>
    `The bracket of ${piece} is taken for a remark. If it ends the word, write both forms in full.`,
  symbol: (piece: string) => `${piece} is not understood, so it has to be typed. Put remarks in square brackets.`,
};

/** One item for an entry, or one for each word of a row such as "hot / cold". */
export function readEntry(entry: Located<CourseEntry>, context: EntryContext): ReadEntry[] {
  const { object, topic, picture, sound } = entry;
  const place = { object: object && clean(object), topic: topic && clean(topic), picture, sound };
  if ("term" in entry)
    return readWord(entry, context).map((read) => ({ ...read, content: withoutBlanks({ ...read.content, ...place }) }));
  const typed = partsOf(entry).flatMap(({ answer, choices }) => (choices ? [] : answer));
  // In a ready-made question the accent is often the point, so every word counts.
  const twins = unique(typed.flatMap((answer) => context.lexicon?.accentTwins(answer, true) ?? []));
  return [
    {
      entry,
      content: withoutBlanks({
        ...questionContent(entry),
        accentTwins: twins.length > 0 ? twins : undefined,
        ...place,
      }),
    },
  ];
}

function readWord(entry: Located<WordEntry>, context: EntryContext, isWholeRow: boolean = true): ReadEntry[] {
  const { line, meaning } = entry;
  const written = typeof entry.term === "string" ? entry.term : entry.term.join(" / ");
  const language = languageFor(context.tag, written);
  const { content, term } = wordContent(entry, { language, lexicon: context.lexicon });
  const accepted = (): string => `${excerpt(written)} accepts ${term.forms.slice(0, 4).map(excerpt).join(" or ")}.`;
  // An item with an id is one item, whatever it holds.
  const pairs =
    isWholeRow && !entry.id ? pairsOf(clean(written), term.alternatives ?? [], clean(meaning), language) : undefined;
  if (pairs?.length) {
    const listed = pairs.slice(0, 3).map((pair) => `${excerpt(pair.term)} for ${excerpt(pair.meaning)}`);
    const message = `This row is ${pairs.length} items: ${listed.join(", ")}. If they all mean the same, put commas between the meanings.`;
    context.notes.push({ line, message });
    // What the row says of one word is said of the first.
    const { gender, plural, reading, inflections, adjective, picture, sound, ...shared } = entry;
    return pairs.flatMap((pair, index) => readWord({ ...(index === 0 ? entry : shared), ...pair }, context, false));
  }
  if (pairs)
    context.notes.push({
      line,
      message: `${accepted()} If they do not all mean ${excerpt(meaning)}, give each its own row.`,
    });
  else if (term.doubt)
    context.notes.push({ line, message: `${accepted()} ${ADVICE[term.doubt.kind](excerpt(term.doubt.piece))}` });
  return [{ entry, content }];
}
