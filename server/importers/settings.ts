import { type Built, buildCourse, type CourseSettings } from "../../src/course/source/build.ts";
import type { CourseDraft } from "../../src/course/source/draft.ts";
import { excerpt, type Problem, Unreadable } from "../../src/course/source/draft.ts";
import { listOf } from "../../src/course/source/fields.ts";
import { faultOf } from "../../src/course/source/items.ts";
import { isFrench } from "../../src/languages/fr/articles.ts";
import { isEvidentlyFrench, readLanguage } from "./languages.ts";
import type { ImportOptions } from "./options.ts";

export function unknownLanguage(name: string): Problem {
  return { line: 1, message: `${excerpt(name)} is not a known language. Give a tag such as fr, es or pt-BR.` };
}

function languageTag(name: string): string {
  const tag = readLanguage(name);
  if (!tag) throw new Unreadable([unknownLanguage(name)]);
  return tag;
}

/** What the options say, else the file, else what its words suggest. */
async function settingsOf(draft: CourseDraft, fallbackTitle: string, options: ImportOptions): Promise<CourseSettings> {
  const entries = draft.items.filter((entry) => !faultOf(entry));
  const words = entries.filter((entry) => "term" in entry);
  const stated = options.language ?? draft.language;
  const taught = entries.map((entry) => ("term" in entry ? listOf(entry.term)[0]! : entry.question));
  const language = stated === undefined ? ((await isEvidentlyFrench(taught)) ? "fr" : "und") : languageTag(stated);
  // Learners who are given their meanings in French read French.
  const readsFrench = async (): Promise<boolean> =>
    !isFrench(language) && isEvidentlyFrench(words.map(({ meaning }) => meaning));
  const phrases = options.phrases ?? draft.phrases ?? ((await readsFrench()) ? "fr" : "en");
  return {
    title: draft.title || fallbackTitle,
    language,
    phrases,
    ...((options.strictAccents ?? draft.strictAccents) && { strictAccents: true }),
  };
}

export async function courseOf(
  draft: CourseDraft,
  fallbackTitle: string,
  options: ImportOptions,
): Promise<Built & { notes: readonly Problem[] }> {
  const settings = await settingsOf(draft, fallbackTitle, options);
  const french = isFrench(settings.language) ? await import("../../src/course/french-facts.ts") : undefined;
  return { ...buildCourse(draft, settings, french), notes: draft.notes ?? [] };
}
