import { isLabel, readGender } from "../../../src/course/notation/labels.ts";
import { isReadingIn, readingOf } from "../../../src/course/notation/readings.ts";
import { genderOfArticle, withoutArticle } from "../../../src/languages/articles.ts";
import { knownLanguages, languageOf, MIXED } from "../../../src/languages/index.ts";
import { fold, scriptOf, withoutAccents, withoutBrackets } from "../../../src/support/text.ts";
import type { Role } from "../column-roles.ts";
import { identify } from "../identify.ts";
import { type Cells, shareOf } from "./table.ts";

// An annex is a column that says more of another column's words, and so is neither the term nor the meaning.

export const ALL_ARTICLES = knownLanguages().flatMap(({ articles }) => articles);

/** For a column of a few short values. */
export function markRoleOf(cells: Cells): "article" | "gender" | undefined {
  const marks = cells.filter((cell) => /\p{L}/u.test(cell));
  // "la casa" has an article, and is not one.
  const isOnlyMarks = (cell: string): boolean =>
    cell.length < 30 &&
    (cell.match(/\p{L}{3,}/gu) ?? []).every((word) => readGender(word, ALL_ARTICLES) ?? isLabel(word));
  const genders = marks.map((mark) => (isOnlyMarks(mark) ? readGender(mark, ALL_ARTICLES) : undefined));
  // "n" alone is for "noun".
  if (shareOf(genders, Boolean) < 0.8 || !genders.some((gender) => gender && gender !== "n")) return undefined;
  return shareOf(marks, (mark) => mark.length > 1 && genderOfArticle(ALL_ARTICLES, mark)) > 0.5 ? "article" : "gender";
}

/** What `cells` are to `words`, row by row. "-" stands for a pronunciation, which is not read. */
export async function annexRoleOf(cells: Cells, words: Cells): Promise<Role | "-" | undefined> {
  const rows = cells.flatMap((cell, row) => (cell && words[row] ? { cell, word: words[row] } : []));
  const bare = (text: string): string => withoutAccents(withoutArticle(MIXED.articles, fold(withoutBrackets(text))));
  const inCharacters = rows.filter(({ word }) => /\p{sc=Han}/u.test(word));
  if (
    inCharacters.length > rows.length / 4 &&
    shareOf(inCharacters, ({ cell }) => isReadingIn(languageOf("zh"), readingOf(cell))) > 0.6
  )
    return "reading";
  if (shareOf(rows, ({ cell }) => /^[/[]|[ɛɔəʁɑʃʒɲɪʊˈː]/.test(cell)) > 0.6) return "-";
  const uses = ({ cell, word }: (typeof rows)[number]): boolean =>
    fold(cell).length > bare(word).length + (scriptOf(word) === "Han" ? 2 : 4) &&
    (cell.split(" ").length > 2 || /[.!?。]$/.test(cell)) &&
    withoutAccents(fold(cell)).includes(bare(word).slice(0, 5));
  if (shareOf(rows, uses) >= 0.5) return "example";
  const inflects = ({ cell, word }: (typeof rows)[number]): boolean =>
    /^[-¨]/.test(cell) ||
    bare(cell).replace(/^(?:(?:hat|ist) )?(?:ge(?=.{4}))?/, "")[0] === bare(word)[0] ||
    bare(cell)[0] === bare(word)[0];
  if (shareOf(rows, inflects) < 0.7) return undefined;
  // Spanish opens as Portuguese does, but is no form of it.
  const [own, theirs] = rows.length < 10 ? [] : [(await identify(cells)).language, (await identify(words)).language];
  return own && theirs && own !== theirs ? undefined : "inflections";
}
