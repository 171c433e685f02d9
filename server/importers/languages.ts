import { fold, withoutAccents, withoutBrackets } from "../../src/support/text.ts";

const TAGS =
  "fr en es de it pt nl ru zh ja ko ar he el la pl cs sk sv da no fi hu ro tr uk ca eu br hi vi th id fa bg hr sr cy ga eo".split(
    " ",
  );
/** The languages that a header or a flag is most likely written in. Each language is also known by its own name. */
const NAMED_IN = ["en", "fr", "es", "de"];

let tagsByName: Map<string, string> | undefined;

const keyOf = (name: string): string => withoutAccents(fold(name));
const namesIn = (language: string): Intl.DisplayNames => new Intl.DisplayNames(language, { type: "language" });

/** "français", "French" and "Französisch" all give "fr". */
export function languageNamed(name: string): string | undefined {
  if (!tagsByName) {
    const common = NAMED_IN.map(namesIn);
    tagsByName = new Map(
      TAGS.flatMap((tag) => [namesIn(tag), ...common].map((names) => [keyOf(names.of(tag)!), tag] as const)),
    );
  }
  return tagsByName.get(keyOf(name));
}

/** As a header, "id" and "no" number the rows. */
export function isKnownTag(text: string): boolean {
  return TAGS.includes(text) && text !== "id" && text !== "no";
}

/** Whether `name` is what speakers of `writtenIn` call `language`. */
export function isNameIn(writtenIn: string, language: string, name: string): boolean {
  return keyOf(name).includes(keyOf(namesIn(writtenIn).of(language)!));
}

export function nameOf(tag: string): string {
  return tag === "und" ? "not known" : namesIn("en").of(tag)!;
}

/** A BCP 47 tag for a tag or a name. */
export function readLanguage(text: string): string | undefined {
  const tag = text.trim().replace("_", "-");
  if (!/^[a-z]{2,3}(?:-[a-z]{4})?(?:-(?:[a-z]{2}|\d{3}))?$/i.test(tag)) return languageNamed(text);
  return Intl.getCanonicalLocales(tag)[0];
}

const SAMPLE = 300;
/** Leaves room for names, typos and borrowed words. */
const FRENCH_SHARE = 0.7;

/** Whether most words of `texts` are in the French lexicon. */
export async function isEvidentlyFrench(texts: readonly string[]): Promise<boolean> {
  const step = Math.ceil(texts.length / SAMPLE);
  const sample = texts
    .filter((_, index) => index % step === 0)
    .map((text) => fold(withoutBrackets(text.slice(0, 200))));
  const words = sample.flatMap((text) => text.match(/\p{L}{3,}|\p{Lo}+/gu) ?? []);
  if (!words.some((word) => /^[a-z]/.test(withoutAccents(word)))) return false;
  // Made-up or technical nouns are in no lexicon, but "une" and "des" before them are French enough.
  const share = (pattern: RegExp): number => sample.filter((text) => pattern.test(text)).length / sample.length;
  if (share(/^(?:une|des|du) /) >= 0.2 && share(/^(?:une?|des|du|les?|la) |^l'/) >= 0.6) return true;
  // "casa" and "mesa" happen to be rare French words too, but few French words end as Spanish and Italian ones do.
  if (words.filter((word) => /[ao]s?$/.test(word)).length > Math.max(1, words.length / 2)) return false;
  const { isFrenchWord } = await import("../../src/languages/fr/lexicon.ts");
  return words.filter(isFrenchWord).length >= FRENCH_SHARE * words.length;
}
