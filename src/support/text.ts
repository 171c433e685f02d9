const FOLDED = /^[a-z\dà-åç-ö]+(?: [a-z\dà-åç-ö]+)*$/;
/** Sentence punctuation in any script. Before a digit, a point, a comma or a colon is part of a number. */
const PUNCTUATION = /[.,:](?!\d)|(?<=\p{L})[,:]|(?![.,:])\p{Terminal_Punctuation}|[¡¿"“”„«»‹›「」『』《》〈〉・·〜״]/gu;
/** Written without spaces, or with spaces that writers disagree on. */
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Hangul}]`;
const IDLE_SPACE = new RegExp(`[ ~]+(?=${UNSPACED})|(?<=${UNSPACED})[ ~]+`, "gu");

/** Sets aside what never counts in an answer: case, spacing, punctuation, the kind of apostrophe and ligatures. */
export function fold(text: string): string {
  if (FOLDED.test(text)) return text;
  const typed = text.replace(/[’‘ʼ`´′׳]/g, "'").replace(/(?<=\d)[⁻⁰¹²³⁴-⁹]+/g, "^$&");
  const lower = tidy(typed.normalize("NFKC")).replaceAll("İ", "i").toLowerCase();
  const folded = lower
    .replaceAll("œ", "oe")
    .replaceAll("æ", "ae")
    .replaceAll("ς", "σ")
    .replace(/[‐‑–—−־]/g, "-")
    .replace(/(?<=[\p{L}\p{M}])[-\u200c](?=\p{L})/gu, " ")
    .replace(/(?<=\p{L})\^(?=\d)/gu, "")
    .replace(PUNCTUATION, " ")
    .replace(IDLE_SPACE, "");
  // An answer can be nothing but punctuation.
  return tidy(folded).replace(/ ?' ?/g, "'") || lower;
}

export function isUnspaced(text: string): boolean {
  return UNSPACED_SCRIPT.test(text);
}

/** One line, single spaces, and no invisible characters. */
export function tidy(text: string): string {
  return text
    .replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** Only Latin and Greek letters lose their marks: "й" and "が" are letters of their own. */
export function withoutAccents(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  return text
    .normalize("NFD")
    .replace(/([\p{Script=Latin}\p{Script=Greek}])\p{M}+/gu, "$1")
    .normalize("NFC");
}

/** What names are compared by: neither case nor accents count. */
export function nameKeyOf(name: string): string {
  return withoutAccents(name.toLowerCase());
}

export function unique<T>(values: readonly T[]): T[] {
  return [...new Set(values)];
}

/** Keeps the first value for each key. */
export function uniqueBy<T>(values: readonly T[], keyOf: (value: T) => string): T[] {
  const seen = new Set<string>();
  return values.filter((value) => seen.size < seen.add(keyOf(value)).size);
}

export function addTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  if (!group) groups.set(key, [value]);
  else if (group.at(-1) !== value) group.push(value);
}

const WORD_CHARACTER = /[\p{L}\p{M}\p{N}]/u;
const UNSPACED_SCRIPT = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/u;

/** Where `phrase` stands in `text` as whole words, whatever the case or the kind of apostrophe. */
export function findPhrase(text: string, phrase: string): number[] {
  const [haystack, needle] = [comparable(text), comparable(phrase)];
  const spaced = !isUnspaced(needle);
  const starts: number[] = [];
  for (let at = needle ? haystack.indexOf(needle) : -1; at >= 0; at = haystack.indexOf(needle, at + needle.length)) {
    const around = (haystack[at - 1] ?? "") + (haystack[at + needle.length] ?? "");
    if (!spaced || !WORD_CHARACTER.test(around)) starts.push(at);
  }
  return starts;
}

export const GAP = "___";

export function blankOut(text: string, phrase: string): string {
  return findPhrase(text, phrase).reduceRight(
    (result, at) => result.slice(0, at) + GAP + result.slice(at + phrase.length),
    text,
  );
}

/** Keeps every character in its place, which lower-casing "İ" would not. */
function comparable(text: string): string {
  return text.replaceAll("İ", "i").toLowerCase().replaceAll("’", "'");
}

/** Splits at `separator`, a one-character pattern, except inside brackets. */
export function splitOutsideBrackets(text: string, separator: RegExp): string[] {
  const pieces = [""];
  let depth = 0;
  for (const character of text) {
    if (character === "(" || character === "[") depth++;
    else if (character === ")" || character === "]") depth = Math.max(0, depth - 1);
    if (depth === 0 && separator.test(character)) pieces.push("");
    else pieces[pieces.length - 1] += character;
  }
  return pieces;
}

export function withoutBrackets(text: string): string {
  return tidy(text.replace(/\([^()]*\)|\[[^[\]]*\]/g, " "));
}

/** How many characters two texts open with in common. */
export function sharedOpening(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

/** A pattern for any one of `words`, which are parted by bars, and nothing more. */
export function anyOf(words: string): RegExp {
  return new RegExp(`^(?:${words})$`, "iu");
}

export function escapedForPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

const SCRIPTS = ["Latin", "Cyrillic", "Greek", "Arabic", "Hebrew", "Hangul", "Devanagari", "Thai", "Han"].map(
  (name) =>
    [
      name,
      new RegExp(name === "Han" ? "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]" : `\\p{sc=${name}}`, "u"),
    ] as const,
);

/** The script of a text's first letter, with kana as Han. "" if it has no letter. */
export function scriptOf(text: string): string {
  const letter = /\p{L}/u.exec(text)?.[0];
  return letter ? (SCRIPTS.find(([, pattern]) => pattern.test(letter))?.[0] ?? "other") : "";
}
