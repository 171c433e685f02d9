import { FRENCH_LEXICON } from "./fr/lexicon.ts";
import type { Language, Lexicon } from "./language.ts";

/** For the library, whose functions cannot wait for `loadLexicon`. */
export function lexiconOf({ tag }: Language): Lexicon | undefined {
  return tag === "fr" ? FRENCH_LEXICON : undefined;
}
