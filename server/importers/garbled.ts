import { type CourseDraft, excerpt, type Located, type Problem, refuse } from "../../src/course/source/draft.ts";
import { listOf } from "../../src/course/source/fields.ts";
import { partsOf } from "../../src/course/source/questions.ts";
import type { CourseEntry } from "../../src/course/source/schema.ts";
import { foreignLetters, WRITTEN_LANGUAGES } from "../../src/languages/alphabets.ts";
import { languageOf, UNNAMED } from "../../src/languages/index.ts";
import { scriptOf } from "../../src/support/text.ts";
import { identify } from "./identify.ts";
import { nameOf } from "./languages.ts";

const SAVE_AS_UTF8 =
  'Open the original, see that its words look right, and save it as UTF-8 (in Excel, "CSV UTF-8") or .xlsx.';

/** What is left of letters that a save could not hold, or of UTF-8 that was once opened as something else. */
const DAMAGE =
  /\ufffd|[ÂÃÄÅÐÑ×ØÙ][\u0080-\u00bf€‚ƒ„†‡ˆ‰Š‹ŒŽ•˜™š›œžŸ](?<!Ã[»”]|[ÂÄÅ][Ššž\u00a0])|â€|\p{L}\?+\p{Ll}|^[? ]*\?\?[? ]*$/u;
/** Another alphabet's bytes shown as Latin letters, or a sign in the middle of a word. */
const MISREAD = /(?<!\p{L})[À-ÿ]{3,}(?!\p{L})|\p{L}[¹³¿±¶¼½¾£¥¯¤¦¬‡‰ˆ˜]+\p{L}|(?<!\S)[³£]\p{L}/u;
/** Only where the encoding had to be guessed, since people do write such things. A capital vowel marks Russian stress. */
const SUSPECT =
  /\p{Ll}(?![A-ZАЕЁИОУЫЭЮЯ])\p{Lu}|\p{sc=Latin}(?!\p{sc=Latin}|[ºª])[\p{Lu}\p{Ll}]|(?!\p{sc=Latin})[\p{Lu}\p{Ll}]\p{sc=Latin}|[\u0080-\u009f\uff61-\uff9f]|\p{sc=Latin}[∙-■]|[∙-■]\p{sc=Latin}|\p{Ll}[„‚†‡ˆ‰‹›˜]\p{Ll}/u;
const ACCENTED = /(?![a-z])\p{L}/iu;
/** Any language borrows words that have these. */
const BORROWED = /[éèêëïçñüöäâîôà]/gi;

function sidesOf(entry: CourseEntry): [taught: string, other: string] {
  if ("term" in entry) return [listOf(entry.term).join(" / "), entry.meaning];
  return [
    entry.question,
    partsOf(entry)
      .flatMap(({ answer }) => answer)
      .join(" / "),
  ];
}

function isGarbled(text: string): boolean {
  if (/^[ ->@-~]*\??$/.test(text) || text.includes("://")) return false;
  const misread = MISREAD.exec(text)?.[0];
  return (
    DAMAGE.test(text) ||
    (misread !== undefined && (/\P{L}/u.test(misread) || !fitsAnAlphabet(misread) || misread.length > 3))
  );
}

function fitsAnAlphabet(text: string): boolean {
  return WRITTEN_LANGUAGES.some((tag) => foreignLetters(text, tag)?.length === 0);
}

/** Leaves out the items whose letters were lost before the file came here, and refuses a file that has few others. */
export function withoutGarbled(draft: CourseDraft): CourseDraft {
  const problems: Problem[] = [];
  const items = draft.items.filter((entry) => {
    const garbled = sidesOf(entry).find(isGarbled);
    const message = `${excerpt(garbled ?? "")} is left out. Its letters were damaged when the file was saved in another encoding. ${SAVE_AS_UTF8}`;
    if (garbled) problems.push({ line: entry.line, message });
    return !garbled;
  });
  const [first] = problems;
  if (first && problems.length >= items.length)
    refuse(first.line, first.message.replace(" is left out. Its", " and others cannot be taught. Their"));
  return { ...draft, items, problems: [...draft.problems, ...problems] };
}

/**
 * One impossible word shows that a guess at the encoding was wrong, and then the other words are in doubt too. Letters
 * that no alphabet vouches for get a note.
 */
export async function checkEncoding(
  entries: readonly Located<CourseEntry>[],
  tag: string,
  encoding: string,
): Promise<Problem[]> {
  const rows = entries.map((entry) => ({ line: entry.line, sides: sidesOf(entry) }));
  const [taught, others] = [rows.map(({ sides }) => sides[0]), rows.map(({ sides }) => sides[1])];
  const languages = [
    tag === UNNAMED ? await languageDespiteDamage(taught) : languageOf(tag).tag,
    await languageDespiteDamage(others),
  ];
  const notes: Problem[] = [];
  for (const [side, texts] of [taught, others].entries()) {
    const [language, other] = [languages[side], languages[1 - side]];
    const lineOf = (text: string): number => rows[texts.indexOf(text)]?.line ?? 1;
    const accented = texts.filter((text) => ACCENTED.test(text));
    const lacking = foreignAmong(accented, language);
    // A meaning can quote the language taught.
    const foreign = other && other !== "en" ? foreignAmong(lacking, other) : lacking;
    const bad =
      texts.find((text) => isGarbled(text) || SUSPECT.test(text)) ??
      (foreign.length > accented.length / 10 ? foreign[0] : undefined);
    if (bad !== undefined)
      refuse(
        lineOf(bad),
        `${excerpt(bad)} cannot be ${language ? nameOf(language) : "text"}. The file is not in UTF-8, and its encoding was wrongly taken for ${encoding}. ${SAVE_AS_UTF8}`,
      );
    if (accented[0] && !WRITTEN_LANGUAGES.includes(language ?? "")) {
      const message = `The file is not in UTF-8, and was read as ${encoding}. If ${excerpt(accented[0])} is not what you wrote, save the original as UTF-8 or .xlsx.`;
      notes.push({ line: lineOf(accented[0]), message });
    }
  }
  return notes.slice(0, 1);
}

/** Misread letters can hide a language that the other words show. */
async function languageDespiteDamage(texts: readonly string[]): Promise<string | undefined> {
  const plain = texts.filter((text) => !ACCENTED.test(text));
  return (
    (await identify(texts)).language ?? (plain.length > texts.length / 3 ? (await identify(plain)).language : undefined)
  );
}

/** The texts with letters that the language lacks or, where it is not known, that the best alphabet does. */
function foreignAmong(texts: readonly string[], language: string | undefined): string[] {
  const lacking = (tag: string): string[] =>
    texts.filter(
      (text) => foreignLetters(tag === "en" ? text.replace(BORROWED, "") : text.replace(/é/gi, ""), tag)?.length,
    );
  if (language && WRITTEN_LANGUAGES.includes(language)) return lacking(language);
  const script = language && scriptOf(new Intl.DisplayNames(language, { type: "language" }).of(language) ?? "");
  if (script && script !== "Latin") return texts.filter((text) => scriptOf(text.replace(/[a-z]/gi, "")) !== script);
  const inLetters = texts.every((text) => /^(?:Latin|Cyrillic)$/.test(scriptOf(text)));
  return inLetters
    ? WRITTEN_LANGUAGES.map(lacking).reduce((best, each) => (each.length < best.length ? each : best))
    : [];
}
