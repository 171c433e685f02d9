import { excerpt, refuse } from "../../../src/course/source/draft.ts";
import { splitArticle } from "../../../src/languages/articles.ts";
import { scriptOf } from "../../../src/support/text.ts";
import type { Role } from "../column-roles.ts";
import { identify } from "../identify.ts";
import type { ImportOptions } from "../options.ts";
import { ALL_ARTICLES, annexRoleOf, markRoleOf } from "./annexes.ts";
import { chooseSides } from "./sides.ts";
import { type Cells, isFilled, isText, type Layout, NAME_COLUMNS, shareOf, type Table } from "./table.ts";

/** Each column is compared with each other. */
const MOST_COMPARED = 8;

interface SampledColumn {
  readonly index: number;
  readonly cells: readonly string[];
}

interface Annex extends SampledColumn {
  readonly role: Role | undefined;
  readonly of: SampledColumn;
}

/** For a list without a header. `contents` holds a sample of each column's cells. */
export async function layoutFromContent(
  table: Table,
  contents: readonly string[][],
  line: number,
  options: ImportOptions,
): Promise<Layout> {
  const roles = contents.map((_, index) => table.ankiColumns?.get(index));
  const fields = contents
    .map((cells, index) => ({ index, cells }))
    .filter(({ index }) => !table.ankiColumns?.has(index));
  const filled = fields.filter(({ cells }) => isFilled(cells));
  const worded = filled.filter(({ cells }) => isText(cells));
  // In "1,un,one" the first column only counts the rows, but in "un,1" the number is the meaning.
  const candidates = worded.length >= 2 ? worded : filled.length >= 2 ? filled.slice(-2) : fields.slice(0, 2);
  const varied = candidates.filter(({ cells }) => !isRepetitive(cells) && !markRoleOf(cells));
  const { sides, annexes } = await partAnnexes(varied.length < 2 ? candidates : varied);
  const [first, ...rest] = sides;
  if (!first || rest.length === 0) refuse(line, "No row has both a term and a meaning. Put them in two columns.");
  const second = (rest.length === 1 ? rest[0] : await translationAmong(rest, first)) ?? (table.ankiColumns && rest[0]);
  const shown = (columns: readonly SampledColumn[]): string =>
    columns
      .slice(0, 6)
      .map(({ index, cells }) => `${index + 1} (${excerpt(cells.find(Boolean) ?? "")})`)
      .join(", ");
  const option = NAME_COLUMNS;
  if (!second)
    refuse(
      line,
      `The columns are ambiguous: no header names them, and columns ${shown(sides)} all hold words. Add a header row, or choose what each column holds.`,
      option,
    );
  const unread = rest.filter((column) => column !== second);
  const doubts =
    unread.length === 0
      ? []
      : [
          {
            message: `Only columns ${shown([first, second])} are taught, and not ${shown(unread)}. If that is wrong, choose what each column holds.`,
            option,
          },
        ];
  if (areQuestions(first.cells, second.cells, table))
    return { roles: roles.with(first.index, "question").with(second.index, "answer"), doubts };
  const [isLeft, isRight] = [first, second].map((side) =>
    annexes.some(({ of, role }) => of === side && role && role !== "example"),
  );
  const annexed = isLeft ? "left" : isRight ? "right" : undefined;
  const { isReversed, doubt } = await chooseSides(first.cells, second.cells, options.language, annexed);
  const [term, meaning] = isReversed ? [second, first] : [first, second];
  [roles[term.index], roles[meaning.index]] = ["term", "meaning"];
  const marks = fields
    .filter(({ index }) => !roles[index])
    .map(({ index, cells }) => ({ index, role: markRoleOf(cells) }));
  for (const { index, role } of [...annexes.filter(({ of }) => of === term), ...marks])
    if (role && (role === "inflections" || !roles.includes(role))) roles[index] = role;
  return { roles: withPlurals(roles, term.cells), doubts: [...doubts, ...(doubt ? [doubt] : [])] };
}

/** The one other form that a list gives of nouns with articles is their plural. */
function withPlurals(roles: Layout["roles"], terms: Cells): Layout["roles"] {
  const areNouns = roles.includes("article") || shareOf(terms, (term) => splitArticle(ALL_ARTICLES, term)) > 0.9;
  const index = roles.indexOf("inflections");
  return areNouns && index >= 0 && index === roles.lastIndexOf("inflections") ? roles.with(index, "plural") : roles;
}

/** Sets aside readings, examples and inflections, for as long as two columns are left. */
async function partAnnexes(columns: readonly SampledColumn[]): Promise<{ sides: SampledColumn[]; annexes: Annex[] }> {
  let sides = [...columns];
  const annexes: Annex[] = [];
  for (const column of columns.slice(0, MOST_COMPARED).toReversed()) {
    for (const of of sides.slice(0, sides.length > 2 ? MOST_COMPARED : 0).filter((other) => other !== column)) {
      const role = await annexRoleOf(column.cells, of.cells);
      if (!role || (role === "inflections" && of.index > column.index)) continue;
      annexes.unshift({ ...column, role: role === "-" ? undefined : role, of });
      sides = sides.filter((other) => other !== column);
      break;
    }
  }
  return { sides, annexes };
}

/** The first column that is evidently in another language than `side`, and not a column of sentences beside words. */
async function translationAmong(
  columns: readonly SampledColumn[],
  side: SampledColumn,
): Promise<SampledColumn | undefined> {
  const own = await identify(side.cells);
  const lengthOf = ({ cells }: SampledColumn): number => cells.join(" ").split(" ").length;
  const others = [];
  for (const column of columns.slice(0, MOST_COMPARED)) others.push({ column, ...(await identify(column.cells)) });
  const [next] = others;
  const evident = others.find(({ language }) => language && language !== own.likeliest);
  const isShort = evident && next && lengthOf(evident.column) < 3 * lengthOf(next.column);
  // A column in another script may only spell the term out, which a column in the same script does not.
  const isPlain =
    own.language &&
    next &&
    next.likeliest !== own.language &&
    scriptOf(next.column.cells.join("")) === scriptOf(side.cells.join(""));
  if (isPlain) return next.column;
  return isShort ? evident.column : undefined;
}

/** Such as a gender, a part of speech or a chapter. */
function isRepetitive(cells: readonly string[]): boolean {
  return (
    new Set(cells).size <= cells.length / 3 ||
    cells.every((cell) => /^(?:n?\.?[mf]|n|v|adj|adv|noun|verb|nom|verbe|)\.?$/i.test(cell))
  );
}

/** A translation of a question is a question, and one of a phrase is about as long. A flash card's back is neither. */
function areQuestions(fronts: readonly string[], backs: readonly string[], table: Table): boolean {
  const isQuestion = (text: string): boolean => text.endsWith("?");
  if (shareOf(fronts, isQuestion) > 0.5 && shareOf(backs, isQuestion) < 0.2) return true;
  const words = (text: string): number => text.split(" ").length;
  const outweighs = (row: number): boolean =>
    words(fronts[row]!) >= 4 && words(fronts[row]!) >= 1.5 * words(backs[row]!);
  return table.ankiColumns !== undefined && shareOf([...fronts.keys()], outweighs) >= 0.4;
}
