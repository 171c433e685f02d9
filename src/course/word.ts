import type { Noun } from "../languages/fr/nouns.ts";

/** What is known of a term, beside its accepted forms. */
export interface Word {
  /** The term in its author's notation, such as "ancien(ne)", where that is not simply the first answer. */
  readonly written?: string;
  /** How the term is read, for scripts that do not show it. */
  readonly reading?: string;
  /** A sentence that uses the term. */
  readonly example?: string;
  readonly noun?: Noun;
  /** Other words that differ from an answer by their accents alone, in lower case. */
  readonly accentTwins?: readonly string[];
}
