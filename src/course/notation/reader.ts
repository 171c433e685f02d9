import type { Language, Lexicon } from "../../languages/language.ts";

/** Ways in which a term's notation can be read wrongly. */
export type DoubtKind = "ending" | "slash" | "comma" | "bracket" | "symbol";

export interface Doubt {
  readonly kind: DoubtKind;
  /** The piece of the term that is in doubt. */
  readonly piece: string;
}

/** What a term is read by. */
export interface TermContext {
  readonly language: Language;
  readonly lexicon?: Lexicon;
  /** Its own commas tell whether the term's part a list or a phrase. */
  readonly meaning?: string;
}

export interface Reader extends TermContext {
  readonly doubt: (kind: DoubtKind, piece: string) => void;
}
