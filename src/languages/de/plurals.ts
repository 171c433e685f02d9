import { sharedOpening, withoutAccents } from "../../support/text.ts";

/** "-e", "¨-er", "-ä", "-(e)s", "=e": what dictionaries put after a noun. */
const MARK =
  /^(?<signs>(?:[-–—~=¨"“”„'’.:⸚ ]|\u0308)*(?:äu|[äöüÄÖÜ])?[-–/ ]*)(?<ending>\(e\)[ns]|e?n?s|e[nr]?|n(?:en)?|ses?|[ti]en|t?a|i)?$/u;
const UMLAUTS: Readonly<Record<string, string>> = { a: "ä", o: "ö", u: "ü", A: "Ä", O: "Ö", U: "Ü" };

/** The plural that the marks after a noun give: "" if they are marks and give none, and undefined if they are not. */
export function pluralOf(noun: string, pieces: readonly string[], isFeminine: boolean): string | undefined {
  // Of two plurals, as in "-s/-e", the first is kept.
  const marks = pieces.map(
    (piece) =>
      MARK.exec(piece.replace(/^-[A-Z]{1,2}$/, (mark) => mark.toLowerCase()))?.groups ??
      MARK.exec(piece.replace(/\/.*/, ""))?.groups,
  );
  const last = pieces.at(-1) ?? "";
  if (!marks.slice(0, -1).every(Boolean)) return undefined;
  if (!marks.at(-1)) return spelledPlural(noun, last.replace(/^die |\/.*/g, ""));
  const hasUmlaut = marks.some((mark) => /[^-–—~=/ ]/.test(mark?.signs ?? "") || (mark?.signs === "=" && mark.ending));
  // In "-es, -e" the genitive comes first. In "-e, ä" the umlaut comes last.
  const [ending = "", before = ""] = marks.map((mark) => mark?.ending).reverse();
  if (/^(?:\(e\)|e|e?n)s$/.test(ending) || last === "=") return "";
  const suffix = ending === "" && hasUmlaut && /^er?$/.test(before) ? before : ending.replace(/[()]/g, "");
  if (suffix === "" && !hasUmlaut && isFeminine) return "";
  return withSuffix(hasUmlaut ? withUmlaut(noun) : noun, suffix);
}

function withUmlaut(noun: string): string {
  return noun.replace(
    /([aou])(?:(u)|a)?(?=[^aou]*$)/i,
    (_, vowel: string, glide: string = "") => UMLAUTS[vowel] + glide,
  );
}

function withSuffix(noun: string, suffix: string): string {
  if (suffix === "en" && /(?:er|[tdf])in$/.test(noun)) return `${noun}nen`;
  if (suffix === "e" && noun.endsWith("nis")) return `${noun}se`;
  // Words from Latin give up their own ending: "Museum", "Firma".
  if (/^(?:en|a|i)$/.test(suffix)) return noun.replace(/(?:(?<!a)u[ms]|[aoe])$/, "") + suffix;
  return (suffix === "ien" ? noun.replace(/ium$/, "") : noun) + suffix;
}

/** "Häuser" after "Haus", or "-bücher" after "Wörterbuch". */
function spelledPlural(noun: string, written: string): string | undefined {
  const [singular, plural] = [withoutAccents(noun.toLowerCase()), withoutAccents(written.toLowerCase())];
  if (/^[-–~]\p{L}{3,}$/u.test(written)) {
    const start = plural === "-leute" ? singular.lastIndexOf("mann") : singular.lastIndexOf(plural.slice(1, 3));
    return start > 0 ? noun.slice(0, start) + written.slice(1) : "";
  }
  const shared = sharedOpening(singular, plural);
  const added = plural.slice(shared);
  const isFeminineOfIt = /in$/.test(plural) || (singular === plural && plural.endsWith("e"));
  const isPlural = shared >= Math.max(2, singular.length - 2) && /^(?:|e[nr]?|n(?:en)?|se?|[ti]en|t?a|i)$/.test(added);
  return (isPlural && !isFeminineOfIt) || (added === "leute" && noun.endsWith("mann")) ? written : undefined;
}
