export const GENDERS = ["m", "f", "n", "c"] as const;
/** Masculine, feminine, neuter or common. */
export type Gender = (typeof GENDERS)[number];

/** What is known for certain of a noun, from the course or a lexicon. What is unsure is absent. */
export interface Noun {
  readonly gender?: Gender;
  /** Whether the article of another gender is sure to be wrong, which it is not for "un dentiste". */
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

/** One use of an article. A word that has several, such as "ein", is listed for each. */
export interface Article {
  readonly text: string;
  readonly kind: "definite" | "indefinite" | "partitive";
  /** Absent where it goes with any. */
  readonly gender?: Gender;
  readonly plural?: boolean;
  /** Whether it can stand before a noun, where it cannot before all. */
  readonly precedes?: (noun: string) => boolean;
}

/** What a dictionary gives after a headword. */
export interface Inflections {
  readonly plural?: string;
  /** Principal parts, a genitive and the like. */
  readonly others?: readonly string[];
  /** Those that translate the meaning as well as the headword does. */
  readonly accepted?: readonly string[];
}

/** A word that was typed with other marks than it has. All three are folded. */
export interface Misspelling {
  readonly word: string;
  readonly typed: string;
  /** The word before it, or "". */
  readonly before: string;
}

/** What a language knows. Its folder gives what differs from the default, which comes from Unicode and `Intl`. */
export interface Language extends Spelling, Grammar, Notation {
  readonly tag: string;
  /** Matches terms of this language, and seldom another's. */
  readonly signs?: RegExp;
  /** Lexicons are slow to load, so a server loads one only for a course that needs it. */
  readonly loadLexicon?: () => Promise<Lexicon>;
}

interface Spelling {
  /** Sets aside what never counts in an answer. */
  readonly fold: (text: string) => string;
  /** Sets aside, from folded text, what it is only a slip to get wrong. */
  readonly plain: (folded: string) => string;
  /** Whether what looks like a slip gives another word, or another form of this one. */
  readonly makesAnotherWord: (misspelling: Misspelling) => boolean;
  /** Other right ways to write a form. */
  readonly respell?: (form: string) => readonly string[];
  readonly spellNumber?: (number: number) => string;
  readonly capitalisesNouns?: boolean;
}

interface Grammar {
  readonly articles: readonly Article[];
  /** Without it, the mark "(n)" says that a word is a noun. */
  readonly hasNeuter?: boolean;
  /** What can be left off the front of a form or put there, in lower case. The first marks a verb. */
  readonly particles?: readonly string[];
  /** Endings that go with one gender far more often than not. */
  readonly genderEndings?: Partial<Record<Gender, RegExp>>;
  /** The words before an adjective that has to agree with the noun. */
  readonly beforeAdjective?: (term: string, noun: Noun) => string | undefined;
}

interface Notation {
  /** Writes out what this language's textbooks abbreviate, before a term is read. */
  readonly spellOut?: (term: string) => string;
  /** The feminine or the plural that `ending` makes of `word`, if it is a known ending of such words. */
  readonly withEnding?: (word: string, ending: string) => string | undefined;
  /** What `rest` says of `headword`, if it lists its forms and not its synonyms. */
  readonly readInflections?: (headword: string, rest: readonly string[]) => Inflections | undefined;
  /** Whether Latin letters beside a term are how it is read. */
  readonly isReading?: (text: string) => boolean;
  /** Classes of words, each parted by bars, that stand in for each other across a slash. Articles are one already. */
  readonly smallWords?: readonly string[];
  readonly infinitive?: RegExp;
  /** Verbs that mean little without what follows them. */
  readonly lightVerbs?: RegExp;
  /** Words that a comma parts from the rest of one phrase: "ja, bitte". */
  readonly interjections?: RegExp;
  /** What stands for any person or thing, parted by bars: "qqn", "etw". */
  readonly placeholders?: string;
}

export type Additions = Partial<Omit<Language, "tag">>;

/** What a course says of a noun beside its term. It always wins over a lexicon. */
export interface Stated extends Pick<Noun, "gender" | "plural"> {
  /** Masculine, then feminine. */
  readonly adjective?: readonly string[];
}

/** Consulted once, when a course is read, so that marking and replay never depend on it. */
export interface Lexicon {
  readonly has: (word: string) => boolean;
  readonly describeNoun: (forms: readonly string[], stated: Stated) => Noun | undefined;
  /** Other words that differ from those of `form` by their accents alone. With `everyWord`, slips count too. */
  readonly accentTwins: (form: string, everyWord: boolean) => string[];
}
