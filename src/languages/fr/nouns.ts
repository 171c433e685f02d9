export type Gender = "m" | "f";

/** What is known for certain of a French noun, from the course or the lexicon. What is unsure is absent. */
export interface Noun {
  readonly gender?: Gender;
  /** Whether the article of the other gender is sure to be wrong, which it is not for "un dentiste". */
  readonly oneGender?: boolean;
  /** Without an article. */
  readonly plural?: string;
  readonly adjective?: Adjective;
}

/** An adjective in the form that agrees with a noun: feminine singular, or masculine plural. */
export interface Adjective {
  readonly base: string;
  readonly agreed: string;
}
