import { refuse } from "../../../src/course/source/draft.ts";
import { isFrench, withoutArticle } from "../../../src/languages/fr/articles.ts";
import { fold, withoutBrackets } from "../../../src/support/text.ts";
import { isEvidentlyFrench } from "../languages.ts";
import type { ImportOptions } from "../options.ts";
import { type Layout, shareOf, type Table } from "./table.ts";

export function isFilled(cells: readonly string[] = []): boolean {
  return shareOf(cells, Boolean) >= 0.5;
}

/** Not a column of row numbers, of ticks, or one that is mostly empty. */
export function isText(cells: readonly string[]): boolean {
  return shareOf(cells, (cell) => /\p{L}/u.test(cell)) >= 0.5;
}

/** For a list without a header. `columns` holds a sample of each column's cells. */
export async function layoutFromContent(
  table: Table,
  columns: readonly string[][],
  line: number,
  options: ImportOptions,
): Promise<Layout> {
  const roles = columns.map((_, index) => table.ankiColumns?.get(index));
  const fields = [...columns.keys()].filter((index) => !table.ankiColumns?.has(index));
  const filled = [...columns.keys()].filter((index) => isFilled(columns[index]) && fields.includes(index));
  const worded = filled.filter((index) => isText(columns[index]!));
  // In "1,un,one" the first column only counts the rows, but in "un,1" the number is the meaning.
  const candidates = worded.length >= 2 ? worded : filled.length >= 2 ? filled.slice(-2) : fields.slice(0, 2);
  const varied = candidates.filter((index) => !isRepetitive(columns[index]!));
  const [first, second, ...others] = table.ankiColumns || varied.length < 2 ? candidates : varied;
  if (first === undefined || second === undefined)
    refuse(line, "No row has both a term and a meaning. Put them in two columns.");
  const [left, right] = [columns[first]!, columns[second]!];
  const unexplained = others.filter((index) => {
    if (!usesTerm(columns[index]!, left)) return true;
    roles[index] = roles.includes("example") ? undefined : "example";
    return false;
  });
  const isLeftFrench =
    unexplained.length > 0 &&
    (await isEvidentlyFrench(left)) &&
    !(await isEvidentlyFrench(right)) &&
    !isPhonetic(right);
  if (unexplained.length > 0 && !table.ankiColumns && !isLeftFrench) {
    const example = columns
      .map((_, index) => (index === first ? "term" : index === unexplained[0] ? "meaning" : "-"))
      .join(",");
    refuse(
      line,
      `The columns are ambiguous: there is no header, and ${2 + unexplained.length} of them hold words. Add a header row, or choose what each column holds.`,
      `Name each with --columns, as in --columns ${example}.`,
    );
  }
  const isFrenchSecond = !(await isEvidentlyFrench(left)) && (await isEvidentlyFrench(right));
  const isReversed = isFrenchSecond && isFrench(options.language ?? "");
  [roles[first], roles[second]] = areQuestions(left, right, table)
    ? ["question", "answer"]
    : isReversed
      ? ["meaning", "term"]
      : ["term", "meaning"];
  const advice = {
    message:
      "The French is in the second column, so it is taken as the meaning. To teach it, choose French as the language taught.",
    option: "Use --language fr.",
  };
  return { roles, ...(isFrenchSecond && !options.language && roles[first] === "term" && { advice }) };
}

/** Such as a gender, a part of speech or a chapter. */
function isRepetitive(cells: readonly string[]): boolean {
  return (
    new Set(cells).size <= cells.length / 3 ||
    cells.every((cell) => /^(?:n?\.?[mf]|n|v|adj|adv|noun|verb|nom|verbe|)\.?$/i.test(cell))
  );
}

function isPhonetic(cells: readonly string[]): boolean {
  return shareOf(cells, (cell) => /^[/[]|[ɛɔəʁɑʃʒɲ]/.test(cell)) > 0.5;
}

function usesTerm(sentences: readonly string[], terms: readonly string[]): boolean {
  const uses = (row: number): boolean => {
    const [sentence, term] = [fold(sentences[row]!), withoutArticle(fold(withoutBrackets(terms[row]!)))];
    return sentence.length > term.length + 4 && sentence.includes(term.slice(0, 5));
  };
  return shareOf([...terms.keys()], uses) >= 0.5;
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
