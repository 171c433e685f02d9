import { valueAt } from "../../src/support/maps.ts";
import { fold, scriptOf, withoutAccents } from "../../src/support/text.ts";

const TAGS =
  "fr en es de it pt nl ru zh ja ko ar he el la pl cs sk sv da no fi hu ro tr uk ca eu br hi vi th id fa bg hr sr cy ga eo lt lv et sl is sw ur bn tl sa yi ka hy sq mk be az kk".split(
    " ",
  );
/** For each script, the names that languages written in it have for all the others. */
const tagsByName = new Map<string, Map<string, string>>();

const keyOf = (name: string): string => withoutAccents(fold(name));
const namesIn = (language: string): Intl.DisplayNames => new Intl.DisplayNames(language, { type: "language" });

/** "français", "French" and "Französisch" all give "fr". */
export function languageNamed(name: string): string | undefined {
  const script = scriptOf(name);
  const named = valueAt(tagsByName, script, () => {
    const namers = TAGS.map(namesIn).filter((names) => scriptOf(names.of("en") ?? "") === script);
    return new Map(
      namers.reverse().flatMap((names) => TAGS.map((tag) => [nameKey(names.of(tag) ?? ""), tag] as const)),
    );
  });
  return named.get(nameKey(name));
}

/** Without the word for "language", and the endings that an adjective takes as a heading: "po polsku", "anglaise". */
function nameKey(name: string): string {
  const key = keyOf(name).replace(/^(?:po|tieng|bahasa|jezyk|lingua|langue|limba) | (?:язык|мова)$|^ال/u, "");
  return key.length > 5 ? key.replace(/(?:(?<=sk)[iuyae]|(?<=ais|ol|and)es?|(?<=ien)nes?)$/, "") : key;
}

/** As a header, "id" and "no" number the rows, and some tags are English words. */
export function isKnownTag(text: string): boolean {
  return TAGS.includes(text) && !/^(?:id|no|is|be)$/.test(text);
}

/** Whether `name` is what speakers of `writtenIn` call `language`. */
export function isNameIn(writtenIn: string, language: string, name: string): boolean {
  return nameKey(name).includes(nameKey(namesIn(writtenIn).of(language) ?? language));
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
