import { type Built, buildCourse } from "../../src/course/source/build.ts";
import { type CourseDraft, excerpt, type Problem, Unreadable } from "../../src/course/source/draft.ts";
import { listOf } from "../../src/course/source/fields.ts";
import { faultOf } from "../../src/course/source/items.ts";
import { languageOf, UNNAMED } from "../../src/languages/index.ts";
import { checkEncoding, withoutGarbled } from "./garbled.ts";
import { identify } from "./identify.ts";
import { nameOf, readLanguage } from "./languages.ts";
import type { ImportOptions } from "./options.ts";

export function unknownLanguage(name: string): Problem {
  return { line: 1, message: `${excerpt(name)} is not a known language. Give a tag such as fr, es or pt-BR.` };
}

function languageTag(name: string): string {
  const tag = readLanguage(name);
  if (!tag) throw new Unreadable([unknownLanguage(name)]);
  return tag;
}

/** Builds the course by what the options say, else the file, else what its words suggest. */
export async function courseOf(read: CourseDraft, fallbackTitle: string, options: ImportOptions): Promise<Built> {
  const draft = read.guessedEncoding ? read : withoutGarbled(read);
  const entries = draft.items.filter((entry) => !faultOf(entry));
  const words = entries.filter((entry) => "term" in entry);
  const stated = options.language ?? draft.language;
  const taught = entries.flatMap((entry) =>
    "term" in entry
      ? listOf(entry.term)
          .slice(0, 1)
          .concat(entry.reading ?? [])
      : entry.question,
  );
  const found = stated === undefined ? await identify(taught) : undefined;
  const language = stated === undefined ? (found?.language ?? UNNAMED) : languageTag(stated);
  const notes = [...(draft.notes ?? [])];
  if (read.guessedEncoding) notes.push(...(await checkEncoding(entries, language, read.guessedEncoding)));
  // A word or two in plain letters give no guess worth passing on.
  const guess = /^[ -~]{0,12}$/.test(taught.slice(0, 13).join("")) ? undefined : found?.likeliest;
  if (found && !found.language && words[0]) notes.push({ line: words[0].line, ...languageDoubt(guess) });
  // Learners who are given their meanings in French read French.
  const readsFrench = async (): Promise<boolean> =>
    languageOf(language).tag !== "fr" &&
    words.length > 0 &&
    (await identify(words.map(({ meaning }) => meaning))).language === "fr";
  const settings = {
    title: draft.title || fallbackTitle,
    language,
    phrases: options.phrases ?? draft.phrases ?? ((await readsFrench()) ? "fr" : "en"),
    ...((options.strictAccents ?? draft.strictAccents) && { strictAccents: true }),
  };
  const built = buildCourse({ ...draft, notes }, settings, await languageOf(language).loadLexicon?.());
  return { ...built, notes: built.notes.sort((one, other) => one.line - other.line) };
}

function languageDoubt(likeliest: string | undefined): Omit<Problem, "line"> {
  const guess = likeliest ? ` It may be ${nameOf(likeliest)}.` : "";
  return {
    message: `The words do not show which language is taught.${guess} Name the language, so that its notation is read, its marking used and its words spoken.`,
    option: likeliest ? `If so, use --language ${likeliest}.` : "Use --language.",
  };
}
