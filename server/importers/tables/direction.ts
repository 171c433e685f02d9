import { type CourseDraft, excerpt, type Located, type Problem } from "../../../src/course/source/draft.ts";
import type { WordEntry } from "../../../src/course/source/schema.ts";
import { languageOf } from "../../../src/languages/index.ts";
import { addTo, scriptOf } from "../../../src/support/text.ts";
import { identify } from "../identify.ts";
import type { ImportOptions } from "../options.ts";
import { sampleOf, shareOf, type Table } from "./table.ts";

/** Fewer do not show their language. */
const FEWEST_IN_DECK = 8;
const MOST_DECKS = 100;

type WordRows = readonly Located<WordEntry>[];

/** Turns round the rows, or the decks of an Anki file, that have the meaning where the others have the term. */
export async function inOneDirection(draft: CourseDraft, table: Table, options: ImportOptions): Promise<CourseDraft> {
  const words = draft.items.filter((entry) => "term" in entry);
  const groups = [reversedRows(words), ...(table.ankiColumns ? await reversedDecks(words, options.language) : [])];
  const reversed = new Set<unknown>(groups.flat());
  const notes = groups.flatMap(([first, ...others]): Problem[] => {
    if (!first) return [];
    const rows = `${excerpt(String(first.term))}${others.length > 0 ? ` and ${others.length} more like it have` : " has"}`;
    const message = `${rows} the sides the other way round from the rest, so ${excerpt(first.meaning)} is taught. If that is wrong, give such rows a file of their own.`;
    return [{ line: first.line, message }];
  });
  const items = draft.items.map((entry) =>
    "term" in entry && reversed.has(entry) ? { ...entry, term: entry.meaning, meaning: String(entry.term) } : entry,
  );
  return { ...draft, items, notes: [...(draft.notes ?? []), ...notes] };
}

/** One row tells only where the two sides have different scripts. */
function reversedRows(words: WordRows): WordRows {
  const scriptsOf = ({ term, meaning }: WordEntry): string[] => [scriptOf(String(term)), scriptOf(meaning)];
  const sample = sampleOf(words, 50).map(scriptsOf);
  const [taught, other] = sample.find((one) => shareOf(sample, (each) => each.join() === one.join()) > 0.6) ?? [];
  if (!taught || !other || taught === other) return [];
  const lacks = (text: string, script: string): boolean => [...text].every((letter) => scriptOf(letter) !== script);
  return words.filter((word) => scriptsOf(word).join() === `${other},${taught}` && lacks(String(word.term), taught));
}

/** The language named is taught, or else the one that is not English, or else that of the most fronts. */
async function reversedDecks(words: WordRows, language: string | undefined): Promise<WordRows[]> {
  const byDeck = new Map<string | undefined, Located<WordEntry>[]>();
  for (const word of words) addTo(byDeck, word.topic, word);
  const large = [...byDeck.values()].filter((deck) => deck.length >= FEWEST_IN_DECK).slice(0, MOST_DECKS);
  const decks: { words: WordRows; front: string; back: string }[] = [];
  for (const deck of large.length > 1 ? large : []) {
    const { likeliest: front } = await identify(deck.map(({ term }) => String(term)));
    const { likeliest: back } = await identify(deck.map(({ meaning }) => meaning));
    if (front && back && front !== back) decks.push({ words: deck, front, back });
  }
  const opposed = decks.filter((one) => decks.some(({ front, back }) => front === one.back && back === one.front));
  const rankOf = (tag: string): number =>
    (language && languageOf(language).tag === tag ? 4 : tag === "en" ? 0 : 2) +
    shareOf(opposed, ({ front }) => front === tag);
  const [taught] = opposed.map(({ front }) => front).sort((one, other) => rankOf(other) - rankOf(one));
  return opposed.filter(({ back }) => back === taught).map((deck) => deck.words);
}
