import { excerpt, type Problem, refuse } from "../../../src/course/source/draft.ts";
import { languageOf } from "../../../src/languages/index.ts";
import { fold } from "../../../src/support/text.ts";
import { isRepeatable, type Role } from "../column-roles.ts";
import { isNameIn, nameOf } from "../languages.ts";
import type { ImportOptions } from "../options.ts";
import { annexRoleOf } from "./annexes.ts";
import type { HeaderColumn } from "./column-names.ts";
import type { Header } from "./header.ts";
import { sideIn } from "./sides.ts";
import { hasPair, isFilled, isText, type Layout, NAME_COLUMNS } from "./table.ts";

/** Undefined where the names do not say which columns are the term and the meaning. */
export async function layoutFromHeader(
  { columns }: Header,
  contents: readonly string[][],
  line: number,
  options: ImportOptions,
): Promise<Layout | undefined> {
  const roles = columns.map(({ role }) => role);
  const doubts: Omit<Problem, "line">[] = [];
  const named = columns.filter(
    ({ role, language }, index) =>
      language && isFilled(contents[index]) && (!role || role === "term" || role === "meaning"),
  );
  const languages = named.filter((column) => named.find(({ language }) => language === column.language) === column);
  const assign = (column: HeaderColumn | undefined, role: Role): void => {
    if (!column) return;
    // Beside "English", a column "definition" gives way; beside "word", a column "phrase" is an example.
    if (roles.includes(role)) roles[roles.indexOf(role)] = undefined;
    roles[columns.indexOf(column)] = role;
  };
  if (languages.length >= 2 && !(hasPair(roles) && !options.language)) {
    const { taught, doubt } = taughtAmong(languages, line, options);
    if (doubt) doubts.push(doubt);
    const others = languages.filter((column) => column !== taught);
    assign(taught, "term");
    assign(others.find(({ language }) => language === "en") ?? others[0], "meaning");
  }
  const terms = contents[roles.indexOf("term")];
  for (const [index, { role, language }] of columns.entries()) {
    const annex = terms && !roles[index] && !role && !language && (await annexRoleOf(contents[index] ?? [], terms));
    if (annex && annex !== "-" && roles.includes("meaning") && (annex === "inflections" || !roles.includes(annex)))
      roles[index] = annex;
  }
  const spare = columns.filter((_, index) => !roles[index] && isText(contents[index] ?? []));
  for (const role of ["term", "meaning"] as const) {
    if (hasPair(roles) || roles.includes(role)) continue;
    const standIn = columns[roles.indexOf(role === "term" ? "question" : "answer")];
    const free = spare.filter((column) => !roles[columns.indexOf(column)]);
    const isOnlyName = role === "term" && !roles.includes("meaning");
    if (!isOnlyName || standIn)
      assign(free.find(({ language }) => language) ?? standIn ?? (free.length === 1 ? free[0] : undefined), role);
  }
  // With no other name for it, a column of kana or pinyin is the term.
  if (!hasPair(roles) && roles.includes("meaning")) assign(columns[roles.indexOf("reading")], "term");
  if (!hasPair(roles)) return undefined;
  const settled = withoutRepeats(roles, columns);
  const [term, meaning] = [settled.indexOf("term"), settled.indexOf("meaning")];
  // "Front" and "word" could head either language, but "term" is what is taught.
  const isUnnamed = term >= 0 && meaning >= 0 && !columns[term]?.language && fold(columns[term]?.name ?? "") !== "term";
  if (
    options.language &&
    isUnnamed &&
    (await sideIn(options.language, contents[term] ?? [], contents[meaning] ?? [])) === "right"
  )
    return {
      roles: settled.with(term, "meaning").with(meaning, "term"),
      doubts: [...doubts, swapped(columns[meaning], options.language)],
    };
  return { roles: settled, language: columns[term]?.language, doubts };
}

function swapped(column: HeaderColumn | undefined, language: string): Omit<Problem, "line"> {
  const message = `The column ${excerpt(column?.name ?? "")} is taught, since its words are the ${nameOf(language)} ones. If that is wrong, choose what each column holds.`;
  return { message, option: NAME_COLUMNS };
}

/** The first of two columns with one role keeps it, but a translation beats a definition, and a "phrase" is an example. */
function withoutRepeats(given: Layout["roles"], columns: readonly HeaderColumn[]): Layout["roles"] {
  const names = columns.map(({ name }) => fold(name));
  const hasTwoTerms = given.filter((role) => role === "term").length > 1;
  const roles = given.map((role, index) => (hasTwoTerms && names[index] === "phrase" ? "example" : role));
  const translation = names.findIndex((name, index) => roles[index] === "meaning" && /^tra[dn]/.test(name));
  const taught = columns[roles.indexOf("term")]?.language;
  const example = columns.findIndex(
    ({ language }, index) => roles[index] === "example" && taught && language === taught,
  );
  const keeper = (role: Role | undefined): number =>
    role === "meaning" && translation >= 0
      ? translation
      : role === "example" && example >= 0
        ? example
        : roles.indexOf(role);
  return roles.map((role, index) => (isRepeatable(role) || keeper(role) === index ? role : undefined));
}

function taughtAmong(
  columns: readonly HeaderColumn[],
  line: number,
  { language }: ImportOptions,
): { taught: HeaderColumn; doubt?: Omit<Problem, "line"> } {
  const [first, second] = columns as [HeaderColumn, HeaderColumn];
  if (language) {
    const message = `No column is headed ${nameOf(language)}. Correct the language taught, or choose what each column holds.`;
    const chosen = columns.find((column) => languageOf(column.language ?? "").tag === languageOf(language).tag);
    return { taught: chosen ?? refuse(line, message, "Use --language or --columns.") };
  }
  // A header is written in the language that the class already speaks, and one in tags says nothing of that.
  const [isInFirst, isInSecond] = [
    [first, second],
    [second, first],
  ].map(([own, other]) => isNameIn(own?.language ?? "", other?.language ?? "", other?.name ?? ""));
  const isTagged = second.name.trim().length === 2;
  const isSecond =
    first.language === "en" ? isInFirst || isTagged : isInFirst && !isInSecond && second.language !== "en";
  const [taught, other] = isSecond ? [second, first] : [first, second];
  const isPlain =
    columns.length === 2 &&
    !isTagged &&
    (other.language === "en"
      ? !(isInFirst && !isSecond) || taught.language === "fr"
      : isInSecond && !isInFirst && taught.language !== "en");
  if (isPlain) return { taught };
  const others = columns.filter((column) => column !== taught);
  const message = `The column ${excerpt(taught.name)} is taught, though ${others.map(({ name }) => excerpt(name)).join(" or ")} could be. To teach another, choose it as the language taught.`;
  return {
    taught,
    doubt: { message, option: `Use ${others.map((column) => `--language ${column.language}`).join(" or ")}.` },
  };
}
